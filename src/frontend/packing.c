// One walk serves both ways, so that the two cannot disagree. Each `carry` function writes what it
// is given when packing; when unpacking it is given something zeroed, and fills that in.
#include "frontend/packing.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Package *package; // NULL when unpacking
    const Source *source;
    const unsigned char *next;
    const char *texts;
    uint32_t position; // where the last span started
} Carrier;

enum { DIGIT_BITS = 7, MORE_DIGITS = 1 << DIGIT_BITS };

static void write_number(Buffer *out, uint64_t number)
{
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
        buffer_add_char(out, (char)(number | MORE_DIGITS));
    buffer_add_char(out, (char)number);
}

static inline uint64_t carry_number(Carrier *carrier, uint64_t number)
{
    if (carrier->package) {
        write_number(&carrier->package->nodes, number);
        return number;
    }
    number = 0;
    for (unsigned shift = 0;; shift += DIGIT_BITS) {
        uint64_t digit = *carrier->next++;
        number |= digit % MORE_DIGITS << shift;
        if (digit < MORE_DIGITS)
            return number;
    }
}

// For an enum, a bool or an int that is not negative.
#define CARRY(carrier, field) ((field) = (int)carry_number((carrier), (uint64_t)(field)))

static void *carry_array(Carrier *carrier, void *items, int *count, size_t item_size)
{
    CARRY(carrier, *count);
    return items || !*count ? items : arena_alloc(carrier->arena, item_size * (size_t)*count);
}

// Like VEC_EACH, having carried the vector's size.
#define CARRY_EACH(carrier, index, vec)                                                           \
    for (int index = ((vec).items =                                                               \
                          carry_array((carrier), (vec).items, &(vec).count, sizeof *(vec).items), \
                     (vec).capacity = (vec).count, 0);                                            \
         index < (vec).count; index++)

#define MADE(carrier, pointer) \
    ((pointer) = (pointer) ? (pointer) : arena_alloc((carrier)->arena, sizeof *(pointer)))

// Neighbours start close together, so the step from one to the next is short.
static void carry_span(Carrier *carrier, Span *span)
{
    uint32_t from = carrier->position;
    uint32_t length = span->end - span->start;
    uint64_t step = carry_number(carrier, span->start < from ? 2 * (from - span->start) + 1
                                                             : 2 * (span->start - from));
    carrier->position = (uint32_t)(step % 2 ? from - step / 2 : from + step / 2);
    span->start = carrier->position;
    span->end = span->start + (uint32_t)carry_number(carrier, length);
    if (!carrier->package)
        span->source = carrier->source;
}

// Gives an offset plus one.
static size_t add_text(Package *package, Str text)
{
    size_t offset = package->texts.length;
    buffer_add_bytes(&package->texts, text.bytes, text.length);
    buffer_add_char(&package->texts, '\0');
    return offset + 1;
}

static size_t add_name(Package *package, const char *name)
{
    size_t *offset = map_get(&package->name_offsets, name);
    if (!offset) {
        offset = ARENA_NEW(package->texts.arena, size_t);
        *offset = add_text(package, str_from(name));
        map_put(package->texts.arena, &package->name_offsets, name, offset);
    }
    return *offset;
}

// It may be NULL.
static void carry_name(Carrier *carrier, const char **name)
{
    uint64_t offset = carry_number(carrier, *name ? add_name(carrier->package, *name) : 0);
    if (offset && !*name)
        *name = carrier->texts + offset - 1;
}

static void carry_names(Carrier *carrier, NameVec *names)
{
    CARRY_EACH (carrier, i, *names)
        carry_name(carrier, &names->items[i]);
}

static void carry_text(Carrier *carrier, Str *text)
{
    text->length = (size_t)carry_number(carrier, text->length);
    if (carrier->package)
        carry_number(carrier, add_text(carrier->package, *text));
    else
        text->bytes = carrier->texts + carry_number(carrier, 0) - 1;
}

static void carry_double(Carrier *carrier, double *value)
{
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = carry_number(carrier, bits);
    memcpy(value, &bits, sizeof bits);
}

// Expressions

