#include "emitter/write/print.h"

#include "emitter/passes.h"
#include "emitter/tree/conditions.h"
#include "emitter/write/literal.h"

#include <assert.h>

enum { MOST_NAMES_ON_A_LINE = 10, MOST_STATEMENTS_BEFORE_FOR = 16 };

static void print_block(Printer *printer, const Block *block, int first);

static inline void add(Printer *printer, const char *text)
{
    buffer_add(&printer->out, text);
}

static void mark_line(Printer *printer, int line)
{
    if (line && line != printer->line && printer->unit->function->python_name) {
        print_mark(printer, MARK_LINE, line);
        printer->line = line;
    }
}

static inline void start_line(Printer *printer, const char *text)
{
    print_indent(&printer->out, printer->depth);
    add(printer, text);
}

static void print_braces(Printer *printer, const Block *block, int first)
{
    add(printer, " {\n");
    printer->depth++;
    print_block(printer, block, first);
    printer->depth--;
    start_line(printer, "}");
}

static inline void print_head(Printer *printer, const char *keyword, const Expr *value)
{
    add(printer, keyword);
    add(printer, " (");
    print_alone(printer, value);
    add(printer, ")");
}

// Whether both name one variable or field, which `+=` can then change.
static bool is_same_place(const Printer *printer, const Expr *a, const Expr *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == EXPR_GLOBAL)
        return a->global == b->global;
    if (a->kind == EXPR_FIELD)
        return expr_same_part(printer->unit, a, b) &&
               is_same_place(printer, a->args[0], b->args[0]);
    if (a->kind == EXPR_TEMPLATE && a->template == b->template && a->count == b->count)
        return a->template->is_name ||
               (a->count == 1 && a->template->access_count == 1 && a->template->shape[1] == '.' &&
                is_same_place(printer, a->args[0], b->args[0]));
    return a->kind == EXPR_LOCAL && a == b;
}

static void print_assignment(Printer *printer, const Stmt *stmt)
{
    const Expr *value = stmt->value;
    if (stmt->declares)
        add(printer, "var ");
    print_target(printer, stmt->target);
    if (value->kind == EXPR_BINARY && value->level >= LEVEL_SUM && !value->op[1] &&
        value->op[0] != '%' && is_same_place(printer, stmt->target, value->args[0])) {
        buffer_add_char(&printer->out, ' ');
        buffer_add_char(&printer->out, value->op[0]);
        add(printer, "= ");
        value = value->args[1];
    } else {
        add(printer, " = ");
    }
    print_alone(printer, value);
}

static void print_if(Printer *printer, const Stmt *stmt)
{
    for (;;) {
        print_head(printer, "if", stmt->value);
        print_braces(printer, &stmt->body, 0);
        if (stmt->otherwise.count != 1 || stmt->otherwise.items[0]->kind != STMT_IF)
            break;
        stmt = stmt->otherwise.items[0];
        mark_line(printer, stmt->line);
        add(printer, " else ");
    }
    if (stmt->otherwise.count) {
        add(printer, " else");
        print_braces(printer, &stmt->otherwise, 0);
    }
}

// `start` is the assignment that goes in the head of a `for`, or NULL.
static void print_loop(Printer *printer, Stmt *loop, const Stmt *start)
{
    Unit *unit = printer->unit;
    if (loop->value) {
        print_head(printer, "repeat", loop->value);
        print_braces(printer, &loop->body, 0);
        return;
    }
    const Stmt *test = stmt_loop_test(loop);
    const Expr *condition = test ? condition_negate(unit, test->value) : expr_bool(unit, true);
    if (test)
        mark_line(printer, test->line);
    if (loop->otherwise.count && (start || loop->facts->continues)) {
        add(printer, "for (");
        if (start)
            print_assignment(printer, start);
        add(printer, "; ");
        print_alone(printer, condition);
        add(printer, "; ");
        print_assignment(printer, loop->otherwise.items[0]);
        add(printer, ")");
    } else {
        print_head(printer, "while", condition);
        block_extend(unit, &loop->body, &loop->otherwise);
    }
    print_braces(printer, &loop->body, test != NULL);
}

static void print_case_body(Printer *printer, const Block *body)
{
    printer->depth++;
    print_block(printer, body, 0);
    if (!block_ends_in_jump(body))
        start_line(printer, "break;\n");
    printer->depth--;
}

