// Finds the program's functions, globals and fields, and how each function is reached.
#include "ranges/analysis.h"

enum { DEEPEST_CALL_FOLLOWED = 16 };

typedef struct {
    Analysis *analysis;
    Procedure *procedure;
    bool is_in_loop;
    bool is_in_try;
} Surveyor;

static Procedure *reach(Analysis *analysis, IrFunction *function)
{
    if (function->ranges_data)
        return function->ranges_data;
    Arena *arena = analysis->arena;
    Procedure *procedure = function->ranges_data = ARENA_NEW(arena, Procedure);
    *procedure = (Procedure){.function = function, .result = EMPTY_CELL};
    procedure->operation = (uint8_t)operation_of_function(analysis, function);
    analysis->drops_keys |= procedure->operation == OPERATION_DICT_DROP;
    procedure->runs_often = function->is_entry || function->is_generator;
    procedure->only_reports =
        function->never_returns && text_equal(function->name, "_py_raise_key_error");
    procedure->keeps_heaps = !function->module && text_starts_with(function->name, "_py__heap_");
    procedure->is_open = procedure->runs_often || procedure->only_reports || function->only_reads;
    procedure->assignments = ARENA_ARRAY(arena, unsigned char, function->variables.count);
    procedure->displays = ARENA_ARRAY(arena, bool, function->variables.count);
    procedure->families = ARENA_ARRAY(arena, Family *, function->variables.count);
    procedure->parameters = ARENA_ARRAY(arena, Cell, function->parameter_count);
    for (int i = 0; i < function->parameter_count; i++) {
        procedure->parameters[i] = EMPTY_CELL;
        procedure->assignments[i] = 2;
    }
    VEC_PUSH(arena, analysis->procedures, procedure);
    return procedure;
}

static Store *new_store(Analysis *analysis, bool is_open)
{
    Store *store = ARENA_NEW(analysis->arena, Store);
    *store = (Store){.cell = EMPTY_CELL, .index = analysis->stores.count, .is_open = is_open};
    VEC_PUSH(analysis->arena, analysis->stores, store);
    return store;
}

static bool host_mentions(const IrProgram *program, const char *name)
{
    return program->host && map_get(&program->host->identifiers, name);
}

// On modern a field is a struct's, which any GML that is handed the object can write.
static bool field_is_open(const IrProgram *program, const char *name)
{
    bool has_unseen_gml =
        !program->host && program->entries.count && !map_get(&program->private_fields, name);
    return text_starts_with(name, "_py_") ||
           (program->target == TARGET_MODERN && (has_unseen_gml || host_mentions(program, name)));
}

static KeyedPart keyed_part_named(const char *name)
{
    static const char *const names[] = {[KEYED_TABLE] = "table",
                                        [KEYED_SIZE] = "size",
                                        [KEYED_ENTRIES] = "entries",
                                        [KEYED_PLACES] = "keeps_places",
                                        [KEYED_GAPS] = "gaps"};
    KeyedPart part = KEYED_GAPS;
    while (part && !text_equal(name, names[part]))
        part--;
    return part;
}

static Store *store_of_field(Analysis *analysis, const char *name)
{
    void **slot = pair_map_slot(analysis->arena, &analysis->by_field_name, name, NULL);
    if (!*slot)
        *slot = map_get(&analysis->fields, name);
    if (!*slot) {
        Store *store = *slot = new_store(analysis, field_is_open(analysis->program, name));
        store->part = keyed_part_named(name);
        store->is_open |= store->part == KEYED_PLACES;
        map_put(analysis->arena, &analysis->fields, name, *slot);
    }
    return *slot;
}

static bool is_numbered(const Analysis *analysis, int store_index)
{
    return store_index && store_index <= analysis->program->numbered_fields;
}

static void survey_field(Analysis *analysis, IrExpr *expr)
{
    if (!is_numbered(analysis, expr->ranges_index)) {
        expr->ranges_index = store_of_field(analysis, expr->op)->index;
        return;
    }
    Store *store = store_of(analysis, expr);
    if (!store->is_met)
        store->is_open = field_is_open(analysis->program, expr->op);
    store->is_met = true;
}

static void survey_expr(Surveyor *surveyor, IrExpr *expr);

static Store *store_of_global(Analysis *analysis, const IrExpr *expr)
{
    if (expr->global->ranges_data)
        return expr->global->ranges_data;
    IrExpr *initial = expr->global->initial;
    bool has_value = initial && operation_as_spelt(analysis, initial) != OPERATION_MISSING;
    Store *store = expr->global->ranges_data =
        new_store(analysis, has_value || host_mentions(analysis->program, expr->global->name));
    if (initial)
        survey_expr(&(Surveyor){analysis, analysis->procedures.items[0], false, false}, initial);
    return store;
}

