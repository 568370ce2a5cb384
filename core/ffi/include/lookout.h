/* The C interface to Lookout's runtime. See docs/c.md.
 *
 * Results come back through `out`, which is written only on LOOKOUT_STATUS_OK.
 * `results` is an array of yours, which a call that fails may have partly written.
 * Text is UTF-8. Lookout keeps no pointer that it is given, and never calls back.
 * The `_free` functions accept null.
 * A `sense` is a `LOOKOUT_SENSE_` name, or any other for one of the game's own senses.
 * Later releases add functions and enum values, and never change a struct. */

#ifndef LOOKOUT_H
#define LOOKOUT_H

/* Generated. To update it: UPDATE_BINDINGS=1 cargo test -p lookout-ffi */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this header, as `lookout_version` counts.
#define LOOKOUT_VERSION 1001

// The built-in senses.
#define LOOKOUT_SENSE_SIGHT "Sight"
#define LOOKOUT_SENSE_PROXIMITY "Proximity"
#define LOOKOUT_SENSE_CLOSE "Close"
#define LOOKOUT_SENSE_HEARING "Hearing"
#define LOOKOUT_SENSE_HIT "Hit"
#define LOOKOUT_SENSE_DANGER "Danger"
#define LOOKOUT_SENSE_ALLY "Ally"
#define LOOKOUT_SENSE_SQUAD "Squad"
#define LOOKOUT_SENSE_ALWAYS_AWARE "AlwaysAware"

// A thing is never fought, and is seen only by guards whose state machine asks for one of its tags.
#define LOOKOUT_TARGET_THING 1

// An input of ranking graphs.
#define LOOKOUT_TARGET_LARGE 2

// The game is asked how visible it is, in place of sight lines.
#define LOOKOUT_TARGET_ANSWERS_VISIBILITY 4

// The team of a target that has none.
#define LOOKOUT_NEUTRAL -1

// How a call went. After anything but `LOOKOUT_STATUS_OK`, `lookout_last_error` says more.
typedef enum LookoutStatus {
    LOOKOUT_STATUS_OK = 0,
    // A null pointer, text that is not UTF-8, an index past the end, or a number outside its enum.
    LOOKOUT_STATUS_BAD_ARGUMENT = 1,
    // NaN, infinite, or negative where it cannot be.
    LOOKOUT_STATUS_BAD_NUMBER = 2,
    LOOKOUT_STATUS_NO_SUCH_GUARD = 3,
    LOOKOUT_STATUS_NO_SUCH_TARGET = 4,
    // A preset, a layer, a layout or a save cannot be read.
    LOOKOUT_STATUS_BAD_FILE = 5,
    // There is no such folder, preset, layer, place, zone, lamp or capture.
    LOOKOUT_STATUS_NOT_FOUND = 6,
    // A bug in Lookout. The world concerned can still be freed, but not trusted.
    LOOKOUT_STATUS_INTERNAL = 7,
} LookoutStatus;

// What a query asks. A game with only a ray cast answers the first kind and leaves the rest.
typedef enum LookoutQueryKind {
    // A kind that is newer than this header. Leave it unanswered.
    LOOKOUT_QUERY_KIND_OTHER = 0,
    // Is the line `from` `to` clear? Only the level counts, never a character. Use `lookout_answer_clear`.
    LOOKOUT_QUERY_KIND_LINE = 1,
    // How visible is `target` to `guard`, from 0 to 1? Use `lookout_answer_amount`.
    LOOKOUT_QUERY_KIND_VISIBILITY = 2,
    // How lit is `to`, from 0 to 1? Use `lookout_answer_amount`.
    LOOKOUT_QUERY_KIND_LIGHT = 3,
    // How many walls does the line `from` `to` cross? Use `lookout_answer_amount`.
    LOOKOUT_QUERY_KIND_WALLS = 4,
    // How far does sound travel `from` `to`, round walls? Use `lookout_answer_amount`,
    // or `lookout_answer_nowhere` if there is no way within `length`.
    LOOKOUT_QUERY_KIND_SOUND_PATH = 5,
    // Where within `length` of `to` can one stand, coming on foot from `from`?
    // Use `lookout_answer_place` or `lookout_answer_nowhere`.
    LOOKOUT_QUERY_KIND_FLOOR = 6,
    // Is the line `from` `to` free of anything solid? Smoke does not count. Use `lookout_answer_clear`.
    // Unanswered, it has the answer to the `Line` between the same points.
    LOOKOUT_QUERY_KIND_CLOSE_LINE = 7,
    // How long is the shortest way on foot `from` `to`? Use `lookout_answer_amount`,
    // or `lookout_answer_nowhere` if there is no way within `length`.
    LOOKOUT_QUERY_KIND_WALK = 8,
} LookoutQueryKind;

// What happened, and so which fields of the event count.
typedef enum LookoutEventKind {
    // A kind that is newer than this header.
    LOOKOUT_EVENT_KIND_OTHER = 0,
    // Its awareness of `target` went `from` `to`, for a `cause`. The last known place is `place`.
    LOOKOUT_EVENT_KIND_AWARENESS = 1,
    // Its meter for `target` rose past the quarter mark `value`.
    LOOKOUT_EVENT_KIND_METER_ROSE = 2,
    // Its meter for `target` fell past the quarter mark `value`.
    LOOKOUT_EVENT_KIND_METER_FELL = 3,
    // Its highest awareness over all targets went `from` `to`.
    LOOKOUT_EVENT_KIND_HIGHEST = 4,
    // Its state machine entered the state `name` from the state `text`, for a `cause`.
    // Those are labels; `lookout_step_event_state_keys` gives the keys.
    LOOKOUT_EVENT_KIND_STATE = 5,
    // It picked `target` to fight, or with 0 nobody.
    LOOKOUT_EVENT_KIND_TARGET = 6,
    // The game should play the cue `name`, whose words are `text`. It has a `cause`.
    LOOKOUT_EVENT_KIND_CUE = 7,
    // It heard a noise of the kind `name`, made by `target`, and thinks that it was at `place`.
    LOOKOUT_EVENT_KIND_HEARD = 8,
    // It felt a shot from `target` pass, with the Danger level `value`.
    LOOKOUT_EVENT_KIND_DANGER = 9,
    // It sent the relay `name`, with the radius `value`.
    LOOKOUT_EVENT_KIND_RELAY_SENT = 10,
    // The relay `name` from `ally` reached it.
    LOOKOUT_EVENT_KIND_RELAY_RECEIVED = 11,
    // It started or moved its squad's search, round `place` with the radius `value`.
    LOOKOUT_EVENT_KIND_SEARCH = 12,
    // The search that it started has ended.
    LOOKOUT_EVENT_KIND_SEARCH_END = 13,
    // It has got to the place `name` at `place`, for its tag `text`, and will use it for `value` seconds.
    // `lookout_step_event_place` gives the id.
    LOOKOUT_EVENT_KIND_USING = 14,
    // It has finished using that place. The game now does whatever that means.
    LOOKOUT_EVENT_KIND_USED = 15,
    // The game should carry out its own behaviour `name`, and then call `lookout_guard_task_done`.
    LOOKOUT_EVENT_KIND_TASK = 16,
} LookoutEventKind;

