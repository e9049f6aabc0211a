// GameMaker's compilers disagree about precedence, so only a run of one kind of operator goes
// without parentheses.
#include "emitter/write/literal.h"
#include "emitter/write/print.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// A list of more items than this is broken into lines of about that width.
enum { MOST_UNBROKEN_ITEMS = 16, LIST_WIDTH = 88 };

enum { INDENT_WIDTH = 4, DEEPEST_INDENTATION = 40 };

void print_mark(Printer *printer, MarkKind kind, int number)
{
    Mark mark = {kind, number, (uint32_t)printer->out.length};
    VEC_PUSH(printer->out.arena, printer->marks, mark);
}

void print_indent(Buffer *out, int depth)
{
    // A copy of a fixed size is much the quicker.
    static const char spaces[] = "                                ";
    size_t wanted =
        INDENT_WIDTH * (size_t)(depth < DEEPEST_INDENTATION ? depth : DEEPEST_INDENTATION);
    size_t end = out->length + wanted;
    do
        buffer_add_bytes(out, spaces, sizeof spaces - 1);
    while (out->length < end);
    out->length = end;
    out->bytes[end] = '\0';
}

static Level level_of_template(const Printer *printer, const Expr *expr);

static inline Level level_of(const Printer *printer, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NUMBER:
        return signbit(expr->number) ? LEVEL_UNARY : LEVEL_PRIMARY;
    case EXPR_STRING:
        return literal_is_sum(printer->unit->emitter->target, *expr->text) ? LEVEL_SUM
                                                                           : LEVEL_PRIMARY;
    case EXPR_NOT:
    case EXPR_NEGATIVE:
        return LEVEL_UNARY;
    case EXPR_BINARY:
    case EXPR_GUARD:
        return expr->level;
    case EXPR_CHOICE:
        return LEVEL_CHOICE;
    case EXPR_TEMPLATE:
        return level_of_template(printer, expr);
    default:
        return LEVEL_PRIMARY;
    }
}

static Level level_of_template(const Printer *printer, const Expr *expr)
{
    if (expr->template->width == 1 && expr->template->holes.count == 1 && expr->count)
        return level_of(printer, expr->args[expr->template->holes.items[0].argument]);
    return expr->template->is_primary ? LEVEL_PRIMARY : LEVEL_CHOICE;
}

static inline void print_wrapped(Printer *printer, const Expr *expr, bool needs_parentheses)
{
    if (needs_parentheses)
        buffer_add_char(&printer->out, '(');
    print_expr(printer, expr);
    if (needs_parentheses)
        buffer_add_char(&printer->out, ')');
}

static void print_primary(Printer *printer, const Expr *expr)
{
    print_wrapped(printer, expr, level_of(printer, expr) != LEVEL_PRIMARY);
}

static bool continues_run(const Expr *parent, const Expr *operand, bool is_left)
{
    if (operand->kind == EXPR_TEMPLATE)
        return false;
    if (operand->kind == EXPR_STRING || parent->level <= LEVEL_AND)
        return true;
    if (parent->level == LEVEL_PRODUCT)
        return is_left && parent->op[0] == '*' && operand->op[0] == '*';
    return is_left && parent->level == LEVEL_SUM;
}

static void print_operand(Printer *printer, const Expr *parent, int index)
{
    const Expr *operand = parent->args[index];
    Level level = level_of(printer, operand);
    bool is_bare =
        level == LEVEL_PRIMARY ||
        (level == LEVEL_UNARY && (operand->kind != EXPR_NOT || parent->level <= LEVEL_AND)) ||
        (level == parent->level && continues_run(parent, operand, index == 0));
    print_wrapped(printer, operand, !is_bare);
}

static void print_list(Printer *printer, const Expr *parent, int first)
{
    Buffer *out = &printer->out;
    bool is_long = parent->count - first > MOST_UNBROKEN_ITEMS;
    int width = LIST_WIDTH;
    for (int i = first; i < parent->count; i++) {
        if (i > first)
            buffer_add_char(out, ',');
        width += parent->args[i]->width + 2;
        if (is_long && width > LIST_WIDTH) {
            buffer_add_char(out, '\n');
            print_indent(out, printer->depth + 1);
            width = parent->args[i]->width;
        } else if (i > first) {
            buffer_add_char(out, ' ');
        }
        print_alone(printer, parent->args[i]);
    }
}

