// Drops the imports that no running code needs any more. Merely loading a module of the library
// takes time, and makes inference allow for the special methods of its classes.
#include "expansion/model.h"

#define ERASABLE_MODULES "abc collections collections.abc dataclasses enum functools typing"

typedef struct {
    Walker walker;
    Expansion *expansion;
    StmtVec imports;
    Map unused;     // the names that could go, to NULL once any module's running code has that word
    int used_count; // of those
    Buffer word;
} Pruner;

static void note_word(Pruner *pruner, const char *word)
{
    if (!map_get(&pruner->unused, word))
        return;
    map_put(pruner->expansion->scratch, &pruner->unused, word, NULL);
    pruner->used_count++;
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
    if (expr->kind == EXPR_STR) {
        pruner->word.length = 0;
        buffer_add_bytes(&pruner->word, expr->text.bytes, expr->text.length);
        note_word(pruner, pruner->word.bytes);
    }
    walk_expr_children(walker, expr);
}

static void note_stmt(Walker *walker, Stmt *stmt)
{
    Pruner *pruner = (Pruner *)walker;
    if (pruner->used_count == pruner->unused.entries.count)
        return;
    if (stmt->kind == STMT_IMPORT_FROM && !is_erasable_source(pruner, stmt)) {
        VEC_EACH (i, stmt->import.aliases)
            note_word(pruner, stmt->import.aliases.items[i].name);
    }
    walk_stmt_children(walker, stmt);
}

// A name that the library lacks stays, to be reported.
static bool could_go(const Pruner *pruner, const Stmt *stmt, const Alias *alias)
{
    if (stmt->kind == STMT_IMPORT)
        return is_erasable(pruner, alias->name);
    return is_erasable_source(pruner, stmt) &&
           library_exports(pruner->expansion, stmt->import.module, alias->name);
}

static void find_imports(Walker *walker, Stmt *stmt)
{
    Pruner *pruner = (Pruner *)walker;
    Arena *arena = pruner->expansion->scratch;
    if (stmt->kind != STMT_IMPORT && stmt->kind != STMT_IMPORT_FROM) {
        if (!stmt->lacks_import)
            walk_stmt_children(walker, stmt);
        return;
    }
    VEC_PUSH(arena, pruner->imports, stmt);
    VEC_EACH (i, stmt->import.aliases) {
        const Alias *alias = &stmt->import.aliases.items[i];
        if (could_go(pruner, stmt, alias))
            map_put(arena, &pruner->unused, alias_bound_name(arena, alias), stmt);
    }
}

static void prune(const Pruner *pruner, Stmt *stmt)
{
    int kept = 0;
    VEC_EACH (i, stmt->import.aliases) {
        Alias alias = stmt->import.aliases.items[i];
        if (!map_get(&pruner->unused, alias_bound_name(pruner->expansion->scratch, &alias)) ||
            !could_go(pruner, stmt, &alias))
            stmt->import.aliases.items[kept++] = alias;
    }
    stmt->import.aliases.count = kept;
    stmt->kind = kept ? stmt->kind : STMT_PASS;
}

static void walk_units(Pruner *pruner, Walker walker)
{
    pruner->walker = walker;
    VEC_EACH (i, pruner->expansion->units)
        walk_body(&pruner->walker, pruner->expansion->units.items[i]->parsed.tree->body);
}

void imports_drop_unused(Expansion *expansion)
{
    Pruner pruner = {.expansion = expansion, .word.arena = expansion->scratch};
    walk_units(&pruner, (Walker){walk_ignore_expr, find_imports});
    walk_units(&pruner, (Walker){note_expr, note_stmt});
    VEC_EACH (i, pruner.imports)
        prune(&pruner, pruner.imports.items[i]);
}