// Why something changed.
typedef enum LookoutCause {
    // The event has none, or one that is newer than this header.
    LOOKOUT_CAUSE_OTHER = 0,
    LOOKOUT_CAUSE_SENSED = 1,
    LOOKOUT_CAUSE_TOLD = 2,
    LOOKOUT_CAUSE_UNSEEN = 3,
    LOOKOUT_CAUSE_DRAINED = 4,
    LOOKOUT_CAUSE_GRACE_OVER = 5,
    LOOKOUT_CAUSE_CROWDED = 6,
    LOOKOUT_CAUSE_REMOVED = 7,
    LOOKOUT_CAUSE_COMMAND = 8,
    LOOKOUT_CAUSE_ACTION = 9,
    LOOKOUT_CAUSE_TIMER = 10,
    LOOKOUT_CAUSE_ARRIVED = 11,
    LOOKOUT_CAUSE_SEARCH_FINISHED = 12,
    LOOKOUT_CAUSE_SQUAD_SEARCHING = 13,
    LOOKOUT_CAUSE_LEASH = 14,
    LOOKOUT_CAUSE_FLAG = 15,
    LOOKOUT_CAUSE_COUNTER = 16,
    LOOKOUT_CAUSE_CONDITION = 17,
    // Its new preset lacks its old state, so it fell to the entry state.
    LOOKOUT_CAUSE_STATE_GONE = 18,
    // A relay has not reached it for long enough.
    LOOKOUT_CAUSE_NO_RELAY = 19,
    // It has sensed nothing of the kind for long enough.
    LOOKOUT_CAUSE_QUIET = 20,
    LOOKOUT_CAUSE_FLAG_CLEARED = 21,
    // Its behaviour ended well.
    LOOKOUT_CAUSE_DONE = 22,
    // Its behaviour ended badly.
    LOOKOUT_CAUSE_FAILED = 23,
    // One of its own senses picked up a trace.
    LOOKOUT_CAUSE_TRACE = 24,
    // A variable has some value.
    LOOKOUT_CAUSE_VARIABLE = 25,
    // A countdown is at 0.
    LOOKOUT_CAUSE_RAN_OUT = 26,
    // It holds a role, or does not.
    LOOKOUT_CAUSE_ROLE = 27,
} LookoutCause;

// How sure a guard is of one source, in order of confidence.
typedef enum LookoutAwareness {
    LOOKOUT_AWARENESS_UNKNOWN = 0,
    // Announced once as a record goes.
    LOOKOUT_AWARENESS_FORGOTTEN = 1,
    LOOKOUT_AWARENESS_SUSPICIOUS = 2,
    LOOKOUT_AWARENESS_LOST = 3,
    LOOKOUT_AWARENESS_DETECTED = 4,
} LookoutAwareness;

// Where a guard wants to go.
typedef enum LookoutMovement {
    LOOKOUT_MOVEMENT_STAY = 0,
    // Along the route that the game has for it, or else to its post.
    LOOKOUT_MOVEMENT_PATROL = 1,
    // To within `within` of `place`. Call `lookout_guard_arrived` or `lookout_guard_unreachable` when either is so.
    LOOKOUT_MOVEMENT_GO_TO = 2,
} LookoutMovement;

// Which call an update stands for, and so which of its fields count.
typedef enum LookoutChange {
    // `lookout_guard_set_pose`, with `place` and `direction`.
    LOOKOUT_CHANGE_GUARD_POSE = 0,
    // `lookout_guard_set_home`, with `place` and `direction`.
    LOOKOUT_CHANGE_GUARD_HOME = 1,
    // `lookout_guard_arrived`.
    LOOKOUT_CHANGE_GUARD_ARRIVED = 2,
    // `lookout_guard_unreachable`.
    LOOKOUT_CHANGE_GUARD_UNREACHABLE = 3,
    // `lookout_guard_set_flag`, with `name`. It is set unless `value` is 0.
    LOOKOUT_CHANGE_GUARD_FLAG = 4,
    // `lookout_guard_set_variable`, with `name` and `value`.
    LOOKOUT_CHANGE_GUARD_VARIABLE = 5,
    // `lookout_target_set_pose`, with `place`, the stance as `choice`, the height as `length` and the speed as `value`.
    LOOKOUT_CHANGE_TARGET_POSE = 6,
    // `lookout_target_set_fact`, with `name` and `value`.
    LOOKOUT_CHANGE_TARGET_FACT = 7,
    // `lookout_report_noise`, with the kind as `name`, `place`, the range as `length` and the strength as `value`.
    LOOKOUT_CHANGE_NOISE = 8,
    // `lookout_report_trace`, with the kind as `name`, `place` and the lifetime as `value`.
    LOOKOUT_CHANGE_TRACE = 9,
    // `lookout_guard_walked`, with `place` and the `LookoutPathStatus` as `choice`.
    LOOKOUT_CHANGE_GUARD_WALKED = 10,
    // `lookout_guard_set_eye`, with the offset as `direction` and the pitch as `value`.
    LOOKOUT_CHANGE_GUARD_EYE = 11,
} LookoutChange;

// What a stimulus does to the meter.
typedef enum LookoutEffect {
    // Fills it as `amount` seconds of plain view would.
    LOOKOUT_EFFECT_FILL = 0,
    // Lifts it to `amount`, as a noise does.
    LOOKOUT_EFFECT_LIFT = 1,
    // Detects the source at once, as a hit does.
    LOOKOUT_EFFECT_CONFIRM = 2,
} LookoutEffect;

// Whether a game's axes are a mirror image of the editor's. With the wrong one, guards turn the other way.
typedef enum LookoutHandedness {
    // As in the editor, Godot in 3D, and 2D with y up.
    LOOKOUT_HANDEDNESS_RIGHT = 0,
    // As in Unity, Unreal, and 2D with y down.
    LOOKOUT_HANDEDNESS_LEFT = 1,
} LookoutHandedness;

// How far the pathfinder has got with a body's destination.
typedef enum LookoutPathStatus {
    // It is on the way, or still finding one.
    LOOKOUT_PATH_STATUS_WALKING = 0,
    // The path has ended at the destination, or beside it if someone stands there.
    LOOKOUT_PATH_STATUS_ARRIVED = 1,
    // The path has ended as near as one can get.
    LOOKOUT_PATH_STATUS_UNREACHABLE = 2,
} LookoutPathStatus;

// Which `lookout_answer_` call an answer stands for.
typedef enum LookoutReply {
    // The query is left unanswered.
    LOOKOUT_REPLY_NONE = 0,
    LOOKOUT_REPLY_CLEAR = 1,
    LOOKOUT_REPLY_BLOCKED = 2,
    LOOKOUT_REPLY_AMOUNT = 3,
    LOOKOUT_REPLY_PLACE = 4,
    LOOKOUT_REPLY_NOWHERE = 5,
} LookoutReply;

// How a target holds itself.
typedef enum LookoutStance {
    LOOKOUT_STANCE_STAND = 0,
    LOOKOUT_STANCE_CROUCH = 1,
    LOOKOUT_STANCE_PRONE = 2,
} LookoutStance;

// Which axis points up. A 2D game uses Z, and leaves z at 0.
typedef enum LookoutUp {
    LOOKOUT_UP_Y = 0,
    LOOKOUT_UP_Z = 1,
} LookoutUp;

