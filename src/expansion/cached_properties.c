// A @cached_property becomes a property over a hidden field, so that its class stays static.
// functools.py takes over if the program could tell the difference.
#include "analysis/guesses.h"
#include "expansion/model.h"

#define CACHED_PROPERTY "functools.cached_property"

static bool could_tell(const Expansion *expansion)
{
    return survey_found_any(&expansion->read_attributes, "__doc__ __qualname__ attrname func") ||
           survey_found_any(
               &expansion->bound_names,
               "__getattr__ __getattribute__ __setattr__ __delattr__ __getstate__ __setstate__");
}

static bool has_plain_instances(const Outline *outline, const char *name, const Outline *owner)
{
    if ((outline->traits & ~(unsigned)(TRAIT_GENERIC | TRAIT_ABC)) || outline_escapes(outline) ||
        (outline->dataclass && outline->dataclass->kind == EXPR_CALL &&
         call_keyword(outline->dataclass, "slots")) ||
        outline_find_definer(outline, "__slots__") || outline_find_definer(outline, name) != owner)
        return false;
    VEC_EACH (i, outline->uses) {
        const Use *use = &outline->uses.items[i];
        if ((use->kind == USE_ATTRIBUTE || use->kind == USE_STORE) &&
            text_equal(use->parent->attribute.name, name))
            return false;
    }
    return true;
}

static bool can_expand(Expansion *expansion, const Outline *outline, const FunctionDef *def)
{
    const Binding *binding = map_get(&outline->names->bindings, def->name);
    if (def->decorators.count != 1 || !binding || binding->origins.count != 1 ||
        text_starts_with(def->name, "__") ||
        !text_equal(library_name(expansion, outline->names, def->decorators.items[0]),
                    CACHED_PROPERTY) ||
        !has_plain_instances(outline, def->name, outline))
        return false;
    VEC_EACH (i, outline->own_reads) {
        if (expr_is_name(outline->own_reads.items[i], def->name))
            return false;
    }
    VEC_EACH (i, outline->descendants) {
        if (!has_plain_instances(outline->descendants.items[i], def->name, outline))
            return false;
    }
    return true;
}

static void write_property(Snippet *snippet, const char *name)
{
    const char *field = text_format(snippet->expansion->arena, "_py_cached_%s", name);
    snippet_line(snippet, "@$property\ndef %s(self):\n    if not $hasattr(self, '%s'):", name,
                 field);
    snippet_line(snippet, "        self.%s = self._py_compute_%s()", field, name);
    snippet_line(snippet, "    return self.%s", field);
    snippet_line(snippet, "@%s.setter\ndef %s(self, value):\n    self.%s = value", name, name,
                 field);
    snippet_line(snippet, "@%s.deleter\ndef %s(self):\n    del self.%s", name, name, field);
}

void cached_properties_expand(Expansion *expansion)
{
    if (!map_get(&expansion->mentions, CACHED_PROPERTY) || could_tell(expansion))
        return;
    bool reads_dicts = map_get(&expansion->read_attributes, "__dict__") ||
                       survey_found_any(&expansion->mentions, "builtins.vars builtins.dir");
    VEC_EACH (i, expansion->outlines) {
        Outline *outline = expansion->outlines.items[i];
        if (guess_was_wrong(expansion->memory, outline->def))
            continue;
        Snippet snippet = snippet_for_class(expansion, outline);
        VEC_EACH (j, outline->def->body) {
            const Stmt *stmt = outline->def->body.items[j];
            if (stmt->kind != STMT_FUNCTION_DEF || !can_expand(expansion, outline, stmt->function))
                continue;
            FunctionDef *def = stmt->function;
            write_property(&snippet, def->name);
            if (reads_dicts)
                outline->def->guess = GUESS_NEEDS_NO_DICT;
            def->decorators.count = 0;
            def->name = text_format(expansion->arena, "_py_compute_%s", def->name);
        }
        snippet_flush(&snippet, &outline->def->body);
    }
}
