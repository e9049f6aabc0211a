// The emitter's view of the whole program: the state that its passes share.
//
// Each function is compiled alone, in scratch memory, to text in which marks stand for what is
// not known yet. The marks are resolved once every function is there.
#ifndef PYGML_EMITTER_PROGRAM_H
#define PYGML_EMITTER_PROGRAM_H

#include "base/pair_map.h"
#include "emitter/emitter.h"
#include "emitter/tree/template.h"
#include "emitter/vocabulary.h"

#define INIT_NAME "py_init"

// Like Effect, but it tells apart what only raises. Each includes those before.
typedef enum {
    IMPACT_NONE,
    IMPACT_READS,
    IMPACT_FAILS, // may raise or end the game; changes nothing if it returns
    IMPACT_WRITES,
} Impact;

typedef enum {
    MARK_NAME,       // the name of the routine whose id is the number
    MARK_FRAME_SIZE, // the size of that generator's frame
    MARK_LINE,       // the code from here on comes from that Python line, or InlinedLine
    MARK_ENTRY,      // a line that calls py_init, if there is one; the number is its indentation
    MARK_RETURN,     // a line that returns None, if the result is ever used
    MARK_START_UP,   // the opening lines of py_init
} MarkKind;

typedef struct {
    MarkKind kind;
    int number;
    uint32_t offset; // in the text
} Mark;

typedef VEC(Mark) MarkVec;

typedef struct {
    Str text;
    MarkVec marks;
} Draft;

// Where each function is printed, before it is copied to its draft.
typedef struct {
    Buffer text;
    MarkVec marks;
} Sheet;

typedef struct Routine Routine;
typedef VEC(Routine *) RoutineVec;
typedef VEC(IrGlobal *) GlobalVec;
typedef VEC(const Template *) TemplateVec;

typedef struct {
    Routine *routine;
    bool is_in_try;
    bool is_doomed;      // made on a path that can only end by raising
    bool precedes_raise; // in a block that ends by raising, if nothing leaves it sooner
    bool is_in_loop;
} Edge;

// Classic: a value that is new, and that nothing else refers to. It needs
// freeing.
typedef enum {
    FRESH_NOT,
    FRESH_LIST,
    FRESH_PARTS, // a record whose first fields are lists or tables of its own: a dict or a set
} Fresh;

typedef struct Pattern Pattern;

// A function that the program reaches.
struct Routine {
    IrFunction *function; // NULL for the emitter's `indirect`
    int id;
    int call_count; // of the calls of it, several of which may share an edge
    VEC(Edge) callees;
    VEC(Edge) callers;
    Edge latest_call; // of it, while the graph is built
    Impact impact;
    bool can_throw;
    bool has_try;
    bool runs_under_try;
    bool is_referenced;
    bool is_in_cycle;
    bool counts_depth;
    bool is_event;
    bool is_hot;      // a loop or a step event calls it, directly or not
    Pattern *pattern; // to inline, or NULL
    // Found when it is compiled. Until then, zero says the least.
    uint64_t untouched;           // an Access
    unsigned borrowed_parameters; // a bit for each that it does not keep
    unsigned bare_parameters;     // and for each list of which it takes only the ds index
    Fresh fresh_result;
    bool returns_bare_list;   // only the ds index of that list, for the caller to wrap
    bool has_compiled_caller; // another, so that it is too late to change its parameters
    bool calls_itself;        // and so can take bare only the lists that those calls pass bare

    int order, lowest; // for finding cycles
    bool is_on_stack;

    Name *wished_name;
    const char *name;
    bool is_left_out;
    bool is_compiled;
    bool is_put_off; // only its pattern was made, as it should be inlined everywhere
    bool is_linked;
    bool needs_start_up;
    bool gives_result; // to a call of ours
    NameVec parameters;
    const char *title; // program_title()'s
    Draft body;
    GlobalVec globals;     // those that the body names
    TemplateVec templates; // likewise, if they may name the kernel
    int frame_size;
    Routine *twin; // a routine with the same code that is written instead, or NULL
};

typedef struct Kernel Kernel;

// What a temporary holds, which shows in its name.
typedef enum {
    ROLE_ANY,
    ROLE_COUNTER,
    ROLE_HANDLE,
    ROLE_SIZE,
    ROLE_TUPLE,
    ROLE_LIST,
    ROLE_ARGUMENT,
    ROLE_COUNT
} Role;

struct Emitter {
    Arena *arena;   // freed once the bundle is made
    Arena *scratch; // the unit's
    Arena *result;  // the caller's
    Diagnostics *diagnostics;
    const IrProgram *program;
    Target target;
    Map templates;        // by their text
    PairMap templates_at; // by its address
    RoutineVec routines;  // by id
    Routine *indirect;    // stands for a call to any function whose reference is taken
    GlobalVec globals;    // that the routines mention
    bool counts_depth;
    Vocabulary vocabulary;
    VEC(Name *) temporaries[ROLE_COUNT]; // `_t1`, `_t2`... as far as they have been needed
    int named_unit_count;
    Sheet sheet;
    Kernel *kernel;
    GlobalVec used_globals;
    RoutineVec linked; // callees first
    VEC(InlinedLine) inlined_lines;
    bool has_module_code;
    Map defined_first; // the globals that py_init assigns before anything can read them
    bool has_start_up;
    Draft start_up; // the opening lines of py_init
};

// The text has to outlast the emitter.
const Template *program_template(Emitter *emitter, const char *text);

// `Class.method`, for one of the user's functions. It lasts as long as the bundle.
const char *program_title(const Emitter *emitter, const IrFunction *function);

const InlinedLine *program_inlined_line(const Emitter *emitter, int line);

// Whether a traceback shows the same for both lines.
bool program_same_line(const Emitter *emitter, int a, int b);

// The routine that is written for this one.
static inline Routine *program_survivor(Routine *routine)
{
    while (routine->twin)
        routine = routine->twin;
    return routine;
}

static inline Routine *program_routine(const IrFunction *function)
{
    return function->emitter_data;
}

static inline Impact impact_of_effect(Effect effect)
{
    if (effect >= EFFECT_WRITES)
        return IMPACT_WRITES;
    return effect == EFFECT_READS ? IMPACT_READS : IMPACT_NONE;
}

static inline Impact impact_max(Impact a, Impact b)
{
    return a > b ? a : b;
}

#endif