// Changes that go over any preset, such as a difficulty. It too can be freed at any time.
typedef struct LookoutLayer LookoutLayer;

// A level's posts, patrols, zones, places, routes and lamps. It can be freed once a world has loaded it.
typedef struct LookoutLayout LookoutLayout;

// One kind of guard. A world keeps its own hold on those that it uses, so yours can be freed at any time.
typedef struct LookoutPreset LookoutPreset;

// Keeps the presets and layers in one folder loaded. It is not in a library built without the feature `watch`.
typedef struct LookoutWatcher LookoutWatcher;

// Every guard and target of one level. Use each world from one thread at a time.
typedef struct LookoutWorld LookoutWorld;

// A guard in one world. 0 is nobody, and so is the id of one that has been removed.
typedef uint64_t LookoutGuard;

// A target in one world. 0 is nothing, and so is the id of one that has been removed.
typedef uint64_t LookoutTarget;

// A point or a direction, in the game's own axes and units.
typedef struct LookoutVec3 {
    float x;
    float y;
    float z;
} LookoutVec3;

// One question about the level. The fields that its kind does not name are 0.
typedef struct LookoutQuery {
    LookoutGuard guard;
    LookoutTarget target;
    enum LookoutQueryKind kind;
    struct LookoutVec3 from;
    struct LookoutVec3 to;
    float length;
} LookoutQuery;

// Something that changed for `guard`. The fields that its kind does not name are 0 or empty.
// A `target` of 0 in a record's event means that the guard knows only a place.
// The texts last as long as the world.
typedef struct LookoutEvent {
    LookoutGuard guard;
    LookoutTarget target;
    LookoutGuard ally;
    const char *name;
    const char *text;
    enum LookoutEventKind kind;
    enum LookoutCause cause;
    enum LookoutAwareness from;
    enum LookoutAwareness to;
    struct LookoutVec3 place;
    float value;
} LookoutEvent;

// The keys of the two states of a state event. They stay the same when a designer renames a state.
// The texts last as long as the world.
typedef struct LookoutStateKeys {
    const char *from;
    const char *to;
} LookoutStateKeys;

// A place in one world. It is never 0.
typedef uint64_t LookoutPlace;

// What a guard wants its body to do. The game does the moving.
typedef struct LookoutIntent {
    // Whom to attack, or 0.
    LookoutTarget fight;
    enum LookoutMovement movement;
    struct LookoutVec3 place;
    float within;
    // In units a second.
    float speed;
    // In degrees a second.
    float turn_rate;
    // A point to turn toward.
    struct LookoutVec3 face;
    // Without this, it faces the way that it walks.
    bool has_face;
} LookoutIntent;

// A guard's state of mind.
typedef struct LookoutMind {
    // Whom it has picked, or 0.
    LookoutTarget target;
    // The label of its machine state, to show. It lasts as long as the world.
    // Designers rename labels, so code should compare `lookout_guard_state_key`.
    const char *state;
    // How many records it has, for `lookout_guard_record`.
    size_t records;
    // Over all targets and places.
    enum LookoutAwareness highest;
} LookoutMind;

// What a guard remembers of one source. With no record, everything is 0 or empty.
typedef struct LookoutMemory {
    // With `ally` 0 too, the record is of a place only.
    LookoutTarget target;
    LookoutGuard ally;
    // How it was last sensed. The text lasts as long as the world.
    const char *sense;
    enum LookoutAwareness awareness;
    // From 0 to 1.
    float meter;
    // For a bar: the meter while Suspicious, full while Detected, and the share of grace left while Lost.
    float progress;
    struct LookoutVec3 last_known;
    // Seconds since it was last sensed.
    float age;
    // Whether the guard has it in view, or as good as, right now.
    bool in_contact;
} LookoutMemory;

// One point of a patrol.
typedef struct LookoutPatrolPoint {
    // On the floor.
    struct LookoutVec3 position;
    // The seconds that the guard stands there.
    float wait;
    // The way that it faces meanwhile, or with 0 the way that it came in.
    struct LookoutVec3 forward;
} LookoutPatrolPoint;

// Where a body is going, for the game's pathfinder.
typedef struct LookoutDestination {
    // Find a path all the way to it. The body decides when it is near enough. It may move from step to step.
    struct LookoutVec3 place;
    // In units a second, once it faces the right way.
    float speed;
    // Without this it stands, and the rest is 0.
    bool is_going;
} LookoutDestination;

// What a body does in this frame.
typedef struct LookoutSteering {
    // The way that it now faces: level, and one unit long.
    struct LookoutVec3 forward;
    // How fast to move along the path, in units a second. It is 0 while it turns on the spot.
    float speed;
    // Whether it is turning on the spot, and so should not step aside for others either.
    bool pivoting;
} LookoutSteering;

// A footstep that the world has made, for the game to play.
typedef struct LookoutFootstep {
    LookoutTarget target;
    // The kind of noise: `walk` or `run`. It lasts as long as the world.
    const char *kind;
    struct LookoutVec3 place;
} LookoutFootstep;

// How much there is to draw.
typedef struct LookoutDrawing {
    size_t lines;
    size_t labels;
} LookoutDrawing;

// Part of a cone, a circle, a last known place or a search cell.
typedef struct LookoutLine {
    struct LookoutVec3 from;
    struct LookoutVec3 to;
    // As 0xRRGGBB.
    uint32_t colour;
} LookoutLine;

// A guard's state and debug line, over its head.
typedef struct LookoutLabel {
    // It lasts until the world's next debug line or label.
    const char *text;
    struct LookoutVec3 at;
    // As 0xRRGGBB.
    uint32_t colour;
} LookoutLabel;

// Where a guard stands and looks.
typedef struct LookoutPose {
    // Its feet.
    struct LookoutVec3 position;
    // Only the level part counts, and its length does not matter.
    struct LookoutVec3 forward;
} LookoutPose;

// A lamp in one world. It is never 0.
typedef uint64_t LookoutLamp;

// A line from a lamp to a point that it reaches.
typedef struct LookoutLampRay {
    struct LookoutVec3 from;
    struct LookoutVec3 to;
} LookoutLampRay;

// What a level's targets were like in the preview, in one world's units.
typedef struct LookoutFigure {
    // In seconds.
    float footstep_interval;
    // A target that is faster than this is running.
    float run_above;
    float stand_height;
    float crouch_height;
    float prone_height;
} LookoutFigure;

// One answer. The fields that its `reply` does not name are not read.
typedef struct LookoutAnswer {
    // A `LookoutReply`.
    uint32_t reply;
    float amount;
    struct LookoutVec3 place;
} LookoutAnswer;

// Where a target is. With all but the position 0, it is a person standing still.
typedef struct LookoutTargetPose {
    // Its feet.
    struct LookoutVec3 position;
    // A `LookoutStance`.
    uint32_t stance;
    // From its feet to its top, or 0 for a person's height in that stance.
    float height;
    // In units a second.
    float speed;
} LookoutTargetPose;

// One call's arguments. The fields that its `change` does not name are not read.
typedef struct LookoutUpdate {
    // The guard, the target, or the maker of a noise or a trace.
    uint64_t id;
    const char *name;
    // A `LookoutChange`.
    uint32_t change;
    // A value of the enum that `change` names.
    uint32_t choice;
    struct LookoutVec3 place;
    struct LookoutVec3 direction;
    float length;
    float value;
} LookoutUpdate;

