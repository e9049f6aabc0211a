// Copies of a function whose fragments differed may still come out as the same text. Callees come
// first here, so callers that differed only in which copy they call merge too.
#include "base/hash.h"
#include "emitter/write/output.h"

typedef struct {
    Routine *routine; // or NULL
    uint64_t hash;
} Seen;

typedef struct {
    const Emitter *emitter;
    int *classes; // by a routine's id: the id of the first that is the same
    Seen *seen;
    size_t mask; // of an index into that table
} Merger;

// The file that a traceback gives for it, or NULL.
static const Source *traced_source(const Routine *routine)
{
    return routine->function->python_name ? routine->function->origin.source : NULL;
}

// An entry may be the twin of a function that is none.
static MarkVec telling_marks(const Routine *routine)
{
    MarkVec marks = routine->body.marks;
    if (marks.count && marks.items[0].kind == MARK_ENTRY)
        return (MarkVec){marks.items + 1, marks.count - 1, 0};
    return marks;
}

// Twins agree on it.
static int meaning_of(const Merger *merger, const Routine *routine, Mark mark)
{
    if (mark.kind == MARK_NAME)
        return mark.number == routine->id ? 0 : merger->classes[mark.number];
    if (mark.kind == MARK_FRAME_SIZE)
        return merger->emitter->routines.items[mark.number]->frame_size;
    return mark.number < 0 ? -program_inlined_line(merger->emitter, mark.number)->line
                           : mark.number;
}

static bool have_same_marks(const Merger *merger, const Routine *a, const Routine *b)
{
    MarkVec first = telling_marks(a);
    MarkVec second = telling_marks(b);
    for (int i = 0; i < first.count && i < second.count; i++) {
        Mark one = first.items[i];
        Mark other = second.items[i];
        if (one.kind != other.kind || one.offset != other.offset)
            return false;
        if (one.kind == MARK_LINE ? !program_same_line(merger->emitter, one.number, other.number)
                                  : meaning_of(merger, a, one) != meaning_of(merger, b, other))
            return false;
    }
    return first.count == second.count;
}

// In everything that decides how they behave and how a traceback shows them.
static bool are_same(const Merger *merger, const Routine *a, const Routine *b)
{
    if (traced_source(a) != traced_source(b) || a->parameters.count != b->parameters.count)
        return false;
    if (traced_source(a) && !text_equal(a->function->python_name, b->function->python_name))
        return false;
    VEC_EACH (i, a->parameters) {
        if (!text_equal(a->parameters.items[i], b->parameters.items[i]))
            return false;
    }
    return str_equal(a->body.text, b->body.text) && have_same_marks(merger, a, b);
}

static uint64_t hash_of(const Merger *merger, const Routine *routine)
{
    // Few copies of one of the user's functions differ and yet have the same length.
    const Source *source = traced_source(routine);
    Str telling = source ? str_from(routine->function->python_name) : routine->body.text;
    uint64_t hash = hash_text((uintptr_t)source + routine->body.text.length, telling);
    VEC_EACH (i, routine->parameters)
        hash = hash_text(hash, str_from(routine->parameters.items[i]));
    MarkVec marks = telling_marks(routine);
    VEC_EACH (i, marks)
        hash = hash_word(hash, (uint64_t)meaning_of(merger, routine, marks.items[i]));
    return hash;
}

// The first routine like that one, which may be itself.
static Routine *first_like(const Merger *merger, Routine *routine)
{
    uint64_t hash = hash_of(merger, routine);
    for (size_t at = (size_t)hash;; at++) {
        Seen *seen = &merger->seen[at & merger->mask];
        if (!seen->routine)
            *seen = (Seen){routine, hash};
        else if (seen->hash != hash || !are_same(merger, seen->routine, routine))
            continue;
        return seen->routine;
    }
}

static void merge(const Merger *merger, Routine *earlier, Routine *routine)
{
    // The one that stays has the name that GML knows, and starts the program if either does.
    bool is_entry = routine->function->is_entry;
    bool stays = routine->name || (is_entry && !earlier->function->is_entry);
    bool earlier_stays = earlier->name || (earlier->function->is_entry && !is_entry);
    if (stays && earlier_stays)
        return;
    merger->classes[routine->id] = merger->classes[earlier->id];
    earlier->gives_result = routine->gives_result =
        earlier->gives_result || routine->gives_result || earlier->is_referenced ||
        routine->is_referenced;
    if (stays)
        earlier->twin = routine;
    else
        routine->twin = earlier;
}

void merge_twins(Emitter *emitter)
{
    size_t size = 2;
    while (size < 2 * (size_t)emitter->linked.count)
        size *= 2;
    Merger merger = {emitter, ARENA_ARRAY(emitter->scratch, int, emitter->routines.count),
                     ARENA_ARRAY(emitter->scratch, Seen, size), size - 1};
    VEC_EACH (i, emitter->routines)
        merger.classes[i] = i;
    VEC_EACH (i, emitter->linked) {
        Routine *routine = emitter->linked.items[i];
        const IrFunction *function = routine->function;
        if (routine->is_event || function->is_constructor || function == emitter->program->init)
            continue;
        Routine *first = first_like(&merger, routine);
        if (first != routine)
            merge(&merger, program_survivor(first), routine);
    }
}
