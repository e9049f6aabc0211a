// `frozen=True`: by slots and properties where those will do, since `__setattr__` makes a class
// dynamic.
#include "expansion/dataclasses.h"

static bool declares_field(const Outline *outline, const char *name, bool with_value)
{
    VEC_EACH (i, outline->mro) {
        StmtVec body = outline->mro.items[i]->def->body;
        VEC_EACH (j, body) {
            const Stmt *stmt = body.items[j];
            if (stmt->kind == STMT_ANN_ASSIGN && (stmt->ann_assign.value || !with_value) &&
                (!name || expr_is_name(stmt->ann_assign.target, name)) &&
                !text_equal(expr_last_name(stmt->ann_assign.annotation->kind == EXPR_SUBSCRIPT
                                               ? stmt->ann_assign.annotation->subscript.value
                                               : stmt->ann_assign.annotation),
                            "ClassVar"))
                return true;
        }
    }
    return false;
}

// Slots keep other attributes out, but leave no room for class attributes of the fields' names.
static bool can_freeze_by_slots(const Outline *outline)
{
    if (outline->traits & (TRAIT_FOREIGN_BASE | TRAIT_ENGINE_BASE | TRAIT_LIBRARY_ABC) ||
        outline_defines(outline, "__slots__") ||
        (outline_escapes(outline) && declares_field(outline, NULL, true)))
        return false;
    for (int i = 1; outline->dataclass && i < outline->mro.count; i++) {
        if (!outline->mro.items[i]->dataclass)
            return false;
    }
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        if (use->kind == USE_STORE || (use->kind == USE_ATTRIBUTE &&
                                       declares_field(outline, use->parent->attribute.name, false)))
            return false;
    }
    VEC_EACH (i, outline->names->bindings.entries) {
        const MapEntry *entry = &outline->names->bindings.entries.items[i];
        const Binding *binding = entry->value;
        if (binding->origins.count && VEC_LAST(binding->origins).stmt->kind != STMT_ANN_ASSIGN &&
            declares_field(outline, entry->key, false))
            return false;
    }
    return true;
}

// One choice for the whole program keeps related classes alike.
void dataclasses_choose_freezing(Expansion *expansion)
{
    expansion->freezes_by_hook =
        survey_found_any(&expansion->mentions, "builtins.vars builtins.dir builtins.setattr "
                                               "builtins.delattr functools.cached_property "
                                               "dataclasses.FrozenInstanceError") ||
        survey_found_any(&expansion->read_attributes, "__dict__ __setattr__ __delattr__ __slots__");
    VEC_EACH (i, expansion->outlines) {
        const Outline *outline = expansion->outlines.items[i];
        if ((outline->traits & TRAIT_FROZEN) && !can_freeze_by_slots(outline))
            expansion->freezes_by_hook = true;
    }
}

void dataclass_add_freezing(Snippet *snippet)
{
    Arena *arena = snippet->expansion->arena;
    RecordFields fields = dataclass_select(snippet, FIELDS_STORED);
    for (int i = 0; !snippet->expansion->freezes_by_hook && i < fields.count; i++) {
        const char *name = fields.items[i].name;
        record_guard(snippet, name,
                     text_format(arena, "_py_dataclasses._refuse_change('assign to', '%s')", name),
                     text_format(arena, "_py_dataclasses._refuse_change('delete', '%s')", name));
    }
    for (int deletes = 0; deletes < 2; deletes++) {
        const char *method = deletes ? "__delattr__" : "__setattr__";
        const char *arguments = deletes ? "name" : "name, value";
        if (outline_defines(snippet->outline, method))
            dataclass_refuse_class(
                snippet, text_format(arena, "a frozen dataclass cannot define `%s`", method),
                "remove the method, or `frozen=True`");
        if (!snippet->expansion->freezes_by_hook ||
            !snippet_method(snippet, method, text_format(arena, "self, %s", arguments)))
            continue;
        snippet_line(snippet, "    if $type(self) is __class__ or name in (%s):",
                     record_list(snippet, fields, "'", "'"));
        snippet_line(snippet, "        _py_dataclasses._refuse_change('%s', name)",
                     deletes ? "delete" : "assign to");
        snippet_line(snippet, "    $super(__class__, self).%s(%s)", method, arguments);
    }
}