// The values behind a player's stealth indicator.
typedef struct LookoutIndicator {
    // From 0 to 1: the most attention that any guard has gained by sight or the close sense.
    float opening;
    // Seconds since a guard that still remembers the target last heard it, or infinity.
    float since_heard;
    // Whether some guard has the target Detected.
    bool detected;
} LookoutIndicator;

// What became of one file.
typedef struct LookoutReload {
    // A line for the log: the revision, or `FILE:LINE:COLUMN: cause`. It lasts until the next poll.
    const char *message;
    // Whether the file is broken or gone. What was last loaded from it stays in use.
    bool failed;
} LookoutReload;

// Bytes that the world owns, until its next save or capture.
typedef struct LookoutBytes {
    const uint8_t *data;
    size_t size;
} LookoutBytes;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The first `count` queries of the step that has begun.
enum LookoutStatus lookout_step_queries(const struct LookoutWorld *world,
                                        size_t count,
                                        struct LookoutQuery *results);

// The first `count` events of the latest step.
enum LookoutStatus lookout_step_events(struct LookoutWorld *world,
                                       size_t count,
                                       struct LookoutEvent *results);

// `lookout_step_event_state_keys` for the first `count` events.
enum LookoutStatus lookout_step_events_state_keys(struct LookoutWorld *world,
                                                  size_t count,
                                                  struct LookoutStateKeys *results);

// `lookout_step_event_place` for the first `count` events.
enum LookoutStatus lookout_step_events_place(const struct LookoutWorld *world,
                                             size_t count,
                                             LookoutPlace *results);

// `lookout_guard_intent` for each of `count` guards.
enum LookoutStatus lookout_guards_intent(const struct LookoutWorld *world,
                                         const LookoutGuard *guards,
                                         size_t count,
                                         struct LookoutIntent *results);

// `lookout_guard_mind` for each of `count` guards.
enum LookoutStatus lookout_guards_mind(struct LookoutWorld *world,
                                       const LookoutGuard *guards,
                                       size_t count,
                                       struct LookoutMind *results);

// `lookout_guard_state_key` for each of `count` guards.
enum LookoutStatus lookout_guards_state_key(struct LookoutWorld *world,
                                            const LookoutGuard *guards,
                                            size_t count,
                                            const char **results);

// `lookout_guard_task` for each of `count` guards.
enum LookoutStatus lookout_guards_task(struct LookoutWorld *world,
                                       const LookoutGuard *guards,
                                       size_t count,
                                       const char **results);

// `lookout_guard_memory` for each of `count` guards.
enum LookoutStatus lookout_guards_memory(struct LookoutWorld *world,
                                         const LookoutGuard *guards,
                                         size_t count,
                                         LookoutTarget target,
                                         struct LookoutMemory *results);

// Gives it the preview's body, or another patrol. With no points it keeps to its post. Unless the patrol is
// `looped`, it turns round at each end. Before each step, ask for its destination, steer it, move it, and say
// where it has walked. Then set its pose or its home only to teleport it or to move its post.
enum LookoutStatus lookout_guard_set_body(struct LookoutWorld *world,
                                          LookoutGuard guard,
                                          const struct LookoutPatrolPoint *patrol,
                                          size_t count,
                                          bool looped);

// Takes its body away, so that the game carries out its intent.
enum LookoutStatus lookout_guard_remove_body(struct LookoutWorld *world, LookoutGuard guard);

// Counts and lists the guards that have a body, as `lookout_world_guards` does all.
enum LookoutStatus lookout_world_bodies(const struct LookoutWorld *world,
                                        LookoutGuard *results,
                                        size_t capacity,
                                        size_t *out);

// Where its body is going.
enum LookoutStatus lookout_guard_destination(const struct LookoutWorld *world,
                                             LookoutGuard guard,
                                             struct LookoutDestination *out);

// `lookout_guard_destination` for each of `count` guards.
enum LookoutStatus lookout_guards_destination(const struct LookoutWorld *world,
                                              const LookoutGuard *guards,
                                              size_t count,
                                              struct LookoutDestination *results);

// Turns its body for a frame of this length. `course` is the direction in which its path leads, of any length:
// best toward the point 0.6 m further on. It is 0 at the end of the path, and with no destination.
enum LookoutStatus lookout_guard_steer(struct LookoutWorld *world,
                                       LookoutGuard guard,
                                       double seconds,
                                       struct LookoutVec3 course,
                                       struct LookoutSteering *out);

// `lookout_guard_steer` for each of `count` guards, with a course for each. It stops at one that is refused.
enum LookoutStatus lookout_guards_steer(struct LookoutWorld *world,
                                        const LookoutGuard *guards,
                                        const struct LookoutVec3 *courses,
                                        size_t count,
                                        double seconds,
                                        struct LookoutSteering *results);

// Where its feet are after the frame that it steered for, also if it stood still.
// `path_status` is a `LookoutPathStatus`, which does not matter without a destination.
enum LookoutStatus lookout_guard_walked(struct LookoutWorld *world,
                                        LookoutGuard guard,
                                        struct LookoutVec3 feet,
                                        uint32_t path_status);

// Has it make footsteps as in the preview, while it stands upright and its pose has a speed. They come every
// `interval` seconds, and are a run above the speed `run_above`. With 0, those are 0.4 s and 3.5 m/s.
enum LookoutStatus lookout_target_start_footsteps(struct LookoutWorld *world,
                                                  LookoutTarget target,
                                                  float interval,
                                                  float run_above);

// Leaves its footsteps to the game again.
enum LookoutStatus lookout_target_stop_footsteps(struct LookoutWorld *world, LookoutTarget target);

// Counts and lists the footsteps of the latest step, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_step_footsteps(struct LookoutWorld *world,
                                          struct LookoutFootstep *results,
                                          size_t capacity,
                                          size_t *out);

// What went wrong in this thread's latest failed call. The text lasts until the next one.
const char *lookout_last_error(void);

// Draws `only` one guard, or with 0 all of them. Cones are whole, not cut by walls.
enum LookoutStatus lookout_draw(struct LookoutWorld *world, LookoutGuard only, struct LookoutDrawing *out);

// One line of the latest drawing.
enum LookoutStatus lookout_draw_line(const struct LookoutWorld *world, size_t index, struct LookoutLine *out);

// One label of the latest drawing.
enum LookoutStatus lookout_draw_label(struct LookoutWorld *world, size_t index, struct LookoutLabel *out);

// One of the events of the latest step, in the order that they happened.
enum LookoutStatus lookout_step_event(struct LookoutWorld *world, size_t index, struct LookoutEvent *out);

// The state keys of one of the latest step's events. They are empty unless it is a state event.
enum LookoutStatus lookout_step_event_state_keys(struct LookoutWorld *world,
                                                 size_t index,
                                                 struct LookoutStateKeys *out);

