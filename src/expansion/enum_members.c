// The members of an enum and their values, where those can be worked out at compile time.
#include "base/exact_ints.h"
#include "expansion/model.h"

#include <math.h>

// Keeps the folding exact, in doubles and in 64 bits alike.
#define LARGEST_FOLDED (INT_LIMIT / 2)

typedef struct {
    Expansion *expansion;
    Outline *outline;
    EnumKind kind;
    EnumMembers *members;
} Reader;

static bool is_int(const Expr *expr, double *value)
{
    const Expr *digits = expr->kind == EXPR_UNARY ? expr->unary.operand : expr;
    return digits->kind == EXPR_INT && expr_is_number(expr, value) &&
           fabs(*value) <= LARGEST_FOLDED;
}

static const EnumMember *find_member(const Reader *reader, const char *name)
{
    VEC_EACH (i, *reader->members) {
        if (text_equal(reader->members->items[i].name, name))
            return &reader->members->items[i];
    }
    return NULL;
}

static bool next_automatic(const Reader *reader, double *value)
{
    double largest = 0;
    VEC_EACH (i, *reader->members) {
        double earlier = 0;
        if (!is_int(reader->members->items[i].value, &earlier))
            return false;
        largest = i == 0 || earlier > largest ? earlier : largest;
    }
    *value = enum_is_flag(reader->kind) ? 1 : largest + 1;
    while (*value <= largest)
        *value *= 2;
    return true;
}

static bool fold_operation(BinaryOp op, double left, double right, double *value)
{
    if (op == OP_ADD || op == OP_SUB)
        *value = op == OP_ADD ? left + right : left - right;
    else if (op == OP_MULT)
        *value = left * right;
    else if (op == OP_BIT_OR)
        *value = (double)((int64_t)left | (int64_t)right);
    else if (op == OP_LSHIFT && right >= 0 && right < 64)
        *value = ldexp(left, (int)right);
    else
        return false;
    return fabs(*value) <= LARGEST_FOLDED;
}

static bool fold_int(const Reader *reader, const Expr *expr, double *value)
{
    if (expr->kind == EXPR_NAME) {
        const EnumMember *earlier = find_member(reader, expr->name);
        return earlier && is_int(earlier->value, value);
    }
    if (expr->kind != EXPR_BINARY)
        return is_int(expr, value);
    double left = 0;
    double right = 0;
    return fold_int(reader, expr->binary.left, &left) &&
           fold_int(reader, expr->binary.right, &right) &&
           fold_operation(expr->binary.op, left, right, value);
}

static bool is_constant(const Expr *expr)
{
    bool is_made_of_constants = expr->kind == EXPR_TUPLE;
    for (int i = 0; is_made_of_constants && i < expr->items.count; i++)
        is_made_of_constants = is_constant(expr->items.items[i]);
    return is_made_of_constants || expr_is_literal(expr);
}

static Expr *int_node(Arena *arena, Span span, double value)
{
    Expr *digits = expr_create(arena, EXPR_INT, span);
    digits->number.value = fabs(value);
    if (value >= 0)
        return digits;
    Expr *negated = expr_create(arena, EXPR_UNARY, span);
    negated->unary.op = OP_USUB;
    negated->unary.operand = digits;
    return negated;
}

// What `auto()` gives in a StrEnum. NULL for a name that is not ASCII.
static Expr *lower_case_node(Arena *arena, Span span, const char *name)
{
    Buffer text = {.arena = arena};
    for (; *name; name++) {
        if (*name & 0x80)
            return NULL;
        buffer_add_char(&text, *name >= 'A' && *name <= 'Z' ? (char)(*name - 'A' + 'a') : *name);
    }
    Expr *node = expr_create(arena, EXPR_STR, span);
    node->text = buffer_str(&text);
    return node;
}

