#include "ranges/ranges.h"

#include "ranges/analysis.h"

void ranges_simplify(Arena *arena, IrProgram *program)
{
    Analysis analysis = {arena_create(), arena_create(), .program = program};
    survey_program(&analysis);
    heaps_decide(arena, &analysis);
    VEC_EACH (i, analysis.procedures)
        queue_procedure(&analysis, analysis.procedures.items[i]);
    VEC_EACH (i, analysis.queue) {
        if (analysis.queue.items[i]->is_queued)
            visit_procedure(&analysis, analysis.queue.items[i]);
    }
    walks_finish(&analysis);
    VEC_EACH (i, analysis.procedures)
        rewrite_procedure(arena, program->target, analysis.procedures.items[i]);
    upkeep_drop_needless(arena, &analysis);
    arena_destroy(analysis.scratch);
    arena_destroy(analysis.arena);
}