// Adds a zone with `count` corners on its floor, three or more, and writes its id.
// It reaches `height` above the highest. A target inside that is no taller than `hides_below` is seen only
// from `seen_within`. Footsteps in it carry `footsteps` times as far, and it drowns out noises that carry
// no further than `masking`. Targets that move in it leave traces of the kind `trail`, unless that is null.
// For a zone that only gives facts, pass 0, 0, 1, 0 and null.
enum LookoutStatus lookout_zone_add(struct LookoutWorld *world,
                                    const char *name,
                                    const struct LookoutVec3 *corners,
                                    size_t count,
                                    float height,
                                    float hides_below,
                                    float seen_within,
                                    float footsteps,
                                    float masking,
                                    const char *trail,
                                    uint64_t *out);

// Removes a zone.
enum LookoutStatus lookout_zone_remove(struct LookoutWorld *world, uint64_t zone);

// Sets a fact that every target inside the zone has.
enum LookoutStatus lookout_zone_set_fact(struct LookoutWorld *world,
                                         uint64_t zone,
                                         const char *fact,
                                         float value);

// Sets one of a target's facts, such as `disguised` or `armed`. They are all 0 at first.
enum LookoutStatus lookout_target_set_fact(struct LookoutWorld *world,
                                           LookoutTarget target,
                                           const char *fact,
                                           float value);

// A target enters a hiding place where it stands, or leaves it. Moving away leaves it too.
enum LookoutStatus lookout_target_set_hidden(struct LookoutWorld *world, LookoutTarget target, bool hidden);

// A target attacked someone with neither a shot nor a hit, as in a takedown. That spoils its disguise.
enum LookoutStatus lookout_target_attacked(struct LookoutWorld *world, LookoutTarget target);

// A target's fact as it was when the guard last sensed it, or 0.
enum LookoutStatus lookout_guard_known_fact(const struct LookoutWorld *world,
                                            LookoutGuard guard,
                                            LookoutTarget target,
                                            const char *fact,
                                            float *out);

// Adds a guard on team 1, outdoors and in no squad. `name` is a stable key, which decides its random
// stream and when it thinks. `pose` is also its home. A `pinned` guard cannot move, like a camera.
enum LookoutStatus lookout_guard_add(struct LookoutWorld *world,
                                     const char *name,
                                     const struct LookoutPreset *preset,
                                     struct LookoutPose pose,
                                     bool pinned,
                                     LookoutGuard *out);

// Removes a guard, as when it dies.
enum LookoutStatus lookout_guard_remove(struct LookoutWorld *world, LookoutGuard guard);

// Where it is now.
enum LookoutStatus lookout_guard_set_pose(struct LookoutWorld *world,
                                          LookoutGuard guard,
                                          struct LookoutPose pose);

// It has reached the place in its intent.
enum LookoutStatus lookout_guard_arrived(struct LookoutWorld *world, LookoutGuard guard);

// It cannot reach the place in its intent.
enum LookoutStatus lookout_guard_unreachable(struct LookoutWorld *world, LookoutGuard guard);

// Where it goes home to, and what its leash is measured from.
enum LookoutStatus lookout_guard_set_home(struct LookoutWorld *world,
                                          LookoutGuard guard,
                                          struct LookoutPose pose);

// Puts its eye at this offset from its feet, along the world's axes, or with 0 at its preset's eye height.
// `pitch` is in degrees above level, from -90 to 90. Its preset's upward and downward limits are measured from it.
enum LookoutStatus lookout_guard_set_eye(struct LookoutWorld *world,
                                         LookoutGuard guard,
                                         struct LookoutVec3 offset,
                                         float pitch);

// Moves it to another team.
enum LookoutStatus lookout_guard_set_team(struct LookoutWorld *world, LookoutGuard guard, uint32_t team);

// Moves it to a squad. With null, it is alone in its own.
enum LookoutStatus lookout_guard_set_squad(struct LookoutWorld *world, LookoutGuard guard, const char *squad);

// Whether its searches use the indoor radii.
enum LookoutStatus lookout_guard_set_indoors(struct LookoutWorld *world, LookoutGuard guard, bool indoors);

// Sets or clears a flag that conditions can read.
enum LookoutStatus lookout_guard_set_flag(struct LookoutWorld *world,
                                          LookoutGuard guard,
                                          const char *flag,
                                          bool set);

// Sets one of its variables or facts, or starts a countdown. A shared one changes in the next step.
// `lookout_guard_counter` reads it.
enum LookoutStatus lookout_guard_set_variable(struct LookoutWorld *world,
                                              LookoutGuard guard,
                                              const char *name,
                                              float value);

// Swaps its preset, keeping its memory and state. With null, it stops sensing and forgets all.
enum LookoutStatus lookout_guard_set_preset(struct LookoutWorld *world,
                                            LookoutGuard guard,
                                            const struct LookoutPreset *preset);

// Sets its `LookoutAwareness` of a target. Unknown or Forgotten makes it forget.
enum LookoutStatus lookout_guard_force(struct LookoutWorld *world,
                                       LookoutGuard guard,
                                       LookoutTarget target,
                                       uint32_t awareness);

// Drops its record of a target, or with 0 that of a place. There is no event.
enum LookoutStatus lookout_guard_forget(struct LookoutWorld *world, LookoutGuard guard, LookoutTarget target);

// Drops every record, with no events.
enum LookoutStatus lookout_guard_forget_all(struct LookoutWorld *world, LookoutGuard guard);

// Switches all sensing. Switching it off forgets everything.
enum LookoutStatus lookout_guard_set_sensing(struct LookoutWorld *world, LookoutGuard guard, bool on);

// Switches one built-in sense.
enum LookoutStatus lookout_guard_set_sense(struct LookoutWorld *world,
                                           LookoutGuard guard,
                                           const char *sense,
                                           bool on);

// Scales one sense: the rate for sight, the lift for hearing. 0 mutes it.
enum LookoutStatus lookout_guard_set_multiplier(struct LookoutWorld *world,
                                                LookoutGuard guard,
                                                const char *sense,
                                                float factor);

// Scales how far noises carry to it.
enum LookoutStatus lookout_guard_set_hearing_range(struct LookoutWorld *world,
                                                   LookoutGuard guard,
                                                   float factor);

// While `blocked`, no sense tells this guard of that target.
enum LookoutStatus lookout_guard_block(struct LookoutWorld *world,
                                       LookoutGuard guard,
                                       LookoutTarget target,
                                       bool blocked);

// Hands every target that it has Detected to team-mates within this radius.
enum LookoutStatus lookout_guard_broadcast(struct LookoutWorld *world, LookoutGuard guard, float radius);

// Sets the light where no lamp shines, from 0 to 1, and has the world work out light by itself.
// It then asks no `Light` query, but a `CloseLine` from each lamp that reaches a target.
enum LookoutStatus lookout_world_set_ambient_light(struct LookoutWorld *world, float light);

// Has the game asked about light again, as at first. Lamps then add none.
enum LookoutStatus lookout_world_clear_ambient_light(struct LookoutWorld *world);

// Adds a lit lamp, `height` above the floor at `position`, or with 0 just under 2 m. It adds `brightness` at its
// centre, which is usually 1, and nothing from `radius` on. It shines once there is an ambient light.
enum LookoutStatus lookout_lamp_add(struct LookoutWorld *world,
                                    const char *name,
                                    struct LookoutVec3 position,
                                    float radius,
                                    float brightness,
                                    float height,
                                    LookoutLamp *out);