static void carry_expr(Carrier *carrier, Expr **slot);
static void carry_body(Carrier *carrier, StmtVec *body);

static void carry_exprs(Carrier *carrier, ExprVec *exprs)
{
    CARRY_EACH (carrier, i, *exprs)
        carry_expr(carrier, &exprs->items[i]);
}

static void carry_arguments(Carrier *carrier, ExprVec *args, KeywordVec *keywords)
{
    carry_exprs(carrier, args);
    CARRY_EACH (carrier, i, *keywords) {
        carry_span(carrier, &keywords->items[i].span);
        carry_name(carrier, &keywords->items[i].name);
        carry_expr(carrier, &keywords->items[i].value);
    }
}

static void carry_function(Carrier *carrier, FunctionDef *function)
{
    carry_exprs(carrier, &function->decorators);
    CARRY(carrier, function->is_async);
    carry_name(carrier, &function->name);
    carry_span(carrier, &function->name_span);
    carry_names(carrier, &function->type_params);
    CARRY_EACH (carrier, i, function->params) {
        Param *param = &function->params.items[i];
        CARRY(carrier, param->kind);
        carry_span(carrier, &param->span);
        carry_name(carrier, &param->name);
        carry_expr(carrier, &param->annotation);
        carry_expr(carrier, &param->default_value);
    }
    carry_expr(carrier, &function->returns);
    function->packed_body = (uint32_t)carry_number(carrier, function->packed_body);
    carry_body(carrier, &function->body);
}

static void carry_comprehension(Carrier *carrier, Expr *expr)
{
    carry_expr(carrier, &expr->comprehension.element);
    carry_expr(carrier, &expr->comprehension.value);
    CARRY_EACH (carrier, i, expr->comprehension.clauses) {
        ForClause *clause = &expr->comprehension.clauses.items[i];
        CARRY(carrier, clause->is_async);
        carry_expr(carrier, &clause->target);
        carry_expr(carrier, &clause->iter);
        carry_exprs(carrier, &clause->ifs);
    }
}

static void carry_expr_parts(Carrier *carrier, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NONE:
    case EXPR_ELLIPSIS:
        break;
    case EXPR_BOOL:
        CARRY(carrier, expr->boolean);
        break;
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_IMAGINARY:
        carry_double(carrier, &expr->number.value);
        CARRY(carrier, expr->number.is_too_large);
        break;
    case EXPR_STR:
    case EXPR_BYTES:
        carry_text(carrier, &expr->text);
        break;
    case EXPR_NAME:
        carry_name(carrier, &expr->name);
        break;
    case EXPR_JOINED_STR:
    case EXPR_LIST:
    case EXPR_TUPLE:
    case EXPR_SET:
    case EXPR_AND:
    case EXPR_OR:
        carry_exprs(carrier, &expr->items);
        break;
    case EXPR_FORMATTED_VALUE:
        carry_expr(carrier, &expr->formatted.value);
        expr->formatted.conversion =
            (char)carry_number(carrier, (unsigned char)expr->formatted.conversion);
        carry_expr(carrier, &expr->formatted.spec);
        break;
    case EXPR_ATTRIBUTE:
        carry_expr(carrier, &expr->attribute.value);
        carry_name(carrier, &expr->attribute.name);
        break;
    case EXPR_SUBSCRIPT:
        carry_expr(carrier, &expr->subscript.value);
        carry_expr(carrier, &expr->subscript.index);
        break;
    case EXPR_SLICE:
        carry_expr(carrier, &expr->slice.lower);
        carry_expr(carrier, &expr->slice.upper);
        carry_expr(carrier, &expr->slice.step);
        break;
    case EXPR_STARRED:
    case EXPR_YIELD:
    case EXPR_YIELD_FROM:
    case EXPR_AWAIT:
        carry_expr(carrier, &expr->operand);
        break;
    case EXPR_DICT:
        carry_exprs(carrier, &expr->dict.keys);
        carry_exprs(carrier, &expr->dict.values);
        break;
    case EXPR_LIST_COMP:
    case EXPR_SET_COMP:
    case EXPR_DICT_COMP:
    case EXPR_GENERATOR:
        carry_comprehension(carrier, expr);
        break;
    case EXPR_BINARY:
        CARRY(carrier, expr->binary.op);
        carry_expr(carrier, &expr->binary.left);
        carry_expr(carrier, &expr->binary.right);
        break;
    case EXPR_UNARY:
        CARRY(carrier, expr->unary.op);
        carry_expr(carrier, &expr->unary.operand);
        break;
    case EXPR_COMPARE:
        carry_expr(carrier, &expr->compare.left);
        CARRY_EACH (carrier, i, expr->compare.rest) {
            CARRY(carrier, expr->compare.rest.items[i].op);
            carry_expr(carrier, &expr->compare.rest.items[i].right);
        }
        break;
    case EXPR_CONDITIONAL:
        carry_expr(carrier, &expr->conditional.body);
        carry_expr(carrier, &expr->conditional.test);
        carry_expr(carrier, &expr->conditional.orelse);
        break;
    case EXPR_NAMED:
        carry_expr(carrier, &expr->named.target);
        carry_expr(carrier, &expr->named.value);
        break;
    case EXPR_LAMBDA:
        carry_function(carrier, MADE(carrier, expr->lambda));
        break;
    case EXPR_CALL:
        carry_expr(carrier, &expr->call.callee);
        carry_arguments(carrier, &expr->call.args, &expr->call.keywords);
        break;
    }
}

