#include "ranges/ranges.h"

#include "ranges/analysis.h"

void ranges_simplify(Arena *arena, IrProgram *program)
{
    Analysis analysis = {.arena = arena_create(), .output = arena, .program = program};
    survey_program(&analysis);
    find_families(&analysis);
    VEC_EACH (i, analysis.procedures)
        queue_procedure(&analysis, analysis.procedures.items[i]);
    VEC_EACH (i, analysis.queue) {
        analysis.current = analysis.queue.items[i];
        analysis.current->is_queued = false;
        analysis.visit++;
        walk_procedure(&analysis, false);
        analysis.current->was_visited = true;
    }
    VEC_EACH (i, analysis.procedures) {
        analysis.current = analysis.procedures.items[i];
        walk_procedure(&analysis, true);
    }
    arena_destroy(analysis.arena);
}
