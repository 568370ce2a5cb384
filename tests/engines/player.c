/* Plays ./script through the C interface, and prints the events. script.rs writes it, and encounter.rs says
 * what a line of output holds. Now and then it carries on from a save, which must change nothing. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lookout.h"

#define KIND(name) [LOOKOUT_EVENT_KIND_##name] = #name
static const char *KINDS[] = {
    KIND(OTHER), KIND(AWARENESS), KIND(METER_ROSE), KIND(METER_FELL), KIND(HIGHEST), KIND(STATE), KIND(TARGET),
    KIND(CUE), KIND(HEARD), KIND(DANGER), KIND(RELAY_SENT), KIND(RELAY_RECEIVED), KIND(SEARCH), KIND(SEARCH_END),
};
#define CAUSE(name) [LOOKOUT_CAUSE_##name] = #name
static const char *CAUSES[] = {
    CAUSE(OTHER), CAUSE(SENSED), CAUSE(TOLD), CAUSE(UNSEEN), CAUSE(DRAINED), CAUSE(GRACE_OVER), CAUSE(CROWDED),
    CAUSE(REMOVED), CAUSE(COMMAND), CAUSE(ACTION), CAUSE(TIMER), CAUSE(ARRIVED), CAUSE(SEARCH_FINISHED),
    CAUSE(SQUAD_SEARCHING), CAUSE(LEASH), CAUSE(FLAG), CAUSE(COUNTER), CAUSE(CONDITION), CAUSE(STATE_GONE),
    CAUSE(NO_RELAY), CAUSE(QUIET), CAUSE(FLAG_CLEARED), CAUSE(DONE), CAUSE(FAILED), CAUSE(TRACE),
    CAUSE(VARIABLE), CAUSE(RAN_OUT), CAUSE(ROLE),
};

typedef struct { char text[64]; } Word;

static FILE *script;
static LookoutWatcher *watcher;
static LookoutWorld *world;

static void require(bool holds, const char *fault) {
    if (holds) return;
    fprintf(stderr, "%s\n", fault);
    exit(1);
}

static void check(LookoutStatus status) { require(status == LOOKOUT_STATUS_OK, lookout_last_error()); }

/* Empty at the end of the script. */
static Word word(void) {
    Word next = {""};
    if (fscanf(script, "%63s", next.text) != 1) next.text[0] = 0;
    return next;
}

static bool is(Word given, const char *text) { return strcmp(given.text, text) == 0; }

static uint64_t whole(void) {
    Word digits = word();
    return strtoull(digits.text, NULL, 10);
}

static float number(void) {
    uint32_t bits = (uint32_t)whole();
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static LookoutVec3 point(void) {
    float x = number(), y = number(), z = number();
    return (LookoutVec3){x, y, z};
}

static LookoutPose pose(void) {
    LookoutVec3 position = point(), forward = point();
    return (LookoutPose){position, forward};
}

static LookoutTargetPose figure(void) {
    LookoutVec3 position = point();
    uint32_t stance = (uint32_t)whole();
    float height = number(), speed = number();
    return (LookoutTargetPose){position, stance, height, speed};
}

static void print_word(const char *constant) {
    for (; *constant; constant++) {
        if (*constant != '_') putchar(*constant - 'A' + 'a');
    }
}

static int64_t thousandths(float value) { return (int64_t)(value * 1000.0); }

static void step(int tick) {
    size_t count;
    check(lookout_step_begin(world, (double)whole() / 1e9, &count));
    require(count == whole(), "the queries differ");
    for (size_t i = 0; i < count; i++) {
        Word kind = word();
        if (is(kind, "clear")) check(lookout_answer_clear(world, i, whole() == 1));
        if (is(kind, "amount")) check(lookout_answer_amount(world, i, number()));
        if (is(kind, "place")) check(lookout_answer_place(world, i, point()));
        if (is(kind, "nowhere")) check(lookout_answer_nowhere(world, i));
    }
    check(lookout_step_finish(world, &count));
    for (size_t i = 0; i < count; i++) {
        LookoutEvent e;
        check(lookout_step_event(world, i, &e));
        printf("%d %" PRIu64 " ", tick, e.guard);
        print_word(KINDS[e.kind]);
        printf(" %" PRIu64 " %" PRIu64 " %u %u ", e.target, e.ally, (unsigned)e.from, (unsigned)e.to);
        print_word(CAUSES[e.cause]);
        printf(" %" PRId64 " %" PRId64 " %" PRId64 " %s|%s\n",
               thousandths(e.place.x), thousandths(e.place.y), thousandths(e.value), e.name, e.text);
    }
}

static void carry_on_from_a_save(void) {
    LookoutWorld *old = world;
    LookoutBytes save;
    check(lookout_world_save(old, &save));
    check(lookout_world_restore(save.data, save.size, NULL, 0, NULL, 0, &world));
    lookout_world_free(old);
}

static void add_guard(void) {
    Word name = word(), kind = word(), squad = word();
    LookoutPreset *preset;
    LookoutGuard guard;
    check(lookout_watcher_preset(watcher, kind.text, &preset));
    check(lookout_guard_add(world, name.text, preset, pose(), false, &guard));
    check(lookout_guard_set_squad(world, guard, is(squad, "-") ? NULL : squad.text));
    lookout_preset_free(preset);
}

static void obey(Word order, uint64_t id) {
    if (is(order, "move")) check(lookout_target_set_pose(world, id, figure()));
    if (is(order, "pose")) check(lookout_guard_set_pose(world, id, pose()));
    if (is(order, "home")) check(lookout_guard_set_home(world, id, pose()));
    if (is(order, "arrived")) check(lookout_guard_arrived(world, id));
    if (is(order, "unreachable")) check(lookout_guard_unreachable(world, id));
    if (is(order, "hit")) check(lookout_report_hit(world, id, whole()));
    if (is(order, "shot")) {
        LookoutVec3 from = point(), to = point();
        check(lookout_report_shot(world, id, from, to));
    }
    if (is(order, "noise")) {
        Word kind = word();
        LookoutVec3 place = point();
        float range = number(), strength = number();
        check(lookout_report_noise(world, kind.text, place, id, range, strength));
    }
}

int main(void) {
    size_t files;
    int tick = 0;
    script = fopen("script", "r");
    require(script != NULL, "there is no script");
    check(lookout_watcher_new(".", &watcher));
    check(lookout_world_new(whole(), LOOKOUT_UP_Z, 1.0f, &world));
    check(lookout_watcher_poll(watcher, world, 0.0, &files));
    for (Word order = word(); !is(order, ""); order = word()) {
        if (is(order, "guard")) {
            add_guard();
        } else if (is(order, "target")) {
            Word name = word();
            LookoutTarget target;
            check(lookout_target_add(world, name.text, figure(), 0, &target));
        } else if (is(order, "reload")) {
            require(rename("retuned", "sentry.preset.ron") == 0, "cannot replace the sentry");
            check(lookout_watcher_poll(watcher, world, 1.0, &files));
        } else if (is(order, "step")) {
            step(++tick);
            if (tick % 800 == 0) carry_on_from_a_save();
        } else {
            obey(order, whole());
        }
    }
    lookout_world_free(world);
    lookout_watcher_free(watcher);
    return fclose(script);
}