static void print_switch(Printer *printer, const Stmt *stmt)
{
    print_head(printer, "switch", stmt->value);
    add(printer, " {\n");
    printer->depth++;
    VEC_EACH (i, stmt->cases) {
        const Case *branch = &stmt->cases.items[i];
        VEC_EACH (j, branch->source->values) {
            start_line(printer, "case ");
            literal_int(&printer->out, branch->source->values.items[j]);
            add(printer, ":\n");
        }
        print_case_body(printer, &branch->body);
    }
    if (stmt->otherwise.count) {
        start_line(printer, "default:\n");
        print_case_body(printer, &stmt->otherwise);
    }
    printer->depth--;
    start_line(printer, "}");
}

static inline void print_simple(Printer *printer, const char *keyword, const Expr *value)
{
    add(printer, keyword);
    if (value && *keyword)
        print_alone(printer, value);
    else if (value)
        print_expr(printer, value);
    if (!value || value->kind != EXPR_TEMPLATE || !value->template->is_statement ||
        !value->template->is_closed)
        add(printer, ";");
}

// Says which of the user's functions the statements from here on come from.
static void announce_inlined(Printer *printer, int line)
{
    if (line >= 0)
        return;
    const Emitter *emitter = printer->unit->emitter;
    const InlinedLine *call = program_inlined_line(emitter, line);
    while (call->caller < 0)
        call = program_inlined_line(emitter, call->caller);
    if (call->function == printer->announced.function && call->caller == printer->announced.caller)
        return;
    printer->announced = *call;
    start_line(printer, "// ");
    literal_comment(&printer->out, str_from(program_title(emitter, call->function)));
    add(printer, "(), inlined\n");
}

static void print_stmt(Printer *printer, Stmt *stmt, const Stmt *loop_start)
{
    announce_inlined(printer, stmt->line);
    mark_line(printer, stmt->line);
    start_line(printer, "");
    switch (stmt->kind) {
    case STMT_COMMENT:
        add(printer, *stmt->comment ? "// " : "//");
        literal_comment(&printer->out, str_from(stmt->comment));
        break;
    case STMT_EVALUATE:
        printer->discarded = stmt->value;
        print_simple(printer, "", stmt->value);
        break;
    case STMT_ASSIGN:
        print_assignment(printer, stmt);
        add(printer, ";");
        break;
    case STMT_IF:
        print_if(printer, stmt);
        break;
    case STMT_LOOP:
        print_loop(printer, stmt, loop_start);
        break;
    case STMT_BLOCK:
        add(printer, "do");
        print_braces(printer, &stmt->body, 0);
        add(printer, " until (true);");
        break;
    case STMT_SWITCH:
        print_switch(printer, stmt);
        break;
    case STMT_WITH:
        print_head(printer, "with", stmt->value);
        print_braces(printer, &stmt->body, 0);
        break;
    case STMT_NATIVE_TRY:
        add(printer, "try");
        print_braces(printer, &stmt->body, 0);
        print_head(printer, " catch", stmt->target);
        print_braces(printer, &stmt->otherwise, 0);
        break;
    case STMT_LEAVE:
    case STMT_CONTINUE:
        print_simple(printer, stmt->kind == STMT_LEAVE ? "break" : "continue", NULL);
        break;
    case STMT_RETURN:
        print_simple(printer, stmt->value ? "return " : "exit", stmt->value);
        break;
    case STMT_THROW:
        print_simple(printer, "throw ", stmt->value);
        break;
    default:
        assert(!"an earlier pass removes this statement");
    }
    add(printer, "\n");
}

// Whether `block[index]` starts the counter of the loop at `loop_index`, and can wait until then.
static bool starts_loop(const Unit *unit, const Block *block, int index, int loop_index)
{
    const Stmt *start = block->items[index];
    const Stmt *loop = block->items[loop_index];
    for (int i = index + 1; i < loop_index; i++) {
        const Stmt *stmt = block->items[i];
        const Local *counter = start->target->local;
        if (expr_mentions(stmt->value, counter) || !start->value->is_constant ||
            (stmt->value->impact > IMPACT_READS && !counter->is_foldable && unit->routine->has_try))
            return false;
    }
    return start->value->impact <= IMPACT_READS || start->line == loop->line;
}

