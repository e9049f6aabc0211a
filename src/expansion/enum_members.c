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

// The literal that a module has given the name, once and before the class; or NULL.
static Expr *module_constant(const Reader *reader, const Expr *name)
{
    Expansion *expansion = reader->expansion;
    const Binding *binding = referent_of(expansion, reader->outline->names, name).binding;
    if (!binding || binding->names->kind != NAMESPACE_MODULE || binding->origins.count != 1)
        return NULL;
    if (!binding_is_surely_meant(reader->outline->names->parent, name->name, binding))
        return NULL;
    const Origin *origin = binding->origins.items;
    Expr *value =
        origin->top && origin->stmt == origin->top ? stmt_assigned_value(origin->stmt) : NULL;
    if (!value || !expr_is_literal(value) || map_get(&expansion->mentions, "builtins.setattr") ||
        map_get(&expansion->assigned_attributes, stmt_assigned_name(origin->stmt)->name))
        return NULL;
    bool is_later = value->span.source == name->span.source && value->span.start > name->span.start;
    return is_later ? NULL : value;
}

// An earlier member's value or a module's constant, or NULL.
static Expr *value_of_name(const Reader *reader, const Expr *name)
{
    const EnumMember *earlier = find_member(reader, name->name);
    return earlier ? earlier->value : module_constant(reader, name);
}

static bool fold_int(const Reader *reader, const Expr *expr, double *value)
{
    if (expr->kind == EXPR_NAME) {
        const Expr *named = value_of_name(reader, expr);
        return named && is_int(named, value);
    }
    if (expr->kind != EXPR_BINARY)
        return is_int(expr, value);
    double left = 0;
    double right = 0;
    return fold_int(reader, expr->binary.left, &left) &&
           fold_int(reader, expr->binary.right, &right) &&
           fold_operation(expr->binary.op, left, right, value);
}

static Expr *as_constant(const Reader *reader, Expr *expr);

static bool replace_by_constants(const Reader *reader, ExprVec *items)
{
    VEC_MOVE_TO(reader->expansion->arena, *items);
    VEC_EACH (i, *items) {
        items->items[i] = as_constant(reader, items->items[i]);
        if (!items->items[i] || !expr_is_constant(items->items[i]))
            return false;
    }
    return true;
}

// A literal or a tuple of such, with the names in it replaced; or NULL.
static Expr *as_constant(const Reader *reader, Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        return value_of_name(reader, expr);
    if (expr->kind != EXPR_TUPLE)
        return expr_is_literal(expr) ? expr : NULL;
    Expr *copy = arena_copy(reader->expansion->arena, expr, sizeof *expr);
    return replace_by_constants(reader, &copy->items) ? copy : NULL;
}

// Whether its instances differ if their arguments do, and making one runs none of the user's code.
static bool is_plain_record(const Outline *record)
{
    bool is_plain = record->dataclass ? !record->def->bases.count
                                      : text_equal(record->library_base, "typing.NamedTuple");
    VEC_EACH (i, record->def->body) {
        const Stmt *stmt = record->def->body.items[i];
        if (stmt->kind == STMT_ANN_ASSIGN)
            is_plain &=
                record_field_is_scalar(&(RecordField){.annotation = stmt->ann_assign.annotation}) &&
                (!stmt->ann_assign.value || expr_is_literal(stmt->ann_assign.value));
    }
    VEC_EACH (i, record->uses) {
        const Use *use = &record->uses.items[i];
        is_plain &= use->kind != USE_STORE || use_is_of_added_constant(record, use);
    }
    return is_plain && outline_is_settled(record) && !outline_escapes(record) &&
           !record->def->decorators.count && !record->def->keywords.count &&
           !survey_found_any(
               &record->names->bindings,
               "__new__ __init__ __post_init__ __eq__ __hash__ __get__ __set__ __delete__ "
               "__setattr__ __getattribute__");
}

