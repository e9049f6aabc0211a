#include "expansion/model.h"
#include "expansion/network/network.h"

static void add_unit(Expansion *expansion, ParsedModule parsed)
{
    Unit *unit = ARENA_NEW(expansion->arena, Unit);
    unit->parsed = parsed;
    if (!parsed.tree)
        unit->parsed.tree = ARENA_NEW(expansion->arena, SyntaxTree);
    VEC_PUSH(expansion->arena, expansion->units, unit);
    map_put(expansion->arena, &expansion->units_by_name, parsed.name, unit);
    if (unit->parsed.tree->may_have.type_checking)
        erasure_drop_checking_blocks(unit->parsed.tree->body);
    namespaces_declare(expansion, unit);
}

// Enums and abstract classes come first: they rewrite expressions where they stand, and the later
// features move expressions about.
static void expand_classes(Expansion *expansion)
{
    OutlineVec outlines = expansion->outlines;
    VEC_EACH (i, outlines)
        outline_split_constants(expansion, outlines.items[i]);
    VEC_EACH (i, outlines)
        expansion->exposes_types |= outlines.items[i]->takes_type_of_self &&
                                    !enum_can_rewrite_uses(expansion, outlines.items[i]);
    VEC_EACH (i, outlines)
        enum_expand(expansion, outlines.items[i]);
    abstract_classes_expand(expansion);
    dataclasses_choose_freezing(expansion);
    VEC_EACH (i, outlines) {
        dataclass_expand(expansion, outlines.items[i]);
        named_tuple_expand(expansion, outlines.items[i]);
        total_ordering_expand(expansion, outlines.items[i]);
    }
    VEC_EACH (i, outlines)
        erasure_of_class(expansion, outlines.items[i]);
}

// A feature blanks the markers that it acts on.
static void refuse_stray_markers(Expansion *expansion)
{
    VEC_EACH (i, expansion->markers) {
        const Expr *marker = expansion->markers.items[i];
        if (marker->kind == EXPR_NONE)
            continue;
        const char *name = expr_last_name(marker);
        diagnostics_report(expansion->diagnostics, "E0220", marker->span,
                           "pygml expands `%s` at compile time, and cannot do that here", name)
            ->help = "use it directly: `dataclass` as a class's decorator, `field(...)` as a "
                     "field's default, `ABCMeta` after `metaclass=`";
    }
}

static void add_sequels(Expansion *expansion, Unit *unit)
{
    StmtVec old = unit->parsed.tree->body;
    StmtVec body = {0};
    Tour tour = {.expansion = expansion, .names = unit->names};
    VEC_EACH (i, old) {
        VEC_PUSH(expansion->arena, body, old.items[i]);
        if (old.items[i]->kind != STMT_CLASS_DEF)
            continue;
        StmtVec sequel = namespace_outline(&tour, old.items[i])->sequel;
        VEC_EACH (j, sequel)
            VEC_PUSH(expansion->arena, body, sequel.items[j]);
    }
    unit->parsed.tree->body = body;
}

void expansion_apply(Program *program)
{
    Expansion expansion = {program->memory->arena, arena_create(), &program->memory->parses,
                           program->memory, .diagnostics = program->diagnostics};
    VEC_EACH (i, program->modules.entries) {
        const Module *module = program->modules.entries.items[i].value;
        if (module->kind == MODULE_USER)
            add_unit(&expansion, (ParsedModule){module->name, module->folder != NULL,
                                                module_tree(program, module)});
    }
    VEC_EACH (i, expansion.units) {
        exports_check(&expansion, expansion.units.items[i]);
        class_calls_convert(&expansion, expansion.units.items[i]);
        namespaces_declare_nested(&expansion, expansion.units.items[i]);
    }
    Network *network = network_declare(&expansion);
    VEC_EACH (i, expansion.outlines)
        outline_study(&expansion, expansion.outlines.items[i]);
    bool has_clean_ups = generators_have_clean_ups(&expansion);
    VEC_EACH (i, expansion.units) {
        class_decorators_move(&expansion, expansion.units.items[i]);
        if (has_clean_ups)
            generators_close_dropped(&expansion, expansion.units.items[i]);
        survey_unit(&expansion, expansion.units.items[i]);
    }

    shortcuts_finish(&expansion);
    constructors_call_factories(&expansion);
    expand_classes(&expansion);
    network_expand(network);
    erasure_drop_unused_aliases(&expansion);
    refuse_stray_markers(&expansion);
    caches_expand(&expansion);
    cached_properties_expand(&expansion);
    VEC_EACH (i, expansion.units) {
        add_sequels(&expansion, expansion.units.items[i]);
        snippets_import_helpers(&expansion, expansion.units.items[i]);
    }
    imports_drop_unused(&expansion);
    arena_destroy(expansion.scratch);
}
