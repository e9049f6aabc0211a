// Parses each file named on standard input, and prints one line for it: its tree in the notation
// of cpython_tree.py, or `!` and its errors.
#include "frontend/frontend.h"
#include "frontend/packing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void dump_expr(const Expr *expr);
static void dump_stmt(const Stmt *stmt);

#define DUMP_LIST(vec, statement) \
    do {                          \
        fputs("[ ", stdout);      \
        VEC_EACH (i, vec) {       \
            statement;            \
        }                         \
        fputs("] ", stdout);      \
    } while (0)

static void dump_word(const char *word)
{
    fputs(word ? word : "-", stdout);
    putchar(' ');
}

static void dump_number(int number)
{
    printf("%d ", number);
}

static void dump_bytes(Str text)
{
    putchar('x');
    for (size_t i = 0; i < text.length; i++) {
        putchar("0123456789abcdef"[(unsigned char)text.bytes[i] >> 4]);
        putchar("0123456789abcdef"[text.bytes[i] & 0xF]);
    }
    putchar(' ');
}

// The line and byte column of both ends.
static void dump_span(Span span)
{
    int line = span_line(span);
    int end_line = span_line((Span){span.source, span.end, span.end});
    const uint32_t *starts = span.source->line_starts.items;
    printf("@%d:%" PRIu32 "-%d:%" PRIu32 " ", line, span.start - starts[line - 1], end_line,
           span.end - starts[end_line - 1]);
}

static void dump_exprs(ExprVec exprs)
{
    DUMP_LIST(exprs, dump_expr(exprs.items[i]));
}

static void dump_body(StmtVec body)
{
    DUMP_LIST(body, dump_stmt(body.items[i]));
}

static void dump_names(NameVec names)
{
    DUMP_LIST(names, dump_word(names.items[i]));
}

static void dump_keywords(KeywordVec keywords)
{
    DUMP_LIST(keywords, dump_word(keywords.items[i].name); dump_expr(keywords.items[i].value));
}

static void dump_params(const FunctionDef *function)
{
    const Param *params = function->params.items;
    DUMP_LIST(function->params, dump_number((int)params[i].kind); dump_word(params[i].name);
              dump_expr(params[i].annotation); dump_expr(params[i].default_value));
}

static void dump_binary_op(BinaryOp op)
{
    static const char *const names[] = {"Add",      "Sub",   "Mult",  "MatMult", "Div",
                                        "FloorDiv", "Mod",   "Pow",   "LShift",  "RShift",
                                        "BitAnd",   "BitOr", "BitXor"};
    dump_word(names[op]);
}

static void dump_comprehension(const Expr *expr)
{
    const ForClause *clauses = expr->comprehension.clauses.items;
    dump_expr(expr->comprehension.element);
    if (expr->comprehension.value)
        dump_expr(expr->comprehension.value);
    DUMP_LIST(expr->comprehension.clauses, dump_expr(clauses[i].target); dump_expr(clauses[i].iter);
              dump_exprs(clauses[i].ifs); dump_number(clauses[i].is_async));
}

static void dump_operation(const Expr *expr)
{
    static const char *const unary[] = {"Not", "Invert", "UAdd", "USub"};
    static const char *const compare[] = {"Eq",  "NotEq", "Lt",    "LtE", "Gt",
                                          "GtE", "Is",    "IsNot", "In",  "NotIn"};
    if (expr->kind == EXPR_UNARY) {
        dump_word(unary[expr->unary.op]);
        dump_expr(expr->unary.operand);
    } else if (expr->kind == EXPR_BINARY) {
        dump_expr(expr->binary.left);
        dump_binary_op(expr->binary.op);
        dump_expr(expr->binary.right);
    } else {
        dump_expr(expr->compare.left);
        DUMP_LIST(expr->compare.rest, dump_word(compare[expr->compare.rest.items[i].op]));
        DUMP_LIST(expr->compare.rest, dump_expr(expr->compare.rest.items[i].right));
    }
}