// `Vec(0, -1)`, with the names among its arguments replaced; or NULL.
static Expr *as_record(const Reader *reader, const Expr *call)
{
    Referent callee = referent_of(reader->expansion, reader->outline->names, call->call.callee);
    if (callee.kind != REFERENT_CLASS || !is_plain_record(callee.outline) ||
        call->call.keywords.count || outline_defines(reader->outline, "__init__"))
        return NULL;
    Expr *copy = arena_copy(reader->expansion->arena, call, sizeof *call);
    return replace_by_constants(reader, &copy->call.args) ? copy : NULL;
}

typedef struct {
    Walker walker;
    const Outline *outline;
    bool can_move;
} MoveCheck;

static void check_move(Walker *walker, Expr *expr)
{
    MoveCheck *check = (MoveCheck *)walker;
    const char *name =
        expr->kind == EXPR_NAME || expr->kind == EXPR_ATTRIBUTE ? expr_last_name(expr) : NULL;
    check->can_move &=
        expr->kind != EXPR_CALL && expr->kind != EXPR_LAMBDA && expr->kind != EXPR_NAMED &&
        !expr_is_comprehension(expr) && !text_starts_with(name, "__") &&
        !(expr->kind == EXPR_NAME &&
          (outline_defines(check->outline, name) || text_equal(name, check->outline->def->name)));
    walk_expr_children(walker, expr);
}

// Whether it is a tuple, list or dict that gives the same after the class statement as inside it.
static bool is_movable_display(const Reader *reader, Expr *expr)
{
    MoveCheck check = {{check_move, walk_stmt_children},
                       reader->outline,
                       expr->kind == EXPR_TUPLE || expr->kind == EXPR_LIST ||
                           expr->kind == EXPR_DICT};
    check_move(&check.walker, expr);
    return check.can_move;
}

// What `auto()` gives in a StrEnum. NULL for a name that is not ASCII.
static Expr *lower_case_node(Expansion *expansion, Span span, const char *name)
{
    Buffer text = {.arena = expansion->arena};
    for (; *name; name++) {
        if (*name & 0x80)
            return NULL;
        buffer_add_char(&text, *name >= 'A' && *name <= 'Z' ? (char)(*name - 'A' + 'a') : *name);
    }
    return node_text(expansion, span, buffer_str(&text).bytes);
}

// NULL if it is of a kind that only the library can handle.
static Expr *member_value(const Reader *reader, const char *name, Expr *expr)
{
    double number = 0;
    bool is_automatic =
        expr->kind == EXPR_CALL && !expr->call.args.count && !expr->call.keywords.count &&
        text_equal(library_name(reader->expansion, reader->outline->names, expr->call.callee),
                   "enum.auto");
    Expr *constant = as_constant(reader, expr);
    if (is_automatic && reader->kind == ENUM_TEXT)
        return lower_case_node(reader->expansion, expr->span, name);
    if (enum_is_text(reader->kind))
        return constant && constant->kind == EXPR_STR ? constant : NULL;
    if (is_automatic ? next_automatic(reader, &number) : fold_int(reader, expr, &number))
        return enum_is_flag(reader->kind) && number < 0
                   ? NULL
                   : node_int(reader->expansion, expr->span, number);
    if (reader->kind != ENUM_PLAIN)
        return NULL;
    if (expr->kind == EXPR_CALL)
        return as_record(reader, expr);
    return constant ? constant : is_movable_display(reader, expr) ? expr : NULL;
}

static Likeness likeness_of_values(const Expr *a, const Expr *b)
{
    bool are_records = a->kind == EXPR_CALL && b->kind == EXPR_CALL;
    return are_records && arguments_surely_differ(a, b) ? LIKENESS_UNEQUAL : likeness_of(a, b);
}

static bool read_member(const Reader *reader, Stmt *stmt)
{
    const Expr *target = stmt_assigned_name(stmt);
    EnumMember member = {target->name, stmt,
                         .value = member_value(reader, target->name, stmt_assigned_value(stmt))};
    if (!member.value || member.name[0] == '_' ||
        (enum_is_text(reader->kind) && is_method_of_text(member.name)))
        return false;
    for (int i = 0; !member.first && i < reader->members->count; i++) {
        Likeness likeness = likeness_of_values(reader->members->items[i].value, member.value);
        if (likeness == LIKENESS_UNKNOWN)
            return false;
        if (likeness == LIKENESS_EQUAL)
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
