// A statement that is being rewritten, and the ways to put a plain form in its place. Private to
// this folder.
#ifndef PYGML_RANGES_SITE_H
#define PYGML_RANGES_SITE_H

#include "ranges/analysis.h"

typedef struct {
    Arena *arena;
    const Procedure *procedure;
    const Finding *finding;
    const IrStmt *stmt;
    IrExprVec args;
    IrExpr *doubt; // true if the call is needed after all
    bool is_classic;
} Site;

static inline Range range_at(const Site *site, int index)
{
    return site->finding->operands[index];
}

static inline bool runs_often(const Site *site)
{
    return site->finding->is_in_loop || site->procedure->runs_often;
}

static inline IrExpr *apply(const Site *site, const char *text, Effect effect, IrExprVec args)
{
    return ir_template(site->arena, text, effect, args);
}

static inline IrExpr *against(const Site *site, IrExpr *value, const char *op, double number)
{
    return ir_binary(site->arena, value, op, ir_number(site->arena, number));
}

static inline void add_doubt(Site *site, IrExpr *condition)
{
    site->doubt = ir_or(site->arena, site->doubt, condition);
}

// The plain form needs an argument from `low` up to, but not including, `end`.
static inline void require_within(Site *site, int index, double low, double end)
{
    if (range_at(site, index).low < low)
        add_doubt(site, against(site, site->args.items[index], "<", low));
    if (range_at(site, index).high >= end && isfinite(end))
        add_doubt(site, against(site, site->args.items[index], ">=", end));
}

static inline IrStmt *new_stmt(const Site *site, IrStmtKind kind, IrExpr *value)
{
    IrStmt *stmt = ARENA_NEW(site->arena, IrStmt);
    *stmt = (IrStmt){.kind = kind, .line = site->stmt->line, .value = value};
    stmt->target = kind == IR_ASSIGN ? site->stmt->target : NULL;
    return stmt;
}

static inline IrStmt *new_call_if(const Site *site, IrExpr *condition, IrStmtKind kind)
{
    IrStmt *choice = new_stmt(site, IR_IF, condition);
    VEC_PUSH(site->arena, choice->body, new_stmt(site, kind, site->stmt->value));
    return choice;
}

static inline IrStmt *unless_in_doubt(const Site *site, IrStmtKind kind, IrExpr *plain)
{
    if (ir_is_bool(site->doubt, false))
        return new_stmt(site, kind, plain);
    if (!runs_often(site))
        return NULL;
    IrStmt *choice = new_call_if(site, site->doubt, kind);
    VEC_PUSH(site->arena, choice->otherwise, new_stmt(site, kind, plain));
    return choice;
}

// Takes the plain form first, and makes the call only if its result is suspect.
static inline IrStmt *with_repair(const Site *site, IrExpr *plain, IrExpr *is_suspect)
{
    if (!runs_often(site) || !ir_is_bool(site->doubt, false))
        return NULL;
    IrStmt *both = new_stmt(site, IR_BLOCK, NULL);
    VEC_PUSH(site->arena, both->body, new_stmt(site, IR_ASSIGN, plain));
    VEC_PUSH(site->arena, both->body, new_call_if(site, is_suspect, IR_ASSIGN));
    return both;
}

static inline IrStmt *plain_unless_in_doubt(const Site *site, const char *text)
{
    return unless_in_doubt(site, IR_ASSIGN, apply(site, text, EFFECT_NONE, site->args));
}

// Each gives NULL to leave the statement as it is.
IrStmt *rewrite_on_numbers(Site *site, Operation operation);
IrStmt *rewrite_on_text(Site *site, Operation operation);

#endif