// Lights it or puts it out. While it is out, it is a disturbance tagged `unlit lamp`.
enum LookoutStatus lookout_lamp_set_on(struct LookoutWorld *world, LookoutLamp lamp, bool on);

// Whether it is lit. A guard may have lit it again.
enum LookoutStatus lookout_lamp_is_on(const struct LookoutWorld *world, LookoutLamp lamp, bool *out);

// Moves it, as when it is carried.
enum LookoutStatus lookout_lamp_set_position(struct LookoutWorld *world,
                                             LookoutLamp lamp,
                                             struct LookoutVec3 position);

// Changes how far and how brightly it shines.
enum LookoutStatus lookout_lamp_set_light(struct LookoutWorld *world,
                                          LookoutLamp lamp,
                                          float radius,
                                          float brightness);

// Removes a lamp.
enum LookoutStatus lookout_lamp_remove(struct LookoutWorld *world, LookoutLamp lamp);

// The name that it was added with. It lasts as long as the world.
enum LookoutStatus lookout_lamp_name(struct LookoutWorld *world, LookoutLamp lamp, const char **out);

// Counts and lists the lamps, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_world_lamps(const struct LookoutWorld *world,
                                       LookoutLamp *results,
                                       size_t capacity,
                                       size_t *out);

// Counts and lists the rays to cast for `lookout_light_at`, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_light_rays(const struct LookoutWorld *world,
                                      struct LookoutVec3 at,
                                      struct LookoutLampRay *results,
                                      size_t capacity,
                                      size_t *out);

// How lit a target's middle is to the guards, from 0 to 1, for a light gem. `clear` says for each of
// `lookout_light_rays` whether it is clear (1) or not (0); a ray beyond `count` is. It needs an ambient light.
enum LookoutStatus lookout_light_at(const struct LookoutWorld *world,
                                    struct LookoutVec3 at,
                                    const uint8_t *clear,
                                    size_t count,
                                    float *out);

// Loads an exported level, such as `keep.layout.ron`, as `lookout_preset_load` does a preset.
enum LookoutStatus lookout_layout_load(const char *file,
                                       const uint8_t *bytes,
                                       size_t size,
                                       struct LookoutLayout **out);

void lookout_layout_free(struct LookoutLayout *layout);

// Adds a level's guards with their bodies, and its zones, places, routes, lamps and ambient light. Presets and
// layers are found by name, and if one is missing nothing is added. `lookout_world_guards` then lists the guards.
enum LookoutStatus lookout_world_load_layout(struct LookoutWorld *world,
                                             const struct LookoutLayout *layout,
                                             const struct LookoutPreset *const *presets,
                                             size_t preset_count,
                                             const struct LookoutLayer *const *layers,
                                             size_t layer_count);

// The footsteps and heights to give a target, for it to be as in the preview.
enum LookoutStatus lookout_layout_figure(const struct LookoutLayout *layout,
                                         const struct LookoutWorld *world,
                                         struct LookoutFigure *out);

// Shows the world live, under this name, in every editor that this user has open now or later.
// No frame waits for one. The `lookout_link_` functions are not in a library built without the feature `link`.
enum LookoutStatus lookout_link_start(struct LookoutWorld *world,
                                      const char *name);

// The same for the one editor at `HOST:PORT`, which shows its token. The link is not encrypted.
enum LookoutStatus lookout_link_start_at(struct LookoutWorld *world,
                                         const char *name,
                                         const char *address,
                                         const char *token);

// Ends the link, and waits up to a second for editors to get the last steps. Call it before the game exits
// or unloads the library. Freeing the world ends the link with no wait.
enum LookoutStatus lookout_link_stop(struct LookoutWorld *world);

// Whether an editor asks the game to stand still. Ask before each frame, and skip the frame if so.
enum LookoutStatus lookout_link_paused(struct LookoutWorld *world, bool *out);

// The next line for the game's log, or an empty text: an editor came, went or was refused, and why.
// It lasts until the next call on this world.
enum LookoutStatus lookout_link_next_message(struct LookoutWorld *world, const char **out);

// Counts the guards, and lists as many as `results` has the `capacity` for. With 0, it may be null.
enum LookoutStatus lookout_world_guards(const struct LookoutWorld *world,
                                        LookoutGuard *results,
                                        size_t capacity,
                                        size_t *out);

// Counts and lists the targets that the game has added, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_world_targets(const struct LookoutWorld *world,
                                         LookoutTarget *results,
                                         size_t capacity,
                                         size_t *out);

// Counts and lists the places, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_world_places(const struct LookoutWorld *world,
                                        LookoutPlace *results,
                                        size_t capacity,
                                        size_t *out);

// Counts and lists the zones, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_world_zones(const struct LookoutWorld *world,
                                       uint64_t *results,
                                       size_t capacity,
                                       size_t *out);

// Counts and lists the roles that it holds, as `lookout_world_guards` does guards.
// The texts last as long as the world.
enum LookoutStatus lookout_guard_roles(struct LookoutWorld *world,
                                       LookoutGuard guard,
                                       const char **results,
                                       size_t capacity,
                                       size_t *out);

// The name that it was added with. It lasts as long as the world.
enum LookoutStatus lookout_guard_name(struct LookoutWorld *world, LookoutGuard guard, const char **out);

// The name that it was added with. It lasts as long as the world.
enum LookoutStatus lookout_target_name(struct LookoutWorld *world, LookoutTarget target, const char **out);

// The name that it was added with. It lasts as long as the world.
enum LookoutStatus lookout_place_name(struct LookoutWorld *world, LookoutPlace place, const char **out);

// The name that it was added with. It lasts as long as the world.
enum LookoutStatus lookout_zone_name(struct LookoutWorld *world, uint64_t zone, const char **out);

// The name of its preset, or an empty text. It lasts as long as the world.
enum LookoutStatus lookout_guard_preset_name(struct LookoutWorld *world,
                                             LookoutGuard guard,
                                             const char **out);

// The next line for the game's log about what makes its guards differ from the preview's, such as a query left
// unanswered or a noise that no preset knows. It is null when there is no more. Each comes once, and lasts as
// long as the world.
enum LookoutStatus lookout_world_next_notice(struct LookoutWorld *world,
                                             const char **out);

// Says that the answer to this query is only an assumption, which gives a notice. It is for a binding's defaults.
enum LookoutStatus lookout_answer_assumed(struct LookoutWorld *world,
                                          size_t index);

// Counts and lists the kinds of query that guards with this preset ask, as `lookout_world_guards` does guards.
enum LookoutStatus lookout_preset_queries(const struct LookoutPreset *preset,
                                          enum LookoutQueryKind *results,
                                          size_t capacity,
                                          size_t *out);

// Adds a wall, a closed door or a block to the outline that `lookout_outline_finish` will set.
// `points` are two or more corners along its foot, and a `closed` one is solid. A `height` of 0 is full height.
enum LookoutStatus lookout_outline_add(struct LookoutWorld *world,
                                       const char *name,
                                       const struct LookoutVec3 *points,
                                       size_t count,
                                       bool closed,
                                       float height);

// Checks the pieces added since the last call, and makes them the level's outline in place of the old one.
// The editor then cuts cones at walls, and names what blocked a ray. Guards are not affected.
enum LookoutStatus lookout_outline_finish(struct LookoutWorld *world);

