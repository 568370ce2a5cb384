/* A game as it ships: linked statically, with its preset built in and no watcher. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "lookout.h"

#define OK(call) assert((call) == LOOKOUT_STATUS_OK)

static const char PRESET[] =
    "Preset(format: 1, machine: ("
    "  states: {\"idle\": (label: \"Dozing\", behaviour: Hold), \"up\": (label: \"Awake\", behaviour: Hold)},"
    "  transitions: {\"wake\": (from: \"idle\", to: \"up\", when: Flag(\"bell\"))}))";

int main(void) {
    LookoutPreset *preset;
    LookoutWorld *world;
    LookoutGuard guard;
    LookoutPose pose = {{0.0f, 0.0f, 0.0f}, {1.0f, 0.0f, 0.0f}};
    assert(lookout_version() == LOOKOUT_VERSION);
    OK(lookout_preset_load("porter.preset.ron", (const uint8_t *)PRESET, strlen(PRESET), &preset));
    OK(lookout_world_new(1, LOOKOUT_UP_Z, 1.0f, &world));
    OK(lookout_guard_add(world, "gate", preset, pose, false, &guard));
    OK(lookout_guard_set_sense(world, guard, LOOKOUT_SENSE_SIGHT, false));
    OK(lookout_guard_set_flag(world, guard, "bell", true));

    size_t count;
    OK(lookout_step_begin(world, 0.5, &count));
    OK(lookout_step_finish(world, &count));
    for (size_t i = 0; i < count; i++) {
        LookoutEvent event;
        LookoutStateKeys keys;
        OK(lookout_step_event(world, i, &event));
        OK(lookout_step_event_state_keys(world, i, &keys));
        printf("%s (%s) to %s (%s)\n", event.text, keys.from, event.name, keys.to);
    }
    const char *key;
    OK(lookout_guard_state_key(world, guard, &key));
    assert(strcmp(key, "up") == 0);

    lookout_world_free(world);
    lookout_preset_free(preset);
    return 0;
}
