// Drops the imports that no running code needs any more. Merely loading a module of the library
// takes time, and makes inference allow for the special methods of its classes.
#include "expansion/model.h"

#define ERASABLE_MODULES "abc collections collections.abc dataclasses enum functools typing"

typedef struct {
    Walker walker;
    Expansion *expansion;
    Map words; // that running code may use for an imported name, in any module
} Pruner;

static void note_word(Pruner *pruner, const char *word)
{
    map_put(pruner->expansion->arena, &pruner->words, word, pruner);
}

static bool is_erasable(const Pruner *pruner, const char *module)
{
    return word_is_among(module, ERASABLE_MODULES) &&
           !map_get(&pruner->expansion->units_by_name, module);
}

static bool is_erasable_source(const Pruner *pruner, const Stmt *stmt)
{
    return stmt->kind == STMT_IMPORT_FROM && !stmt->import.level &&
           is_erasable(pruner, stmt->import.module);
}

static void note_expr(Walker *walker, Expr *expr)
{
    Pruner *pruner = (Pruner *)walker;
    if (expr->kind == EXPR_NAME || expr->kind == EXPR_ATTRIBUTE)
        note_word(pruner, expr_last_name(expr));
    else if (expr->kind == EXPR_STR)
        note_word(pruner, text_copy(pruner->expansion->arena, expr->text.bytes, expr->text.length));
    walk_expr_children(walker, expr);
}

static void note_stmt(Walker *walker, Stmt *stmt)
{
    Pruner *pruner = (Pruner *)walker;
    if (stmt->kind == STMT_IMPORT_FROM && !is_erasable_source(pruner, stmt)) {
        VEC_EACH (i, stmt->import.aliases)
            note_word(pruner, stmt->import.aliases.items[i].name);
    }
    walk_stmt_children(walker, stmt);
}

// A name that the library lacks stays, to be reported.
static bool is_needed(const Pruner *pruner, const Stmt *stmt, const Alias *alias)
{
    if (map_get(&pruner->words, alias_bound_name(pruner->expansion->arena, alias)))
        return true;
    if (stmt->kind == STMT_IMPORT)
        return !is_erasable(pruner, alias->name);
    return !is_erasable_source(pruner, stmt) ||
           !library_exports(pruner->expansion, stmt->import.module, alias->name);
}

static void prune_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind != STMT_IMPORT && stmt->kind != STMT_IMPORT_FROM) {
        walk_stmt_children(walker, stmt);
        return;
    }
    int kept = 0;
    VEC_EACH (i, stmt->import.aliases) {
        if (is_needed((Pruner *)walker, stmt, &stmt->import.aliases.items[i]))
            stmt->import.aliases.items[kept++] = stmt->import.aliases.items[i];
    }
    stmt->import.aliases.count = kept;
    stmt->kind = kept ? stmt->kind : STMT_PASS;
}

void imports_drop_unused(Expansion *expansion)
{
    Pruner pruner = {{note_expr, note_stmt}, expansion, .words = {{0}}};
    VEC_EACH (i, expansion->units)
        walk_body(&pruner.walker, expansion->units.items[i]->parsed.tree->body);
    pruner.walker = (Walker){ignore_expr, prune_stmt};
    VEC_EACH (i, expansion->units)
        walk_body(&pruner.walker, expansion->units.items[i]->parsed.tree->body);
}