// Adds a place for guards to go to and use. It has no tags yet.
enum LookoutStatus lookout_place_add(struct LookoutWorld *world,
                                     const char *name,
                                     struct LookoutVec3 position,
                                     LookoutPlace *out);

// Adds something out of order, such as an `open door`: a place with that tag, which guards also notice by sight.
// It goes in the step after a guard has used it, or with `lookout_place_remove`.
enum LookoutStatus lookout_place_add_disturbance(struct LookoutWorld *world,
                                                 const char *name,
                                                 struct LookoutVec3 position,
                                                 const char *tag,
                                                 LookoutPlace *out);

// Adds or removes a tag, which is what presets ask for a place by.
enum LookoutStatus lookout_place_set_tag(struct LookoutWorld *world,
                                         LookoutPlace place,
                                         const char *tag,
                                         bool present);

// Moves a place.
enum LookoutStatus lookout_place_set_position(struct LookoutWorld *world,
                                              LookoutPlace place,
                                              struct LookoutVec3 position);

// Removes a place. A guard on the way to it picks another.
enum LookoutStatus lookout_place_remove(struct LookoutWorld *world, LookoutPlace place);

// The place that one of the latest step's events is about. It is 0 unless a guard is using one or has used it.
enum LookoutStatus lookout_step_event_place(const struct LookoutWorld *world,
                                            size_t index,
                                            LookoutPlace *out);

// Adds a route, in place of any with its name. One with no points is removed.
// Unless it is `looped`, a guard turns round at each end.
enum LookoutStatus lookout_route_set(struct LookoutWorld *world,
                                     const char *name,
                                     const struct LookoutVec3 *points,
                                     size_t count,
                                     bool looped);

// Leaves a footprint, a drop of blood or a scent for `lifetime` seconds. `maker` may be 0.
// Call it every frame if you like: one within 0.7 m of its maker's last is not kept.
enum LookoutStatus lookout_report_trace(struct LookoutWorld *world,
                                        const char *kind,
                                        struct LookoutVec3 place,
                                        LookoutTarget maker,
                                        float lifetime);

// The behaviour that the game should be carrying out for it, or an empty text. It lasts as long as the world.
enum LookoutStatus lookout_guard_task(struct LookoutWorld *world, LookoutGuard guard, const char **out);

// The game has finished that behaviour, or has failed to. A report of any other changes nothing.
enum LookoutStatus lookout_guard_task_done(struct LookoutWorld *world,
                                           LookoutGuard guard,
                                           const char *task,
                                           bool succeeded);

// Loads an exported preset from the bytes of a file: as JSON if `file` ends in `.json`, and otherwise as RON.
// `file` names it in errors, and `sentry.preset.ron` gives the name `sentry`.
enum LookoutStatus lookout_preset_load(const char *file,
                                       const uint8_t *bytes,
                                       size_t size,
                                       struct LookoutPreset **out);

// A hash of its settings, the same that the editor shows.
enum LookoutStatus lookout_preset_revision(const struct LookoutPreset *preset, uint64_t *out);

// A copy of the preset with layers over it, for some guards only.
enum LookoutStatus lookout_preset_with_layers(const struct LookoutPreset *preset,
                                              const struct LookoutLayer *const *layers,
                                              size_t count,
                                              struct LookoutPreset **out);

void lookout_preset_free(struct LookoutPreset *preset);

// Loads an exported layer, as `lookout_preset_load` does a preset.
enum LookoutStatus lookout_layer_load(const char *file,
                                      const uint8_t *bytes,
                                      size_t size,
                                      struct LookoutLayer **out);

void lookout_layer_free(struct LookoutLayer *layer);

// A sound. With a `maker` of 0, guards learn only the place. With a `range` of 0, it carries as far as
// its kind does in each guard's preset. An ordinary noise has a `strength` of 1.
enum LookoutStatus lookout_report_noise(struct LookoutWorld *world,
                                        const char *kind,
                                        struct LookoutVec3 place,
                                        LookoutTarget maker,
                                        float range,
                                        float strength);

// A shot's path, for the Danger sense. It makes no sound and hits nobody. `by` may be 0.
enum LookoutStatus lookout_report_shot(struct LookoutWorld *world,
                                       LookoutTarget by,
                                       struct LookoutVec3 from,
                                       struct LookoutVec3 to);

// A target hurt a guard.
enum LookoutStatus lookout_report_hit(struct LookoutWorld *world, LookoutGuard guard, LookoutTarget by);

// Something that the game sensed for a guard. `target` may be 0, and `effect` is a `LookoutEffect`.
enum LookoutStatus lookout_report_stimulus(struct LookoutWorld *world,
                                           LookoutGuard guard,
                                           LookoutTarget target,
                                           const char *sense,
                                           struct LookoutVec3 place,
                                           uint32_t effect,
                                           float amount);

// Advances time, and counts the queries. Answer them now or in a later frame, then finish the step.
// A query without an answer is no news, and never means "blocked".
enum LookoutStatus lookout_step_begin(struct LookoutWorld *world, double seconds, size_t *out);

// One of the queries of the step that has begun.
enum LookoutStatus lookout_step_query(const struct LookoutWorld *world,
                                      size_t index,
                                      struct LookoutQuery *out);

// Answers that a line is clear, or is not.
enum LookoutStatus lookout_answer_clear(struct LookoutWorld *world, size_t index, bool clear);

// Answers with a share, a count or a length.
enum LookoutStatus lookout_answer_amount(struct LookoutWorld *world, size_t index, float amount);

// Answers with a place to stand.
enum LookoutStatus lookout_answer_place(struct LookoutWorld *world, size_t index, struct LookoutVec3 place);

// Answers that there is no such place or way.
enum LookoutStatus lookout_answer_nowhere(struct LookoutWorld *world, size_t index);

// Answers the first `count` queries.
enum LookoutStatus lookout_step_answers(struct LookoutWorld *world,
                                        const struct LookoutAnswer *answers,
                                        size_t count);

// Counts the queries of the step that has begun, as in a world that was saved between its halves.
enum LookoutStatus lookout_step_query_count(const struct LookoutWorld *world, size_t *out);

// Lets the guards sense and think, and counts the events.
enum LookoutStatus lookout_step_finish(struct LookoutWorld *world, size_t *out);

// Adds a neutral target. `traits` is 0, or any `LOOKOUT_TARGET_` constants joined with `|`.
enum LookoutStatus lookout_target_add(struct LookoutWorld *world,
                                      const char *name,
                                      struct LookoutTargetPose pose,
                                      uint32_t traits,
                                      LookoutTarget *out);

// Adds what is left of the guard with this name: a thing that lies there, tagged `body`.
enum LookoutStatus lookout_target_add_fallen(struct LookoutWorld *world,
                                             const char *name,
                                             struct LookoutVec3 position,
                                             LookoutTarget *out);

// Removes a target. Every guard forgets it.
enum LookoutStatus lookout_target_remove(struct LookoutWorld *world, LookoutTarget target);

// Adds or removes a tag, for ignore lists and for things.
enum LookoutStatus lookout_target_set_tag(struct LookoutWorld *world,
                                          LookoutTarget target,
                                          const char *tag,
                                          bool present);

// Where it is now.
enum LookoutStatus lookout_target_set_pose(struct LookoutWorld *world,
                                           LookoutTarget target,
                                           struct LookoutTargetPose pose);

