/* A sentry notices a player, who steps behind a crate that is too low to hide them.
 * It is C99 and C++ alike, and writes a capture that shows which part of them was seen.
 *
 *     game EXPORT_FOLDER CAPTURE_FILE
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lookout.h"

static const double FRAME_SECONDS = 1.0 / 60.0;
/* The crate's face stands across x, from y = -1 to 1. */
static const float CRATE_X = 9.0f, CRATE_HEIGHT = 1.3f;

static void check(LookoutStatus status) {
    if (status != LOOKOUT_STATUS_OK) {
        fprintf(stderr, "%s\n", lookout_last_error());
        exit(2);
    }
}

/* A real game would ask its physics engine here. */
static bool line_is_clear(LookoutVec3 from, LookoutVec3 to) {
    if ((from.x < CRATE_X) == (to.x < CRATE_X)) return true;
    float along = (CRATE_X - from.x) / (to.x - from.x);
    float y = from.y + (to.y - from.y) * along, z = from.z + (to.z - from.z) * along;
    return fabsf(y) > 1.0f || z > CRATE_HEIGHT;
}

static void reload(LookoutWatcher *watcher, LookoutWorld *world) {
    size_t count;
    check(lookout_watcher_poll(watcher, world, FRAME_SECONDS, &count));
    for (size_t i = 0; i < count; i++) {
        LookoutReload file;
        check(lookout_watcher_reload(watcher, i, &file));
        fprintf(file.failed ? stderr : stdout, "%s\n", file.message);
    }
}

static void step(LookoutWorld *world, double now) {
    size_t count;
    check(lookout_step_begin(world, FRAME_SECONDS, &count));
    for (size_t i = 0; i < count; i++) {
        LookoutQuery query;
        check(lookout_step_query(world, i, &query));
        if (query.kind == LOOKOUT_QUERY_KIND_LINE) {
            check(lookout_answer_clear(world, i, line_is_clear(query.from, query.to)));
        }
    }
    check(lookout_step_finish(world, &count));
    for (size_t i = 0; i < count; i++) {
        LookoutEvent event;
        check(lookout_step_event(world, i, &event));
        if (event.kind == LOOKOUT_EVENT_KIND_STATE) printf("%.2f s  %s to %s\n", now, event.text, event.name);
        if (event.kind == LOOKOUT_EVENT_KIND_CUE) printf("%.2f s  \"%s\"\n", now, event.text);
    }
}

/* Walks straight at the goal, where a real game would find a path. */
static void follow_intent(LookoutWorld *world, LookoutGuard guard, LookoutPose *body) {
    LookoutIntent intent;
    check(lookout_guard_intent(world, guard, &intent));
    if (intent.movement != LOOKOUT_MOVEMENT_GO_TO) return;
    float x = intent.place.x - body->position.x, y = intent.place.y - body->position.y;
    float distance = sqrtf(x * x + y * y), stride = intent.speed * (float)FRAME_SECONDS;
    if (distance <= intent.within) {
        check(lookout_guard_arrived(world, guard));
        return;
    }
    body->forward.x = x / distance;
    body->forward.y = y / distance;
    body->position.x += body->forward.x * stride;
    body->position.y += body->forward.y * stride;
    check(lookout_guard_set_pose(world, guard, *body));
}

static bool write_file(const char *path, LookoutBytes bytes) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool whole = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return fclose(file) == 0 && whole;
}

/* What a save game does. The guard's id still names it in the restored world. */
static void save_and_restore(LookoutWorld *world, const LookoutPreset *current, LookoutGuard guard) {
    LookoutBytes save;
    LookoutWorld *restored;
    const char *line;
    check(lookout_world_save(world, &save));
    check(lookout_world_restore(save.data, save.size, &current, 1, NULL, 0, &restored));
    check(lookout_guard_debug_line(restored, guard, &line));
    printf("restored %s\n", line);
    lookout_world_free(restored);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: game EXPORT_FOLDER CAPTURE_FILE\n");
        return 2;
    }
    LookoutWatcher *watcher;
    LookoutPreset *sentry;
    LookoutWorld *world;
    check(lookout_watcher_new(argv[1], &watcher));
    check(lookout_watcher_preset(watcher, "sentry", &sentry));
    check(lookout_world_new(7, LOOKOUT_UP_Z, 1.0f, &world));
    check(lookout_world_start_tape(world, 120.0));

    LookoutPose body = {{0.0f, 0.0f, 0.0f}, {1.0f, 0.0f, 0.0f}};
    LookoutTargetPose figure = {{10.0f, 2.0f, 0.0f}, LOOKOUT_STANCE_STAND, 0.0f, 0.0f};
    LookoutGuard guard;
    LookoutTarget player;
    check(lookout_guard_add(world, "gate", sentry, body, false, &guard));
    check(lookout_target_add(world, "player", figure, 0, &player));

    for (int frame = 1; frame <= 120; frame++) {
        reload(watcher, world);
        figure.position.y = fmaxf(0.0f, figure.position.y - 2.0f * (float)FRAME_SECONDS);
        check(lookout_target_set_pose(world, player, figure));
        follow_intent(world, guard, &body);
        step(world, frame * FRAME_SECONDS);
    }
    save_and_restore(world, sentry, guard);

    LookoutBytes capture;
    check(lookout_world_capture(world, &capture));
    bool written = write_file(argv[2], capture);
    if (!written) perror(argv[2]);

    lookout_world_free(world);
    lookout_preset_free(sentry);
    lookout_watcher_free(watcher);
    return written ? 0 : 2;
}