// It may be NULL.
static void carry_expr(Carrier *carrier, Expr **slot)
{
    uint64_t tag = carry_number(carrier, *slot ? (*slot)->kind + 1 : 0);
    if (!tag)
        return;
    Expr *expr = MADE(carrier, *slot);
    expr->kind = (ExprKind)(tag - 1);
    carry_span(carrier, &expr->span);
    carry_expr_parts(carrier, expr);
}

// Statements

static void carry_pattern(Carrier *carrier, Pattern *pattern)
{
    CARRY(carrier, pattern->kind);
    carry_span(carrier, &pattern->span);
    carry_expr(carrier, &pattern->value);
    carry_name(carrier, &pattern->name);
    carry_exprs(carrier, &pattern->keys);
    CARRY_EACH (carrier, i, pattern->patterns)
        carry_pattern(carrier, MADE(carrier, pattern->patterns.items[i]));
    carry_names(carrier, &pattern->keyword_names);
    CARRY_EACH (carrier, i, pattern->keyword_patterns)
        carry_pattern(carrier, MADE(carrier, pattern->keyword_patterns.items[i]));
}

static void carry_match(Carrier *carrier, Stmt *stmt)
{
    carry_expr(carrier, &stmt->match.subject);
    CARRY_EACH (carrier, i, stmt->match.cases) {
        MatchCase *match_case = &stmt->match.cases.items[i];
        carry_pattern(carrier, MADE(carrier, match_case->pattern));
        carry_expr(carrier, &match_case->guard);
        carry_body(carrier, &match_case->body);
    }
}

static void carry_import(Carrier *carrier, Stmt *stmt)
{
    carry_name(carrier, &stmt->import.module);
    CARRY(carrier, stmt->import.level);
    CARRY_EACH (carrier, i, stmt->import.aliases) {
        Alias *alias = &stmt->import.aliases.items[i];
        carry_span(carrier, &alias->span);
        carry_name(carrier, &alias->name);
        carry_name(carrier, &alias->as_name);
    }
}

static void carry_try(Carrier *carrier, Stmt *stmt)
{
    CARRY(carrier, stmt->attempt.is_star);
    carry_body(carrier, &stmt->attempt.body);
    CARRY_EACH (carrier, i, stmt->attempt.handlers) {
        ExceptHandler *handler = &stmt->attempt.handlers.items[i];
        carry_span(carrier, &handler->span);
        carry_expr(carrier, &handler->type);
        carry_name(carrier, &handler->name);
        carry_body(carrier, &handler->body);
    }
    carry_body(carrier, &stmt->attempt.orelse);
    carry_body(carrier, &stmt->attempt.finalbody);
}