// The index of the assignment that can go in the head of that loop, or -1.
static int find_start(const Unit *unit, const Block *block, int first, int loop_index)
{
    const Local *counter = stmt_assigned_local(block_last(&block->items[loop_index]->otherwise));
    for (int i = loop_index - 1;
         counter && i >= first && i >= loop_index - MOST_STATEMENTS_BEFORE_FOR; i--) {
        const Local *local = stmt_assigned_local(block->items[i]);
        if (local == counter)
            return starts_loop(unit, block, i, loop_index) ? i : -1;
        if (!local)
            break;
    }
    return -1;
}

static void print_block(Printer *printer, const Block *block, int first)
{
    while (first < block->count) {
        int end = first;
        while (end < block->count && block->items[end]->kind != STMT_LOOP)
            end++;
        int start = end < block->count ? find_start(printer->unit, block, first, end) : -1;
        for (; first <= end && first < block->count; first++) {
            if (first != start)
                print_stmt(printer, block->items[first], start < 0 ? NULL : block->items[start]);
        }
    }
}

static void print_declarations(Printer *printer, NameVec names)
{
    VEC_EACH (i, names) {
        if (i % MOST_NAMES_ON_A_LINE == 0)
            start_line(printer, "var ");
        add(printer, names.items[i]);
        bool ends_line = i + 1 == names.count || (i + 1) % MOST_NAMES_ON_A_LINE == 0;
        add(printer, ends_line ? ";\n" : ", ");
    }
}

static void print_copy_of_argument(Printer *printer, const Name *name, int index)
{
    add(printer, "var ");
    print_name(printer, name);
    add(printer, " = argument");
    literal_int(&printer->out, index);
    add(printer, ";\n");
}

static void print_parameters(Printer *printer)
{
    Unit *unit = printer->unit;
    for (int i = 0; i < unit->function->parameter_count; i++) {
        const Local *local = unit->locals.items[i];
        const Name *shown = local->is_argument
                                ? vocabulary_legal(&unit->emitter->vocabulary, local->name)
                                : local->final_name;
        const char *name = shown->text.bytes;
        VEC_PUSH(unit->emitter->arena, unit->routine->parameters, name);
        if (unit->is_classic && !local->is_argument)
            print_copy_of_argument(printer, shown, i);
    }
}

// A last `return undefined` goes without saying, except on classic if anyone looks at the result.
static void print_body(Printer *printer)
{
    Unit *unit = printer->unit;
    const Stmt *last = block_last(&unit->body);
    if (last && last->kind == STMT_RETURN && (!last->value || last->value->kind == EXPR_UNDEFINED))
        unit->body.count--;
    print_block(printer, &unit->body, 0);
    if (unit->is_classic && !unit->routine->is_event && !block_ends_in_jump(&unit->body))
        print_mark(printer, MARK_RETURN, 0);
}

static Draft lasting_draft(Arena *arena, const Printer *printer)
{
    Str text = buffer_str(&printer->out);
    Draft draft = {{text_copy(arena, text.bytes, text.length), text.length}, printer->marks};
    VEC_MOVE_TO(arena, draft.marks);
    return draft;
}

void print_unit(Unit *unit)
{
    Emitter *emitter = unit->emitter;
    Printer printer = {unit, emitter->sheet.text, .marks = emitter->sheet.marks};
    Routine *routine = unit->routine;
    printer.depth = !unit->is_classic && !routine->is_event;
    NameVec undeclared = locals_name(unit);
    print_parameters(&printer);
    if (unit->function == unit->emitter->program->init)
        print_mark(&printer, MARK_START_UP, 0);
    else if (unit->function->is_entry)
        print_mark(&printer, MARK_ENTRY, printer.depth);
    print_declarations(&printer, undeclared);
    print_body(&printer);
    routine->body = lasting_draft(emitter->arena, &printer);
    VEC_MOVE_TO(emitter->arena, printer.globals);
    VEC_MOVE_TO(emitter->arena, printer.templates);
    routine->globals = printer.globals;
    routine->templates = printer.templates;
    printer.out.length = 0;
    printer.marks.count = 0;
    emitter->sheet = (Sheet){printer.out, printer.marks};
}
