// What the program's strings suggest about the names that it computes.
#include "frontend/walk.h"
#include "lowering/constructs.h"

#include <string.h>

typedef struct {
    Walker walker;
    Arena *arena;
    Map strings;
} StringFinder;

static void find_string(Walker *walker, Expr *expr)
{
    StringFinder *finder = (StringFinder *)walker;
    if (expr->kind == EXPR_STR)
        map_put(finder->arena, &finder->strings,
                text_copy(finder->arena, expr->text.bytes, expr->text.length), expr);
    walk_expr_children(walker, expr);
}

Map library_strings(Lowerer *lw)
{
    StringFinder finder = {{find_string, walk_stmt_children}, .arena = lw->arena};
    VEC_EACH (i, lw->program->modules.entries) {
        const Module *module = lw->program->modules.entries.items[i].value;
        if (module->kind == MODULE_LIBRARY)
            walk_body(&finder.walker, module->body);
    }
    return finder.strings;
}

Map collect_words(Lowerer *lw)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz_0123456789";
    Map words = library_strings(lw);
    VEC_EACH (i, lw->program->strings.entries) {
        const char *at = lw->program->strings.entries.items[i].key;
        while (*(at += strcspn(at, letters))) {
            size_t length = strspn(at, letters);
            map_put(lw->arena, &words, text_copy(lw->arena, at, length), lw);
            at += length;
        }
    }
    return words;
}

// `__radd__` may also be made of "radd" or of "add".
bool is_among_words(Lowerer *lw, const Map *words, const char *name)
{
    if (map_get(words, name) || !name_is_special(name))
        return map_get(words, name) != NULL;
    const char *middle = text_copy(lw->arena, name + 2, strlen(name) - 4);
    return map_get(words, middle) ||
           (*middle && strchr("ri", *middle) && map_get(words, middle + 1));
}
