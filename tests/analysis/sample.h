// An empty program, for the tests of analysis.
#ifndef PYGML_TESTS_SAMPLE_H
#define PYGML_TESTS_SAMPLE_H

#include "analysis/program.h"

static inline Program *sample_program(Arena *arena)
{
    Program *program = ARENA_NEW(arena, Program);
    program->arena = program->inference = arena;
    program->diagnostics = ARENA_NEW(arena, Diagnostics);
    program->diagnostics->arena = arena;
    program->memory = ARENA_NEW(arena, Memory);
    *program->memory = (Memory){.arena = arena, .parses = {arena}};
    program_start(program);
    return program;
}

#endif