// Moves it to a team, or to `LOOKOUT_NEUTRAL`.
enum LookoutStatus lookout_target_set_team(struct LookoutWorld *world, LookoutTarget target, int64_t team);

// Whether it is registered for combat.
enum LookoutStatus lookout_target_set_registered(struct LookoutWorld *world,
                                                 LookoutTarget target,
                                                 bool registered);

// Scales one sense for every guard, as shadow or a cloak does.
enum LookoutStatus lookout_target_set_multiplier(struct LookoutWorld *world,
                                                 LookoutTarget target,
                                                 const char *sense,
                                                 float factor);

// Makes `count` calls in order. One that is refused does not stop the rest, and the first such gives the status.
enum LookoutStatus lookout_world_update(struct LookoutWorld *world,
                                        const struct LookoutUpdate *updates,
                                        size_t count);

// The library's version, as major * 1,000,000 + minor * 1,000 + patch.
// It serves any program whose `LOOKOUT_VERSION` is no greater.
uint32_t lookout_version(void);

// Where the game last put it.
enum LookoutStatus lookout_guard_pose(const struct LookoutWorld *world,
                                      LookoutGuard guard,
                                      struct LookoutPose *out);

// What it wants its body to do, as of the latest step.
enum LookoutStatus lookout_guard_intent(const struct LookoutWorld *world,
                                        LookoutGuard guard,
                                        struct LookoutIntent *out);

// Its state, its target and how aware it is.
enum LookoutStatus lookout_guard_mind(struct LookoutWorld *world,
                                      LookoutGuard guard,
                                      struct LookoutMind *out);

// The key of its machine state, which stays the same when the state is renamed. It lasts as long as the world.
enum LookoutStatus lookout_guard_state_key(struct LookoutWorld *world,
                                           LookoutGuard guard,
                                           const char **out);

// Its record of a target. With a `target` of 0, that of the target or place that it is most aware of.
enum LookoutStatus lookout_guard_memory(struct LookoutWorld *world,
                                        LookoutGuard guard,
                                        LookoutTarget target,
                                        struct LookoutMemory *out);

// One of its records, oldest first.
enum LookoutStatus lookout_guard_record(struct LookoutWorld *world,
                                        LookoutGuard guard,
                                        size_t index,
                                        struct LookoutMemory *out);

// The value of one of its variables, counters or flags. For a countdown, the seconds that are left.
enum LookoutStatus lookout_guard_counter(const struct LookoutWorld *world,
                                         LookoutGuard guard,
                                         const char *name,
                                         float *out);

// One line about what it is most aware of. It lasts until the world's next debug line or label.
enum LookoutStatus lookout_guard_debug_line(struct LookoutWorld *world, LookoutGuard guard, const char **out);

// How noticed a target is, over all guards.
enum LookoutStatus lookout_target_indicator(const struct LookoutWorld *world,
                                            LookoutTarget target,
                                            struct LookoutIndicator *out);

// Loads what is in the folder, which must exist. The first poll reports how that went.
enum LookoutStatus lookout_watcher_new(const char *folder, struct LookoutWatcher **out);

void lookout_watcher_free(struct LookoutWatcher *watcher);

// The last good preset with this name, which is yours to free.
enum LookoutStatus lookout_watcher_preset(const struct LookoutWatcher *watcher,
                                          const char *name,
                                          struct LookoutPreset **out);

// The last good layer with this name, which is yours to free.
enum LookoutStatus lookout_watcher_layer(const struct LookoutWatcher *watcher,
                                         const char *name,
                                         struct LookoutLayer **out);

// Gives the world whatever has changed, and counts the files concerned. Call it each frame with the
// real time since the last call; it reads the folder every 0.2 s.
enum LookoutStatus lookout_watcher_poll(struct LookoutWatcher *watcher,
                                        struct LookoutWorld *world,
                                        double seconds,
                                        size_t *out);

// One of the files that the latest poll counted.
enum LookoutStatus lookout_watcher_reload(const struct LookoutWatcher *watcher,
                                          size_t index,
                                          struct LookoutReload *out);

// Gives a further world whatever has been loaded since it last had this call or a poll. It reads no files.
enum LookoutStatus lookout_watcher_update(const struct LookoutWatcher *watcher, struct LookoutWorld *world);

// `lookout_world_load_layout` with every preset and layer in the folder.
enum LookoutStatus lookout_watcher_load_layout(const struct LookoutWatcher *watcher,
                                               struct LookoutWorld *world,
                                               const struct LookoutLayout *layout);

// An empty, right-handed world. `up` is a `LookoutUp`, and `units_per_metre` is 100 for a game in centimetres.
enum LookoutStatus lookout_world_new(uint64_t seed,
                                     uint32_t up,
                                     float units_per_metre,
                                     struct LookoutWorld **out);

// The same with a `LookoutHandedness`. A `flat` world is for a 2D game whose third axis only orders sprites:
// every point that the game gives is on the ground.
enum LookoutStatus lookout_world_new_in_space(uint64_t seed,
                                              uint32_t up,
                                              uint32_t handedness,
                                              float units_per_metre,
                                              bool flat,
                                              struct LookoutWorld **out);

void lookout_world_free(struct LookoutWorld *world);

// Gives the preset to every guard that has one of the same name. They keep their memory and state.
enum LookoutStatus lookout_world_reload(struct LookoutWorld *world, const struct LookoutPreset *preset);

// Puts the layer in place of the one with its name, wherever that is in use.
enum LookoutStatus lookout_world_reload_layer(struct LookoutWorld *world, const struct LookoutLayer *layer);

// Puts these layers over every guard's preset, in order and in place of the earlier ones.
enum LookoutStatus lookout_world_set_layers(struct LookoutWorld *world,
                                            const struct LookoutLayer *const *layers,
                                            size_t count);

// The whole state, for a save game. Ids stay the same in a restored world.
enum LookoutStatus lookout_world_save(struct LookoutWorld *world, struct LookoutBytes *out);

// A new world from a save. Saved presets and layers that differ from their namesakes in these lists are reloaded.
enum LookoutStatus lookout_world_restore(const uint8_t *bytes,
                                         size_t size,
                                         const struct LookoutPreset *const *presets,
                                         size_t preset_count,
                                         const struct LookoutLayer *const *layers,
                                         size_t layer_count,
                                         struct LookoutWorld **out);

// Caps one step's queries of every kind. What does not fit waits its turn. 0 takes the cap away.
enum LookoutStatus lookout_world_set_query_limit(struct LookoutWorld *world, uint32_t limit);

// The first release's name for `lookout_world_set_query_limit`.
enum LookoutStatus lookout_world_set_ray_limit(struct LookoutWorld *world, uint32_t limit);

// Starts capturing afresh, always holding the last `seconds` of the run.
enum LookoutStatus lookout_world_start_tape(struct LookoutWorld *world, double seconds);

// Stops capturing, and drops what was captured.
enum LookoutStatus lookout_world_stop_tape(struct LookoutWorld *world);

// What has been captured, as the bytes of a `.capture` file. Capturing goes on.
enum LookoutStatus lookout_world_capture(struct LookoutWorld *world, struct LookoutBytes *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOOKOUT_H */
