// `__all__`, which has to be read at compile time since it decides what `import *` binds.
#include "expansion/model.h"

typedef struct {
    Walker walker;
    Arena *arena;
    NameVec *names;
    bool is_known;
} Reader;

static void add_names(Reader *reader, const Expr *expr, bool is_item)
{
    if (is_item && expr->kind == EXPR_STR) {
        VEC_PUSH(reader->arena, *reader->names,
                 text_copy(reader->arena, expr->text.bytes, expr->text.length));
    } else if (!is_item && (expr->kind == EXPR_LIST || expr->kind == EXPR_TUPLE)) {
        VEC_EACH (i, expr->items)
            add_names(reader, expr->items.items[i], true);
    } else if (!is_item && expr->kind == EXPR_BINARY && expr->binary.op == OP_ADD) {
        add_names(reader, expr->binary.left, false);
        add_names(reader, expr->binary.right, false);
    } else {
        reader->is_known = false;
    }
}

static bool calls_method(const Stmt *stmt, const char *name)
{
    const Expr *call = stmt->kind == STMT_EXPR ? stmt->value : NULL;
    return call && call->kind == EXPR_CALL && call->call.args.count == 1 &&
           call->call.callee->kind == EXPR_ATTRIBUTE && text_equal(expr_last_name(call), name) &&
           expr_is_name(call->call.callee->attribute.value, "__all__");
}

static bool assigns_list(const Stmt *stmt)
{
    return stmt_assigned_value(stmt) &&
           expr_is_name(stmt->kind == STMT_ASSIGN ? stmt->assign.targets.items[0]
                                                  : stmt->ann_assign.target,
                        "__all__");
}

// Any other mention may change the list.
static void find_mention(Walker *walker, Expr *expr)
{
    ((Reader *)walker)->is_known &= !expr_is_name(expr, "__all__");
    walk_expr_children(walker, expr);
}

bool exports_read(Arena *arena, StmtVec body, NameVec *names)
{
    Reader reader = {{find_mention, walk_stmt_children}, arena, names, true};
    VEC_EACH (i, body) {
        Stmt *stmt = body.items[i];
        if (assigns_list(stmt)) {
            names->count = 0;
            add_names(&reader, stmt_assigned_value(stmt), false);
        } else if (stmt->kind == STMT_AUG_ASSIGN &&
                   expr_is_name(stmt->aug_assign.target, "__all__")) {
            add_names(&reader, stmt->aug_assign.value, false);
        } else if (calls_method(stmt, "extend") || calls_method(stmt, "append")) {
            add_names(&reader, stmt->value->call.args.items[0], calls_method(stmt, "append"));
        } else {
            walk_stmt_children(&reader.walker, stmt);
        }
    }
    return reader.is_known;
}

bool unit_exports(Expansion *expansion, const Unit *unit, const char *name)
{
    if (!map_get(&unit->names->bindings, "__all__"))
        return name[0] != '_';
    NameVec names = {0};
    exports_read(expansion->arena, unit->parsed.tree->body, &names);
    VEC_EACH (i, names) {
        if (text_equal(names.items[i], name))
            return true;
    }
    return false;
}

void exports_check(Expansion *expansion, Unit *unit)
{
    VEC_EACH (i, unit->names->star_imports) {
        const Stmt *stmt = unit->names->star_imports.items[i];
        const Unit *source = referent_of_import_source(expansion, unit, stmt).unit;
        if (source && !exports_read(expansion->arena, source->parsed.tree->body, &(NameVec){0}))
            diagnostics_report(expansion->diagnostics, "E0223", stmt->span,
                               "the `__all__` of `%s` is not known at compile time",
                               source->parsed.name)
                ->help = "write it as a list of strings, or import the names one by one";
    }
}