// `f($0, $*)` with nothing for `$*` has a comma too many.
static void drop_comma(Buffer *out)
{
    size_t length = out->length;
    while (length && out->bytes[length - 1] == ' ')
        length--;
    if (length && out->bytes[length - 1] == ',')
        out->length = length - 1;
}

// Modern's tables put `_` before a key, which a constant key can hold itself.
static bool print_prefixed_key(Printer *printer, Str before, const Expr *key)
{
    static const char prefix[] = "\"_\" + ";
    size_t length = sizeof prefix - 1;
    if (before.length < length || !text_starts_with(before.bytes + before.length - length, prefix))
        return false;
    buffer_add_bytes(&printer->out, before.bytes, before.length - length);
    const char *text =
        text_format(printer->unit->arena, "_%.*s", (int)key->text->length, key->text->bytes);
    literal_string(&printer->out, printer->unit->emitter->target, str_from(text));
    return true;
}

static void print_template(Printer *printer, const Expr *expr, const Template *template,
                           bool is_target)
{
    if (template->names_kernel)
        VEC_PUSH(printer->unit->arena, printer->templates, template);
    const char *shape = is_target ? template->store_shape : template->shape;
    VEC_EACH (i, template->holes) {
        Str before = {shape, (size_t)(strchr(shape, TEMPLATE_HOLE) - shape)};
        shape += before.length + 1;
        int argument = template->holes.items[i].argument;
        if (argument < template->numbered && expr->args[argument]->kind == EXPR_STRING &&
            print_prefixed_key(printer, before, expr->args[argument]))
            continue;
        buffer_add_bytes(&printer->out, before.bytes, before.length);
        if (argument == expr->count && str_equal(before, str_from("[")))
            shape += strspn(shape, ", ");
        else if (argument == expr->count)
            drop_comma(&printer->out);
        else if (argument == template->numbered)
            print_list(printer, expr, argument);
        else if (template->holes.items[i].is_delimited && template->width > 1)
            print_alone(printer, expr->args[argument]);
        else if (template->width == 1)
            print_expr(printer, expr->args[argument]);
        else
            print_primary(printer, expr->args[argument]);
    }
    buffer_add(&printer->out, shape);
    if (template->has_comment) {
        buffer_add_char(&printer->out, '\n');
        print_indent(&printer->out, printer->depth);
    }
}

// A store under a constant key needs no look-up by name: `monster.table._hp = 5`. On classic, a
// short tuple has a script that needs no loop.
static const Template *plainest_form(const Printer *printer, const Expr *expr)
{
    enum { LONGEST_FIELD_NAME = 64 };
    static const char *const tuples[] = {
        [2] = "_py_pair($*)", "_py_triple($*)", "_py_quadruple($*)"};
    Emitter *emitter = printer->unit->emitter;
    if (printer->unit->is_classic && expr_native(expr) == NATIVE_TUPLE &&
        expr->count < COUNT_OF(tuples) && tuples[expr->count])
        return program_template(emitter, tuples[expr->count]);
    if (expr_native(expr) != NATIVE_STORE || expr->count != 3 ||
        expr->args[1]->kind != EXPR_STRING || !strstr(expr->template->shape, ".table["))
        return expr->template;
    Str code = *expr->args[1]->text;
    bool is_name = code.length <= LONGEST_FIELD_NAME && code.bytes[0] == '_';
    for (size_t i = 0; i < code.length; i++)
        is_name &= code.bytes[i] == '_' || (code.bytes[i] > 0 && isalnum(code.bytes[i]));
    return is_name ? program_template(emitter,
                                      text_format(emitter->arena, "$0.table.%s = $2", code.bytes))
                   : expr->template;
}

static void print_slot(Printer *printer, const Expr *record, int slot, bool is_target)
{
    print_expr(printer, record);
    buffer_add(&printer->out, is_target ? "[@ " : "[");
    literal_int(&printer->out, slot);
    buffer_add_char(&printer->out, ']');
}

