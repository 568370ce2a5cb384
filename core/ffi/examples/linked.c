/* A game that links to the editor. A player walks out from behind a wall, and a sentry detects them.
 * Start `lookout` or `lookout listen` first to watch it. It is C99 and C++ alike.
 *
 *     linked EXPORT_FOLDER
 */
#ifdef _WIN32
#include <windows.h>
#else
#define _POSIX_C_SOURCE 200809L
#include <time.h>
#endif
#include <stdio.h>
#include <stdlib.h>

#include "lookout.h"

enum { FRAME_MILLISECONDS = 20, FRAMES = 200 };
static const double FRAME_SECONDS = FRAME_MILLISECONDS / 1000.0;
static const float WALKING_SPEED = 2.0f;
/* It stands across x. */
static const LookoutVec3 WALL[2] = {{7.0f, 1.5f, 0.0f}, {7.0f, 6.0f, 0.0f}};

static void check(LookoutStatus status) {
    if (status != LOOKOUT_STATUS_OK) {
        fprintf(stderr, "%s\n", lookout_last_error());
        exit(2);
    }
}

static void wait_for_next_frame(void) {
#ifdef _WIN32
    Sleep(FRAME_MILLISECONDS);
#else
    struct timespec frame = {0, FRAME_MILLISECONDS * 1000000L};
    nanosleep(&frame, NULL);
#endif
}

/* A real game would ask its physics engine here. */
static bool line_is_clear(LookoutVec3 from, LookoutVec3 to) {
    if ((from.x < WALL[0].x) == (to.x < WALL[0].x)) return true;
    float y = from.y + (to.y - from.y) * (WALL[0].x - from.x) / (to.x - from.x);
    return y < WALL[0].y || y > WALL[1].y;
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
    }
}

static void print_link_messages(LookoutWorld *world) {
    for (;;) {
        const char *line;
        check(lookout_link_next_message(world, &line));
        if (!*line) return;
        fprintf(stderr, "%s\n", line);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: linked EXPORT_FOLDER\n");
        return 2;
    }
    LookoutWatcher *watcher;
    LookoutPreset *sentry;
    LookoutWorld *world;
    check(lookout_watcher_new(argv[1], &watcher));
    check(lookout_watcher_preset(watcher, "sentry", &sentry));
    check(lookout_world_new(7, LOOKOUT_UP_Z, 1.0f, &world));

    /* This line is all that the link needs. */
    check(lookout_link_start(world, "Linked example"));

    /* With an outline, the editor cuts the cone at the wall and says that the wall blocked a ray. */
    check(lookout_outline_add(world, "garden wall", WALL, 2, false, 0.0f));
    check(lookout_outline_finish(world));

    LookoutPose post = {{0.0f, 0.0f, 0.0f}, {1.0f, 0.0f, 0.0f}};
    LookoutTargetPose figure = {{8.0f, 3.0f, 0.0f}, LOOKOUT_STANCE_STAND, 0.0f, 0.0f};
    LookoutGuard guard;
    LookoutTarget player;
    check(lookout_guard_add(world, "gate", sentry, post, true, &guard));
    check(lookout_target_add(world, "player", figure, 0, &player));

    for (int frame = 0; frame < FRAMES; wait_for_next_frame()) {
        /* Asking this lets a breakpoint stop the game. */
        bool paused;
        check(lookout_link_paused(world, &paused));
        print_link_messages(world);
        if (paused) continue;

        figure.speed = figure.position.y > 0.0f ? WALKING_SPEED : 0.0f;
        figure.position.y -= figure.speed * (float)FRAME_SECONDS;
        check(lookout_target_set_pose(world, player, figure));
        step(world, ++frame * FRAME_SECONDS);
    }

    check(lookout_link_stop(world));
    lookout_world_free(world);
    lookout_preset_free(sentry);
    lookout_watcher_free(watcher);
    return 0;
}
