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
        if (analysis.queue.items[i]->is_queued)
            visit_procedure(&analysis, analysis.queue.items[i]);
    }
    VEC_EACH (i, analysis.procedures) {
        analysis.current = analysis.procedures.items[i];
        walk_procedure(&analysis, true);
    }
    arena_destroy(analysis.arena);
}