static void print_field(Printer *printer, const Expr *field, bool is_target)
{
    if (printer->unit->is_classic) {
        print_slot(printer, field->args[0], field->slot, is_target);
    } else {
        print_expr(printer, field->args[0]);
        buffer_add_char(&printer->out, '.');
        print_name(printer, vocabulary_field(&printer->unit->emitter->vocabulary, field->op));
    }
}

static void print_global(Printer *printer, IrGlobal *global)
{
    VEC_PUSH(printer->unit->arena, printer->globals, global);
    buffer_add(&printer->out, "global.");
    buffer_add(&printer->out, global->final_name);
}

static void print_choice(Printer *printer, const Expr *choice)
{
    for (int i = 0; i < choice->count; i++) {
        buffer_add(&printer->out, i == 0 ? "" : i == 1 ? " ? " : " : ");
        print_wrapped(printer, choice->args[i], level_of(printer, choice->args[i]) < LEVEL_UNARY);
    }
}

void print_operation(Printer *printer, const Expr *expr)
{
    Buffer *out = &printer->out;
    Target target = printer->unit->emitter->target;
    switch (expr->kind) {
    case EXPR_NUMBER:
        literal_number(out, target, expr->number);
        break;
    case EXPR_STRING:
        literal_string(out, target, *expr->text);
        break;
    case EXPR_BOOL:
        buffer_add(out, expr->number != 0 ? "true" : "false");
        break;
    case EXPR_UNDEFINED:
        buffer_add(out, "undefined");
        break;
    case EXPR_REFERENCE:
        print_mark(printer, MARK_NAME, expr->routine->id);
        break;
    case EXPR_FRAME_SIZE:
        print_mark(printer, MARK_FRAME_SIZE, expr->routine->id);
        break;
    case EXPR_LOCAL:
        print_name(printer, expr->local->final_name);
        break;
    case EXPR_GLOBAL:
        print_global(printer, expr->global);
        break;
    case EXPR_CALL:
        if (expr->routine->function->is_constructor)
            buffer_add(out, "new ");
        expr->routine->gives_result |= expr != printer->discarded;
        print_mark(printer, MARK_NAME, expr->routine->id);
        buffer_add_char(out, '(');
        print_list(printer, expr, 0);
        buffer_add_char(out, ')');
        break;
    case EXPR_NOT:
    case EXPR_NEGATIVE:
        buffer_add_char(out, expr->kind == EXPR_NOT ? '!' : '-');
        print_primary(printer, expr->args[0]);
        break;
    case EXPR_BINARY:
    case EXPR_GUARD:
        print_operand(printer, expr, 0);
        buffer_add_char(out, ' ');
        for (const char *at = expr->op; *at; at++)
            buffer_add_char(out, *at);
        buffer_add_char(out, ' ');
        print_operand(printer, expr, 1);
        break;
    case EXPR_CHOICE:
        print_choice(printer, expr);
        break;
    case EXPR_FIELD:
        print_field(printer, expr, false);
        break;
    case EXPR_HANDLE:
        print_expr(printer, expr->args[0]);
        buffer_add(out, "[1]");
        break;
    case EXPR_TEMPLATE:
        if (printer->unit->is_classic && expr_is_constant_item(expr))
            print_slot(printer, expr->args[0], FIRST_FIELD_SLOT + (int)expr->args[1]->number,
                       false);
        else
            print_template(printer, expr, plainest_form(printer, expr), false);
        break;
    }
}

void print_alone(Printer *printer, const Expr *expr)
{
    if (expr->kind == EXPR_TEMPLATE && expr->template->unwrapped)
        print_template(printer, expr, expr->template->unwrapped, false);
    else
        print_expr(printer, expr);
}

void print_target(Printer *printer, const Expr *target)
{
    if (target->kind == EXPR_FIELD)
        print_field(printer, target, true);
    else if (target->kind == EXPR_TEMPLATE)
        print_template(printer, target, target->template, true);
    else
        print_expr(printer, target);
}