static void dump_expr_fields(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NONE:
    case EXPR_ELLIPSIS:
        break;
    case EXPR_BOOL:
        dump_number(expr->boolean);
        break;
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_IMAGINARY:
        printf("%.17g %d ", expr->number.value, expr->number.is_too_large);
        break;
    case EXPR_STR:
    case EXPR_BYTES:
        dump_bytes(expr->text);
        break;
    case EXPR_JOINED_STR:
    case EXPR_LIST:
    case EXPR_TUPLE:
    case EXPR_SET:
    case EXPR_AND:
    case EXPR_OR:
        dump_exprs(expr->items);
        break;
    case EXPR_FORMATTED_VALUE:
        dump_expr(expr->formatted.value);
        dump_number(expr->formatted.conversion ? expr->formatted.conversion : -1);
        dump_expr(expr->formatted.spec);
        break;
    case EXPR_NAME:
        dump_word(expr->name);
        break;
    case EXPR_ATTRIBUTE:
        dump_expr(expr->attribute.value);
        dump_word(expr->attribute.name);
        break;
    case EXPR_SUBSCRIPT:
        dump_expr(expr->subscript.value);
        dump_expr(expr->subscript.index);
        break;
    case EXPR_SLICE:
        dump_expr(expr->slice.lower);
        dump_expr(expr->slice.upper);
        dump_expr(expr->slice.step);
        break;
    case EXPR_STARRED:
    case EXPR_YIELD:
    case EXPR_YIELD_FROM:
    case EXPR_AWAIT:
        dump_expr(expr->operand);
        break;
    case EXPR_DICT:
        dump_exprs(expr->dict.keys);
        dump_exprs(expr->dict.values);
        break;
    case EXPR_LIST_COMP:
    case EXPR_SET_COMP:
    case EXPR_DICT_COMP:
    case EXPR_GENERATOR:
        dump_comprehension(expr);
        break;
    case EXPR_BINARY:
    case EXPR_UNARY:
    case EXPR_COMPARE:
        dump_operation(expr);
        break;
    case EXPR_CONDITIONAL:
        dump_expr(expr->conditional.test);
        dump_expr(expr->conditional.body);
        dump_expr(expr->conditional.orelse);
        break;
    case EXPR_NAMED:
        dump_expr(expr->named.target);
        dump_expr(expr->named.value);
        break;
    case EXPR_LAMBDA:
        dump_params(expr->lambda);
        dump_expr(expr->lambda->body.items[0]->value);
        break;
    case EXPR_CALL:
        dump_expr(expr->call.callee);
        dump_exprs(expr->call.args);
        dump_keywords(expr->call.keywords);
        break;
    }
}

static void dump_expr(const Expr *expr)
{
    static const char *const names[] = {
        "None",    "Ellipsis",  "bool",         "int",       "float",
        "complex", "str",       "bytes",        "JoinedStr", "FormattedValue",
        "Name",    "Attribute", "Subscript",    "Slice",     "Starred",
        "List",    "Tuple",     "Set",          "Dict",      "ListComp",
        "SetComp", "DictComp",  "GeneratorExp", "And",       "Or",
        "BinOp",   "UnaryOp",   "Compare",      "IfExp",     "NamedExpr",
        "Lambda",  "Call",      "Yield",        "YieldFrom", "Await",
    };
    if (!expr) {
        dump_word(NULL);
        return;
    }
    dump_word(names[expr->kind]);
    dump_span(expr->span);
    dump_expr_fields(expr);
}

static void dump_pattern(const Pattern *pattern)
{
    static const char *const names[] = {"Value", "Singleton", "Sequence", "Mapping",
                                        "Class", "Star",      "As",       "Or"};
    dump_word(names[pattern->kind]);
    dump_expr(pattern->value);
    dump_word(pattern->name);
    dump_exprs(pattern->keys);
    DUMP_LIST(pattern->patterns, dump_pattern(pattern->patterns.items[i]));
    dump_names(pattern->keyword_names);
    DUMP_LIST(pattern->keyword_patterns, dump_pattern(pattern->keyword_patterns.items[i]));
}

static void dump_import(const Stmt *stmt)
{
    const Alias *aliases = stmt->import.aliases.items;
    if (stmt->kind == STMT_IMPORT_FROM)
        dump_word(stmt->import.module);
    DUMP_LIST(stmt->import.aliases, dump_word(aliases[i].name); dump_word(aliases[i].as_name));
    if (stmt->kind == STMT_IMPORT_FROM)
        dump_number(stmt->import.level);
}

static void dump_try(const Stmt *stmt)
{
    const ExceptHandler *handlers = stmt->attempt.handlers.items;
    dump_body(stmt->attempt.body);
    DUMP_LIST(stmt->attempt.handlers, dump_expr(handlers[i].type); dump_word(handlers[i].name);
              dump_body(handlers[i].body));
    dump_body(stmt->attempt.orelse);
    dump_body(stmt->attempt.finalbody);
}

static void dump_with(const Stmt *stmt)
{
    const WithItem *items = stmt->with.items.items;
    DUMP_LIST(stmt->with.items, dump_expr(items[i].context); dump_expr(items[i].target));
    dump_body(stmt->with.body);
}

static void dump_match(const Stmt *stmt)
{
    const MatchCase *cases = stmt->match.cases.items;
    dump_expr(stmt->match.subject);
    DUMP_LIST(stmt->match.cases, dump_pattern(cases[i].pattern); dump_expr(cases[i].guard);
              dump_body(cases[i].body));
}

