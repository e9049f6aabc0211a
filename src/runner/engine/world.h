// What the engine's files share: assets, instances and the state of the game.
#ifndef PYGML_RUNNER_WORLD_H
#define PYGML_RUNNER_WORLD_H

#include "runner/builtins/builtins.h"
#include "runner/engine/engine.h"

enum { FIRST_INSTANCE_ID = 100000, ALARM_COUNT = 12, VIEW_COUNT = 8, NO_ASSET = -1 };

typedef enum {
    ON_CREATE,
    ON_DESTROY,
    ON_ALARM,
    ON_STEP,
    ON_COLLISION,
    ON_KEYBOARD,
    ON_MOUSE,
    ON_OTHER,
    ON_DRAW,
    ON_KEY_PRESS,
    ON_KEY_RELEASE,
    ON_TRIGGER,
    ON_CLEAN_UP,
    ON_GESTURE,
    ON_PRE_CREATE,
    EVENT_TYPE_COUNT,
} EventType;

enum { STEP_NORMAL, STEP_BEGIN, STEP_END };

enum {
    OTHER_OUTSIDE,
    OTHER_BOUNDARY,
    OTHER_GAME_START,
    OTHER_GAME_END,
    OTHER_ROOM_START,
    OTHER_ROOM_END,
    OTHER_ANIMATION_END = 7,
    OTHER_USER = 10,
    OTHER_NETWORKING = 68,
    OTHER_SAVE_LOAD = 72,
};

typedef struct Object Object;

typedef struct Event {
    EventType type;
    int number; // of a collision, the other object's index
    const char *collision_object;
    const Object *owner;
    Function *code;
} Event;

typedef VEC(Event *) EventVec;

struct Object {
    const char *name;
    int index;
    const char *parent_name; // these three are resolved by world_link()
    const char *sprite_name;
    const char *mask_name;
    Object *parent;
    int sprite;
    int mask;
    double depth;
    bool is_visible;
    bool is_solid;
    bool is_persistent;
    EventVec own_events;
    EventVec events[EVENT_TYPE_COUNT]; // inherited ones too
};

// Right and bottom are just outside it.
typedef struct {
    double left;
    double top;
    double right;
    double bottom;
} Box;

typedef struct {
    double width;
    double height;
    double x_origin;
    double y_origin;
    Box box;
    int frame_count;
    double speed;
    bool is_speed_per_second;
} Sprite;

typedef struct {
    const char *name;
    double depth;
} Layer;

// An instance as the room editor placed it.
typedef struct {
    const char *object_name;
    const Object *object;
    int id;
    double x;
    double y;
    double x_scale;
    double y_scale;
    double angle;
    int layer;            // or NO_ASSET
    Function *properties; // these two may be NULL
    Function *code;
} Placement;

typedef struct {
    int index;
    double width;
    double height;
    double speed; // classic
    bool is_persistent;
    Function *code;
    VEC(Placement) placements;
    VEC(int) layers;
    Array *saved; // a persistent room's instances, while the game is elsewhere
} Room;

typedef struct {
    const char *name;
    union {
        Object *object;
        Sprite *sprite;
        Room *room;
    };
} GameAsset;

// The built-in instance variables. Those before VARIABLE_STORED are kept as they are.
typedef enum {
    VARIABLE_X = 1,
    VARIABLE_Y,
    VARIABLE_X_PREVIOUS,
    VARIABLE_Y_PREVIOUS,
    VARIABLE_X_START,
    VARIABLE_Y_START,
    VARIABLE_HSPEED,
    VARIABLE_VSPEED,
    VARIABLE_SPEED,
    VARIABLE_DIRECTION,
    VARIABLE_FRICTION,
    VARIABLE_GRAVITY,
    VARIABLE_GRAVITY_DIRECTION,
    VARIABLE_DEPTH,
    VARIABLE_LAYER,
    VARIABLE_VISIBLE,
    VARIABLE_SOLID,
    VARIABLE_PERSISTENT,
    VARIABLE_SPRITE,
    VARIABLE_MASK,
    VARIABLE_IMAGE_INDEX,
    VARIABLE_IMAGE_SPEED,
    VARIABLE_X_SCALE,
    VARIABLE_Y_SCALE,
    VARIABLE_ANGLE,
    VARIABLE_ALPHA,
    VARIABLE_BLEND,
    VARIABLE_STORED,
} InstanceVariable;

struct Instance {
    Struct *scope;
    const Object *object; // NULL in the one that runs a room's creation code
    int id;
    bool is_dying; // its Destroy event has begun
    bool is_destroyed;
    bool is_deactivated;
    bool was_outside;
    bool was_hovered;
    Array *alarms;
    double reals[VARIABLE_STORED];
};

enum { KEY_COUNT = 256, BUTTON_COUNT = 6, INPUT_COUNT = KEY_COUNT + BUTTON_COUNT };
enum { INPUT_HELD = 1, INPUT_PRESSED = 2, INPUT_RELEASED = 4 };

typedef enum { ACTION_PRESS, ACTION_RELEASE, ACTION_MOVE } ActionKind;

typedef struct {
    int frame;
    ActionKind kind;
    int input; // a key, or KEY_COUNT plus a mouse button
    double x;
    double y;
} Action;

enum { CAMERA_X, CAMERA_Y, CAMERA_WIDTH, CAMERA_HEIGHT, CAMERA_ANGLE, CAMERA_FIELDS };

typedef struct {
    double fields[CAMERA_FIELDS];
} Camera;