static void carry_with(Carrier *carrier, Stmt *stmt)
{
    CARRY(carrier, stmt->with.is_async);
    CARRY_EACH (carrier, i, stmt->with.items) {
        carry_expr(carrier, &stmt->with.items.items[i].context);
        carry_expr(carrier, &stmt->with.items.items[i].target);
    }
    carry_body(carrier, &stmt->with.body);
}

static void carry_class(Carrier *carrier, ClassDef *class_def)
{
    carry_exprs(carrier, &class_def->decorators);
    carry_name(carrier, &class_def->name);
    carry_span(carrier, &class_def->name_span);
    carry_names(carrier, &class_def->type_params);
    carry_arguments(carrier, &class_def->bases, &class_def->keywords);
    carry_body(carrier, &class_def->body);
}

static void carry_stmt_parts(Carrier *carrier, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_PASS:
    case STMT_BREAK:
    case STMT_CONTINUE:
        break;
    case STMT_EXPR:
    case STMT_RETURN:
        carry_expr(carrier, &stmt->value);
        break;
    case STMT_ASSIGN:
        carry_exprs(carrier, &stmt->assign.targets);
        carry_expr(carrier, &stmt->assign.value);
        break;
    case STMT_AUG_ASSIGN:
        CARRY(carrier, stmt->aug_assign.op);
        carry_expr(carrier, &stmt->aug_assign.target);
        carry_expr(carrier, &stmt->aug_assign.value);
        break;
    case STMT_ANN_ASSIGN:
    case STMT_TYPE_ALIAS:
        CARRY(carrier, stmt->ann_assign.is_simple);
        carry_expr(carrier, &stmt->ann_assign.target);
        carry_expr(carrier, &stmt->ann_assign.annotation);
        carry_expr(carrier, &stmt->ann_assign.value);
        break;
    case STMT_DELETE:
        carry_exprs(carrier, &stmt->targets);
        break;
    case STMT_RAISE:
        carry_expr(carrier, &stmt->raise.exception);
        carry_expr(carrier, &stmt->raise.cause);
        break;
    case STMT_ASSERT:
        carry_expr(carrier, &stmt->assertion.test);
        carry_expr(carrier, &stmt->assertion.message);
        break;
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        carry_names(carrier, &stmt->names);
        break;
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        carry_import(carrier, stmt);
        break;
    case STMT_IF:
    case STMT_WHILE:
        carry_expr(carrier, &stmt->branch.test);
        carry_body(carrier, &stmt->branch.body);
        carry_body(carrier, &stmt->branch.orelse);
        break;
    case STMT_FOR:
        CARRY(carrier, stmt->loop.is_async);
        carry_expr(carrier, &stmt->loop.target);
        carry_expr(carrier, &stmt->loop.iter);
        carry_body(carrier, &stmt->loop.body);
        carry_body(carrier, &stmt->loop.orelse);
        break;
    case STMT_TRY:
        carry_try(carrier, stmt);
        break;
    case STMT_WITH:
        carry_with(carrier, stmt);
        break;
    case STMT_MATCH:
        carry_match(carrier, stmt);
        break;
    case STMT_FUNCTION_DEF:
        carry_function(carrier, MADE(carrier, stmt->function));
        break;
    case STMT_CLASS_DEF:
        carry_class(carrier, MADE(carrier, stmt->class_def));
        break;
    }
}

static void carry_body(Carrier *carrier, StmtVec *body)
{
    CARRY_EACH (carrier, i, *body) {
        Stmt *stmt = MADE(carrier, body->items[i]);
        CARRY(carrier, stmt->kind);
        carry_span(carrier, &stmt->span);
        carry_names(carrier, &stmt->comments);
        carry_stmt_parts(carrier, stmt);
    }
}

size_t pack_body(Package *package, StmtVec body)
{
    size_t start = package->nodes.length;
    carry_body(&(Carrier){.package = package}, &body);
    return start;
}

StmtVec unpack_body(Arena *arena, const Source *source, const char *nodes, const char *texts)
{
    StmtVec body = {0};
    carry_body(&(Carrier){arena, NULL, source, (const unsigned char *)nodes, .texts = texts},
               &body);
    return body;
}