static void dump_stmt_fields(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_PASS:
    case STMT_BREAK:
    case STMT_CONTINUE:
        break;
    case STMT_EXPR:
    case STMT_RETURN:
        dump_expr(stmt->value);
        break;
    case STMT_ASSIGN:
        dump_exprs(stmt->assign.targets);
        dump_expr(stmt->assign.value);
        break;
    case STMT_AUG_ASSIGN:
        dump_expr(stmt->aug_assign.target);
        dump_binary_op(stmt->aug_assign.op);
        dump_expr(stmt->aug_assign.value);
        break;
    case STMT_ANN_ASSIGN:
    case STMT_TYPE_ALIAS:
        dump_expr(stmt->ann_assign.target);
        dump_expr(stmt->ann_assign.annotation);
        dump_expr(stmt->ann_assign.value);
        dump_number(stmt->ann_assign.is_simple);
        break;
    case STMT_DELETE:
        dump_exprs(stmt->targets);
        break;
    case STMT_RAISE:
        dump_expr(stmt->raise.exception);
        dump_expr(stmt->raise.cause);
        break;
    case STMT_ASSERT:
        dump_expr(stmt->assertion.test);
        dump_expr(stmt->assertion.message);
        break;
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        dump_names(stmt->names);
        break;
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        dump_import(stmt);
        break;
    case STMT_IF:
    case STMT_WHILE:
        dump_expr(stmt->branch.test);
        dump_body(stmt->branch.body);
        dump_body(stmt->branch.orelse);
        break;
    case STMT_FOR:
        dump_expr(stmt->loop.target);
        dump_expr(stmt->loop.iter);
        dump_body(stmt->loop.body);
        dump_body(stmt->loop.orelse);
        break;
    case STMT_TRY:
        dump_try(stmt);
        break;
    case STMT_WITH:
        dump_with(stmt);
        break;
    case STMT_MATCH:
        dump_match(stmt);
        break;
    case STMT_FUNCTION_DEF:
        dump_word(stmt->function->name);
        dump_params(stmt->function);
        dump_body(stmt->function->body);
        dump_exprs(stmt->function->decorators);
        dump_expr(stmt->function->returns);
        dump_names(stmt->function->type_params);
        break;
    case STMT_CLASS_DEF:
        dump_word(stmt->class_def->name);
        dump_exprs(stmt->class_def->bases);
        dump_keywords(stmt->class_def->keywords);
        dump_body(stmt->class_def->body);
        dump_exprs(stmt->class_def->decorators);
        dump_names(stmt->class_def->type_params);
        break;
    }
}

static void dump_stmt(const Stmt *stmt)
{
    static const char *const names[] = {
        "Expr",   "Assign",   "AugAssign", "AnnAssign",  "TypeAlias",   "Delete",
        "Pass",   "Break",    "Continue",  "Return",     "Raise",       "Assert",
        "Global", "Nonlocal", "Import",    "ImportFrom", "If",          "While",
        "For",    "Try",      "With",      "Match",      "FunctionDef", "ClassDef",
    };
    if ((stmt->kind == STMT_FOR && stmt->loop.is_async) ||
        (stmt->kind == STMT_WITH && stmt->with.is_async) ||
        (stmt->kind == STMT_FUNCTION_DEF && stmt->function->is_async))
        fputs("Async", stdout);
    dump_word(stmt->kind == STMT_TRY && stmt->attempt.is_star ? "TryStar" : names[stmt->kind]);
    dump_number(span_line(stmt->span));
    dump_stmt_fields(stmt);
}

static void dump_errors(const Diagnostics *diagnostics)
{
    putchar('!');
    VEC_EACH (i, diagnostics->list) {
        const Diagnostic *error = diagnostics->list.items[i];
        printf("\t%d|%s|%s", span_line(error->span), error->code, error->message);
        if (error->help)
            printf("; %s", error->help);
    }
}

static Str read_file(Arena *arena, FILE *file)
{
    Buffer bytes = {.arena = arena};
    char block[BUFSIZ];
    while (!feof(file) && !ferror(file))
        buffer_add_bytes(&bytes, block, fread(block, 1, sizeof block, file));
    return buffer_str(&bytes);
}

// So that every comparison with CPython also tests the packing.
static StmtVec repacked(Arena *arena, const SyntaxTree *tree)
{
    Package package = {.nodes.arena = arena, .texts.arena = arena};
    size_t start = pack_body(&package, tree->body);
    return unpack_body(arena, tree->source, package.nodes.bytes + start, package.texts.bytes);
}

int main(void)
{
    char path[FILENAME_MAX];
    while (fgets(path, sizeof path, stdin)) {
        path[strcspn(path, "\n")] = '\0';
        FILE *file = fopen(path, "rb");
        if (!file) {
            perror(path);
            return 1;
        }
        Arena *arena = arena_create();
        Diagnostics diagnostics = {.arena = arena};
        const SyntaxTree *tree = frontend_parse(arena, &diagnostics, path, read_file(arena, file));
        if (tree)
            dump_body(repacked(arena, tree));
        else
            dump_errors(&diagnostics);
        putchar('\n');
        fflush(stdout);
        fclose(file);
        arena_destroy(arena);
    }
    return 0;
}