static void survey_call(Surveyor *surveyor, IrExpr *expr)
{
    Procedure *callee = reach(surveyor->analysis, expr->function);
    expr->operation = callee->operation;
    // What an operation's function is given is not followed into it.
    callee->is_open |=
        callee->operation != OPERATION_OTHER || expr->count != expr->function->parameter_count;
    callee->caller_count++;
    CallSite call = {callee, surveyor->is_in_loop, surveyor->is_in_try};
    VEC_PUSH(surveyor->analysis->scratch, surveyor->procedure->calls, call);
}

// Classic's kernel gives a dict or a set its first fields, so no assignment shows them.
static void open_keyed_fields(Analysis *analysis)
{
    static const char *const names[] = {"table",        "entries", "size",  "gaps",
                                        "keeps_places", "closed",  "hashes"};
    for (int i = 0; i < COUNT_OF(names); i++)
        store_of_field(analysis, names[i])->is_open = true;
}

static void survey_expr(Surveyor *surveyor, IrExpr *expr)
{
    Analysis *analysis = surveyor->analysis;
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->kind > IR_VARIABLE)
            survey_expr(surveyor, expr->args[i]);
    }
    if (expr->kind == IR_TEMPLATE || expr->kind == IR_BINARY)
        expr->operation = (uint8_t)operation_as_spelt(analysis, expr);
    if (expr->kind == IR_GLOBAL) {
        expr->ranges_index = store_of_global(analysis, expr)->index;
    } else if (expr->kind == IR_FIELD) {
        survey_field(analysis, expr);
    } else if (expr->kind == IR_REFERENCE || expr->kind == IR_FRAME) {
        Procedure *target = reach(analysis, expr->function);
        target->is_open = target->is_referenced = target->runs_often = true;
    } else if (expr->kind == IR_CALL) {
        survey_call(surveyor, expr);
    } else if (expr->kind == IR_TEMPLATE && !surveyor->procedure->function->module &&
               text_equal(expr->op, "_py_keyed($0)")) {
        open_keyed_fields(analysis);
    } else if (expr->kind == IR_TEMPLATE && expr->effect >= EFFECT_WRITES) {
        surveyor->procedure->writes = WRITES_SOMETHING;
        surveyor->procedure->calls_indirectly |= expr->effect == EFFECT_CALLS;
        analysis->has_indirect_call_under_try |=
            surveyor->is_in_try && expr->effect == EFFECT_CALLS;
    }
}

static void survey_target(Surveyor *surveyor, const IrStmt *stmt)
{
    IrExpr *target = stmt->target;
    if (target->kind != IR_VARIABLE)
        survey_expr(surveyor, target);
    // A loop over a set may ask it to keep its places, which changes nothing that is known here.
    bool is_unseen =
        target->kind == IR_VARIABLE ||
        (target->kind == IR_FIELD && store_of(surveyor->analysis, target)->part == KEYED_PLACES);
    // What was done on the way to a raise shows if it is caught.
    if (!is_unseen || stmt->kind == IR_TRY)
        surveyor->procedure->writes = WRITES_SOMETHING;
    if (target->kind == IR_VARIABLE) {
        unsigned char *count = &surveyor->procedure->assignments[target->variable->index];
        *count += *count < 2;
    } else if ((target->kind == IR_GLOBAL || target->kind == IR_FIELD) &&
               operation_of(stmt->value) != OPERATION_MISSING) {
        Store *store = store_of(surveyor->analysis, target);
        store->is_written = true;
        // The runtime's templates and kernel reach its own fields too.
        store->is_open |= !surveyor->procedure->function->module &&
                          !is_numbered(surveyor->analysis, store->index);
    }
}

static void survey_block(Surveyor surveyor, const IrBlock *block)
{
    VEC_EACH (i, *block) {
        const IrStmt *stmt = block->items[i];
        bool is_straight = !has_blocks(stmt) || stmt->kind == IR_IF || stmt->kind == IR_BLOCK;
        surveyor.procedure->size += is_straight ? 1 : LONGEST_GLIMPSED;
        if (stmt->value && stmt->value->kind > IR_VARIABLE)
            survey_expr(&surveyor, stmt->value);
        if (stmt->target)
            survey_target(&surveyor, stmt);
        if (!has_blocks(stmt))
            continue;
        Surveyor inner = surveyor;
        inner.is_in_loop |= stmt->kind == IR_LOOP;
        survey_block(inner, &stmt->otherwise);
        VEC_EACH (j, stmt->cases)
            survey_block(inner, &stmt->cases.items[j].body);
        inner.is_in_try |= stmt->kind == IR_TRY;
        survey_block(inner, &stmt->body);
    }
}