// What happens when the current event ends, unless it is a room's index.
enum { STAY = -1, END_GAME = -2, RESTART_GAME = -3 };

typedef struct World {
    VEC(GameAsset) assets[HANDLE_KIND_COUNT];
    VEC(int) room_order;
    VEC(Layer) layers;
    int placed_count;

    Array *instances;  // of the room, oldest first; destroyed ones stay until the frame ends
    Array *by_id;      // from FIRST_INSTANCE_ID; undefined for those that are gone
    Array *doomed;     // destroyed during the current event
    Struct *variables; // built-in globals that are simply stored
    Room *room;        // NULL before the first
    Function *entry;
    int destination;
    int frame;
    double speed; // frames a second
    double seconds;

    VEC(Action) actions; // in the order of their frames
    int next_action;
    uint8_t inputs[INPUT_COUNT];
    double mouse_x;
    double mouse_y;

    VEC(Camera) cameras; // made on first use
    Value draw_state[5];
    int sounds_played;

    struct Network *network; // these two are made on first use
    struct Transfers *transfers;
} World;

// world.c. Before the game starts, this is the first room.
Room *world_room(const Vm *vm);

// assets.c
GameAsset *asset_add(Program *program, HandleKind kind, const char *name);
// NULL if there is none.
const GameAsset *asset_at(const Vm *vm, HandleKind kind, double index);
const GameAsset *argument_asset(const Call *call, int index, HandleKind kind);
Value asset_value(const Vm *vm, HandleKind kind, double index);
Object *object_add(Program *program, const char *name);
void object_add_event(Program *program, Object *object, const BundleEvent *given);
// "Step_0", "Collision_obj_wall". NULL for an unknown type.
const char *event_file_name(Arena *arena, const BundleEvent *event);
bool object_is_a(const Object *object, int64_t ancestor);
Room *room_add(Program *program, const char *name);
// The result is valid until the next is added. Its name becomes a constant, unless it is NULL.
Placement *room_place(Program *program, Room *room, const char *object, const char *name);
int room_add_layer(Vm *vm, Room *room, const char *name, double depth);

// instance.c
// An id of 0 takes the next. No event runs.
Instance *instance_create(Vm *vm, const Object *object, int id, double x, double y);
void instance_become(Instance *instance, const Object *object);
void instance_set_motion(Instance *instance, double hspeed, double vspeed);
void instance_set_heading(Instance *instance, double direction, double speed);
void instance_add_motion(Instance *instance, double direction, double speed);
const Sprite *instance_sprite(const Vm *vm, const Instance *instance);
// False if it has no mask; the box is then the point where it is.
bool instance_box(const Vm *vm, const Instance *instance, Box *box);
// Whether it is active and is, or inherits from, what the number stands for.
bool instance_matches(const Instance *instance, int64_t number);
Value instance_value(const Vm *vm, const Instance *instance); // its id, or `noone` for NULL

static inline Instance *instance_at(const Array *scopes, int index)
{
    return scopes->items[index].structure->instance;
}

// instance_functions.c
Instance *calling_instance(const Call *call);
// An object's index, an id or `all`; `self` and `other` are resolved.
int64_t argument_target(const Call *call, int index);
void instance_destroy(Vm *vm, Instance *instance, bool runs_event);

// events.c
const Event *event_find(const Object *object, EventType type, int number);
// `event` may be NULL, and `other` too, for the instance itself.
void event_run(Vm *vm, const Event *event, Instance *instance, Struct *other);
void event_fire(Vm *vm, Instance *instance, EventType type, int number);
// Variable definitions, the ancestors' first.
void event_pre_create(Vm *vm, Instance *instance, const Object *object);
// For every active instance. In a frame, it stops once the game is to leave the room.
void event_broadcast(Vm *vm, EventType type, int number);
typedef struct {
    const char *key;
    Value value; // unset to leave the key out
} AsyncEntry;

// An asynchronous event for every active instance, with the entries in `async_load`.
void event_announce(Vm *vm, int number, const AsyncEntry *entries, int count);
// Call when no GML is running: takes away the instances that were destroyed.
void event_finish(Vm *vm);
const Event *event_current(const Vm *vm); // NULL outside any
Value builtin_event_inherited(const Call *call);
Value builtin_event_perform(const Call *call);
Value builtin_event_perform_object(const Call *call);
Value builtin_event_user(const Call *call);

// rooms.c. A layer of this room, given by its name or id; NO_ASSET if there is none.
int argument_layer(const Call *call, int index);

// frame.c
void frame_play(Vm *vm);

// network_events.c. While a socket is open, this first waits until the frame is due in real time.
void network_advance(Vm *vm);

// network.c
void network_close_all(Vm *vm);

// transfers.c. Announces the asynchronous saves and loads that were made since the last frame.
void transfers_advance(Vm *vm);

// collisions.c
bool boxes_overlap(Box first, Box second);
bool instances_collide(const Vm *vm, const Instance *first, const Instance *second);

// input.c
void input_parse(Vm *vm, const char *script);
void input_advance(Vm *vm);
// `state` is one of INPUT_*. Key 0 is "no key" and key 1 "any key"; buttons 0 and -1 likewise.
bool input_key_is(const World *world, int key, int state);
bool input_button_is(const World *world, int button, int state);

// recording.c
void recording_add(Vm *vm, const char *name, const Value *arguments, int count);
void recording_draw_self(Vm *vm, const Instance *instance);

#endif
