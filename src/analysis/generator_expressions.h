// A generator expression is a loop where it is consumed at once, and else a generator function.
#ifndef PYGML_GENERATOR_EXPRESSIONS_H
#define PYGML_GENERATOR_EXPRESSIONS_H

#include "analysis/program.h"

// Whether the call runs its first argument at once, so that nothing can tell it from a loop.
bool call_consumes_generator(const Scope *scope, const Expr *call);

// (f(x) for x in xs if x)  becomes a call of:  def <genexpr>(source):
//                                                  for x in source:
//                                                      if x:
//                                                          yield f(x)
void generator_expression_rewrite(Arena *arena, Expr *expr);

// Whether it names StopIteration, or steps an iterator in a way that raises one at the end.
bool body_may_raise_stop(StmtVec body);

#endif