// Puts callers first. What is left over is in a recursion or below one, and so runs often.
static void order_procedures(Analysis *analysis)
{
    ProcedureVec ordered = {0};
    VEC_EACH (i, analysis->procedures) {
        if (!analysis->procedures.items[i]->caller_count)
            VEC_PUSH(analysis->arena, ordered, analysis->procedures.items[i]);
    }
    VEC_EACH (i, ordered) {
        const Procedure *caller = ordered.items[i];
        VEC_EACH (j, caller->calls) {
            CallSite call = caller->calls.items[j];
            call.callee->runs_often |= call.is_in_loop || caller->runs_often;
            if (--call.callee->caller_count == 0)
                VEC_PUSH(analysis->arena, ordered, call.callee);
        }
    }
    VEC_EACH (i, analysis->procedures) {
        Procedure *procedure = analysis->procedures.items[i];
        procedure->runs_often |= procedure->caller_count > 0;
        if (procedure->caller_count)
            VEC_PUSH(analysis->arena, ordered, procedure);
    }
    analysis->procedures = ordered;
}

static void mark_under_try(Analysis *analysis, Procedure *first)
{
    ProcedureVec waiting = {0};
    if (!first->runs_under_try)
        VEC_PUSH(analysis->arena, waiting, first);
    first->runs_under_try = true;
    while (waiting.count) {
        const Procedure *caller = waiting.items[--waiting.count];
        analysis->has_indirect_call_under_try |= caller->calls_indirectly;
        VEC_EACH (i, caller->calls) {
            Procedure *callee = caller->calls.items[i].callee;
            if (!callee->runs_under_try)
                VEC_PUSH(analysis->arena, waiting, callee);
            callee->runs_under_try = true;
        }
    }
}

static void find_procedures_under_try(Analysis *analysis)
{
    VEC_EACH (i, analysis->procedures) {
        const Procedure *caller = analysis->procedures.items[i];
        VEC_EACH (j, caller->calls) {
            if (caller->calls.items[j].is_in_try)
                mark_under_try(analysis, caller->calls.items[j].callee);
        }
    }
    VEC_EACH (i, analysis->procedures) {
        if (analysis->has_indirect_call_under_try && analysis->procedures.items[i]->is_referenced)
            mark_under_try(analysis, analysis->procedures.items[i]);
    }
}

static bool may_write(Procedure *procedure, int depth)
{
    if (procedure->writes != WRITES_UNDECIDED || depth > DEEPEST_CALL_FOLLOWED)
        return procedure->writes != WRITES_NOTHING;
    procedure->writes = WRITES_SOMETHING;
    VEC_EACH (i, procedure->calls) {
        Procedure *callee = procedure->calls.items[i].callee;
        if (!callee->function->never_returns && may_write(callee, depth + 1))
            return true;
    }
    procedure->writes = WRITES_NOTHING;
    return false;
}

static void add_root(Analysis *analysis, IrFunction *function, bool runs_often)
{
    if (!function)
        return;
    Procedure *procedure = reach(analysis, function);
    procedure->is_open = true;
    procedure->runs_often |= runs_often;
}

static void add_events(Analysis *analysis, const IrObject *object)
{
    for (int i = 0; object && i < object->events.count; i++)
        add_root(analysis, object->events.items[i].code, true);
}

void survey_program(Analysis *analysis)
{
    const IrProgram *program = analysis->program;
    index_operations(analysis);
    families_start(analysis);
    for (int i = 0; i <= program->numbered_fields; i++)
        new_store(analysis, false);
    add_root(analysis, program->init, false);
    add_root(analysis, program->recursion_error, false);
    VEC_EACH (i, program->entries)
        add_root(analysis, program->entries.items[i], true);
    add_root(analysis, program->enter, true);
    add_events(analysis, program->keeper);
    VEC_EACH (i, program->objects)
        add_events(analysis, &program->objects.items[i]);
    VEC_EACH (i, analysis->procedures) {
        Procedure *procedure = analysis->procedures.items[i];
        survey_block((Surveyor){analysis, procedure, false, false}, &procedure->function->body);
        VEC_MOVE_TO(analysis->arena, procedure->calls);
        arena_clear(analysis->scratch);
        families_follow(analysis, procedure);
    }
    VEC_EACH (i, analysis->stores)
        analysis->stores.items[i]->is_open |= !analysis->stores.items[i]->is_written;
    families_finish(analysis);
    order_procedures(analysis);
    find_procedures_under_try(analysis);
    VEC_EACH (i, analysis->procedures)
        may_write(analysis->procedures.items[i], 0);
}
