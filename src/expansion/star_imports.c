// What `import *` takes from the user's modules.
#include "analysis/exports.h"
#include "expansion/model.h"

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