// NULL if it is not known until the program runs.
static Expr *constant_value(const Reader *reader, const char *name, Expr *expr)
{
    double number = 0;
    bool is_automatic =
        expr->kind == EXPR_CALL && !expr->call.args.count && !expr->call.keywords.count &&
        text_equal(library_name(reader->expansion, reader->outline->names, expr->call.callee),
                   "enum.auto");
    const EnumMember *earlier = expr->kind == EXPR_NAME ? find_member(reader, expr->name) : NULL;
    if (is_automatic && reader->kind == ENUM_TEXT)
        return lower_case_node(reader->expansion->arena, expr->span, name);
    if (enum_is_text(reader->kind))
        return earlier ? earlier->value : expr->kind == EXPR_STR ? expr : NULL;
    if (is_automatic ? next_automatic(reader, &number) : fold_int(reader, expr, &number))
        return enum_is_flag(reader->kind) && number < 0
                   ? NULL
                   : int_node(reader->expansion->arena, expr->span, number);
    if (reader->kind != ENUM_PLAIN)
        return NULL;
    return earlier ? earlier->value : is_constant(expr) ? expr : NULL;
}

static bool as_number(const Expr *expr, double *value)
{
    *value = expr->kind == EXPR_BOOL && expr->boolean;
    return expr->kind == EXPR_BOOL || expr_is_number(expr, value);
}

static bool are_equal(const Expr *a, const Expr *b)
{
    double left = 0;
    double right = 0;
    if (as_number(a, &left))
        return as_number(b, &right) && left == right;
    if (a->kind != b->kind)
        return false;
    if (a->kind != EXPR_TUPLE)
        return a->kind == EXPR_NONE || str_equal(a->text, b->text);
    bool is_equal = a->items.count == b->items.count;
    for (int i = 0; is_equal && i < a->items.count; i++)
        is_equal = are_equal(a->items.items[i], b->items.items[i]);
    return is_equal;
}

static bool read_member(const Reader *reader, Stmt *stmt)
{
    const Expr *target = stmt_assigned_name(stmt);
    EnumMember member = {target->name, stmt,
                         .value = constant_value(reader, target->name, stmt_assigned_value(stmt))};
    if (!member.value || member.name[0] == '_' ||
        (enum_is_text(reader->kind) && is_method_of_text(member.name)))
        return false;
    for (int i = 0; !member.first && i < reader->members->count; i++) {
        if (are_equal(reader->members->items[i].value, member.value))
            member.first = reader->members->items[i].name;
    }
    VEC_PUSH(reader->expansion->arena, *reader->members, member);
    return true;
}

// What another decorator returns may become a member, and a `_sunder_` method is a hook.
static bool is_plain_method(const Reader *reader, const FunctionDef *def)
{
    VEC_EACH (i, def->decorators) {
        if (!word_is_among(
                library_name(reader->expansion, reader->outline->names, def->decorators.items[i]),
                "builtins.property builtins.staticmethod builtins.classmethod"))
            return false;
    }
    bool is_sunder = def->name[0] == '_' && text_ends_with(def->name, "_") && def->name[1] != '_';
    return !is_sunder && !word_is_among(def->name, "__new__ __getattr__ __setattr__");
}

// In the class body a member's name gives its value, which only the other members can be told.
static bool reads_member_in_method(const Reader *reader, const Stmt *stmt)
{
    VEC_EACH (i, reader->outline->own_reads) {
        const Expr *read = reader->outline->own_reads.items[i];
        if (read->kind == EXPR_NAME && find_member(reader, read->name) &&
            read->span.start >= stmt->span.start && read->span.start < stmt->span.end)
            return true;
    }
    return false;
}

bool enum_read_members(Expansion *expansion, Outline *outline, EnumKind kind, EnumMembers *members)
{
    Reader reader = {expansion, outline, kind, members};
    VEC_EACH (i, outline->def->body) {
        Stmt *stmt = outline->def->body.items[i];
        bool is_understood = stmt->kind == STMT_PASS ||
                             (stmt->kind == STMT_EXPR && stmt->value->kind == EXPR_STR) ||
                             (stmt->kind == STMT_ANN_ASSIGN && !stmt->ann_assign.value);
        if (stmt_assigned_value(stmt))
            is_understood = read_member(&reader, stmt);
        else if (stmt->kind == STMT_FUNCTION_DEF)
            is_understood =
                is_plain_method(&reader, stmt->function) && !reads_member_in_method(&reader, stmt);
        if (!is_understood)
            return false;
    }
    return members->count > 0;
}
