// Compound statements: which clauses each may have, and in what order.
#include "frontend/blocks.h"
#include "frontend/explain.h"
#include "frontend/headers.h"

// An `elif` chain stops this far short of the depth limit, so that it gets one report rather than
// one for each expression in its last branches.
enum { BRANCH_HEADROOM = 100 };

// `else:`, `try:` or `finally:`.
static StmtVec parse_plain_clause(Parser *parser, const Clause *clause, Stmt *stmt)
{
    if (clause->header.first < clause->header.end)
        parser_refuse(parser, clause->header.first);
    return parse_body(parser, clause, stmt);
}

static StmtVec parse_optional_clause(Parser *parser, const Clause *previous, const char *keyword,
                                     Stmt *stmt)
{
    if (!block_next_is_clause(parser, previous, keyword))
        return (StmtVec){0};
    Clause clause = block_take_clause(parser, NULL);
    return parse_plain_clause(parser, &clause, stmt);
}

static Stmt *new_stmt(Parser *parser, StmtKind kind)
{
    return parser_new_stmt(parser, kind,
                           parser->file.lines.items[parser->next_line].tokens.first->span);
}

static Clause parse_branch(Parser *parser, Stmt *stmt)
{
    Clause clause = block_take_clause(parser, stmt);
    if (token_is(clause.keyword, "else"))
        parser_refuse(parser, clause.header.first);
    stmt->branch.test = parse_tokens(parser, clause.header, LEVEL_NAMED);
    stmt->branch.body = parse_body(parser, &clause, stmt);
    return clause;
}

// `else if` is refused, but the rest of its chain should not be.
static bool next_is_elif(const Parser *parser, const Clause *previous)
{
    return block_next_is_clause(parser, previous, "elif") ||
           (block_next_is_clause(parser, previous, "else") &&
            token_is(block_peek_line(parser)->tokens.first + 1, "if"));
}

// Passes over what is left of a chain that is too long.
static void skip_branches(Parser *parser, const Clause *clause)
{
    while (block_next_is_deeper(parser, clause->line) || next_is_elif(parser, clause) ||
           block_next_is_clause(parser, clause, "else"))
        parser->next_line++;
}

static Stmt *parse_if(Parser *parser)
{
    int depth = parser->depth;

    Stmt *first = new_stmt(parser, STMT_IF);
    Stmt *last = first;
    Clause clause = parse_branch(parser, first);
    while (next_is_elif(parser, &clause)) {
        Stmt *next = new_stmt(parser, STMT_IF);
        if (parser->depth >= MAX_TREE_DEPTH - BRANCH_HEADROOM) {
            parser->reporter->has_failed = false;
            explain_depth(parser->reporter, next->span);
            skip_branches(parser, &clause);
            break;
        }
        parser->depth++;
        clause = parse_branch(parser, next);
        VEC_PUSH(parser->arena, last->branch.orelse, next);
        last = next;
    }
    last->branch.orelse = parse_optional_clause(parser, &clause, "else", last);
    for (Stmt *stmt = first; stmt != last; stmt = stmt->branch.orelse.items[0])
        stmt->span.end = last->span.end;
    parser->depth = depth;
    return first;
}

static Stmt *parse_while(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_WHILE);
    Clause clause = parse_branch(parser, stmt);
    stmt->branch.orelse = parse_optional_clause(parser, &clause, "else", stmt);
    return stmt;
}

static Stmt *parse_for(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_FOR);
    Clause clause = block_take_clause(parser, stmt);
    stmt->loop.is_async = clause.is_async;
    parse_for_header(parser, clause.header, stmt);
    stmt->loop.body = parse_body(parser, &clause, stmt);
    stmt->loop.orelse = parse_optional_clause(parser, &clause, "else", stmt);
    return stmt;
}

static Stmt *parse_with(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_WITH);
    Clause clause = block_take_clause(parser, stmt);
    stmt->with.is_async = clause.is_async;
    parse_with_header(parser, clause.header, stmt);
    stmt->with.body = parse_body(parser, &clause, stmt);
    return stmt;
}

static void parse_handler(Parser *parser, Stmt *stmt)
{
    Clause clause = block_take_clause(parser, NULL);
    ExceptHandler handler = {.span = token_span(clause.keyword, clause.header.end - 1)};
    bool is_star = token_is(clause.header.first, "*");
    clause.header.first += is_star;
    if (is_star && clause.header.first == clause.header.end)
        parser_refuse(parser, clause.header.end);
    if (stmt->attempt.handlers.count && is_star != stmt->attempt.is_star)
        reporter_error(parser->reporter, ERROR_SYNTAX, handler.span,
                       "one `try` cannot have both `except` and `except*`");
    stmt->attempt.is_star = is_star;
    parse_except_header(parser, clause.header, &handler);
    handler.body = parse_body(parser, &clause, stmt);
    VEC_PUSH(parser->arena, stmt->attempt.handlers, handler);
}

static Stmt *parse_try(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_TRY);
    Clause clause = block_take_clause(parser, stmt);
    bool is_sound = !parser->reporter->has_failed;
    stmt->attempt.body = parse_plain_clause(parser, &clause, stmt);
    if (is_sound && stmt->attempt.body.count && !block_next_is_clause(parser, &clause, "except") &&
        !block_next_is_clause(parser, &clause, "finally"))
        block_report_missing(parser, clause.line, ERROR_SYNTAX, "expected `except` or `finally`");
    while (block_next_is_clause(parser, &clause, "except"))
        parse_handler(parser, stmt);
    stmt->attempt.orelse = parse_optional_clause(parser, &clause, "else", stmt);
    stmt->attempt.finalbody = parse_optional_clause(parser, &clause, "finally", stmt);
    return stmt;
}

static void parse_case(Parser *parser, Stmt *stmt)
{
    bool is_case = token_is_name(block_peek_line(parser)->tokens.first, "case");
    if (!is_case) {
        parser->reporter->has_failed = block_peek_line(parser)->is_broken;
        reporter_error(parser->reporter, ERROR_SYNTAX, block_peek_line(parser)->tokens.first->span,
                       "expected `case`")
            ->help = "a `match` holds only cases; `case _:` takes whatever is left";
        parser->file.lines.items[parser->next_line].is_broken = true;
    }
    Clause clause = block_take_clause(parser, NULL);
    MatchCase match_case = {0};
    parse_case_header(parser, clause.header, &match_case);
    if (parser->reporter->has_failed) {
        match_case = (MatchCase){.pattern = ARENA_NEW(parser->arena, Pattern)};
        match_case.pattern->kind = PATTERN_SEQUENCE;
    }
    match_case.body = parse_body(parser, &clause, stmt);
    VEC_PUSH(parser->arena, stmt->match.cases, match_case);
}

static Stmt *parse_match(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_MATCH);
    parser->may_have.pattern = true;
    Clause clause = block_take_clause(parser, stmt);
    if (clause.rest.first < clause.rest.end)
        parser_refuse(parser, clause.rest.first);
    stmt->match.subject = parse_match_header(parser, clause.header);
    if (!block_next_is_deeper(parser, clause.line))
        parse_body(parser, &clause, stmt);
    while (block_next_is_deeper(parser, clause.line)) {
        if (block_peek_line(parser)->level == clause.line->level + 1)
            parse_case(parser, stmt);
        else
            parse_stray_block(parser, block_peek_line(parser));
    }
    return stmt;
}

static Stmt *parse_def(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_FUNCTION_DEF);
    Clause clause = block_take_clause(parser, stmt);
    stmt->function = ARENA_NEW(parser->arena, FunctionDef);
    stmt->function->is_async = clause.is_async;
    parse_def_header(parser, clause.header, stmt->function);
    int earlier_imports = parser->import_count;
    int earlier_private_names = parser->private_name_count;
    stmt->function->body = parse_body(parser, &clause, stmt);
    stmt->lacks_import = parser->import_count == earlier_imports;
    stmt->function->body_lacks_private_names = parser->private_name_count == earlier_private_names;
    return stmt;
}

static Stmt *parse_class(Parser *parser)
{
    Stmt *stmt = new_stmt(parser, STMT_CLASS_DEF);
    Clause clause = block_take_clause(parser, stmt);
    stmt->class_def = ARENA_NEW(parser->arena, ClassDef);
    parse_class_header(parser, clause.header, stmt->class_def);
    stmt->class_def->body = parse_body(parser, &clause, stmt);
    return stmt;
}

static bool starts_with(const Line *line, const char *keyword, bool may_be_async)
{
    const Token *first = line->tokens.first;
    return token_is(first + (may_be_async && token_is(first, "async")), keyword);
}

static Stmt *parse_decorated(Parser *parser)
{
    ExprVec decorators = {0};
    const Line *line = NULL;
    const Line *next = block_peek_line(parser);
    int level = next->level;
    for (; next && next->level == level && starts_with(next, "@", false);
         next = block_peek_line(parser)) {
        line = block_take_line(parser);
        Tokens tokens = {line->tokens.first + 1, line->tokens.end};
        Expr *decorator = parse_tokens(parser, tokens, LEVEL_NAMED);
        VEC_PUSH(parser->arena, decorators, decorator);
    }
    Stmt *stmt = NULL;
    if (next && next->level == level && starts_with(next, "def", true)) {
        stmt = parse_def(parser);
        stmt->function->decorators = decorators;
    } else if (next && next->level == level && starts_with(next, "class", false)) {
        stmt = parse_class(parser);
        stmt->class_def->decorators = decorators;
    } else if (line && !parser->reporter->has_failed) {
        block_report_missing(parser, line, ERROR_SYNTAX, "expected `def` or `class`");
    }
    return stmt;
}

// A clause that continues nothing.
static Stmt *parse_orphan(Parser *parser)
{
    const Line *line = block_take_line(parser);
    const Token *keyword = line->tokens.first;
    bool is_of_try = token_is(keyword, "except") || token_is(keyword, "finally");
    reporter_error(parser->reporter, ERROR_SYNTAX, keyword->span, "this `%s` continues no `%s`",
                   keyword->word, is_of_try ? "try" : "if")
        ->help = "line it up with the statement that it belongs to, directly after that block";
    return NULL;
}

// `match` is a keyword only in a line that ends in a colon, or that would be a header if it did.
static bool starts_match(const Parser *parser, const Line *line)
{
    if (!token_is_name(line->tokens.first, "match"))
        return false;
    const Line *next = line + 1;
    return token_is(line->tokens.end - 1, ":") ||
           (parser->next_line + 1 < parser->file.lines.count && next->level > line->level &&
            token_is_name(next->tokens.first, "case"));
}

static const struct {
    const char *keyword;
    bool may_be_async;
    Stmt *(*parse)(Parser *parser);
} compound_statements[] = {
    {"if", false, parse_if},         {"def", true, parse_def},
    {"for", true, parse_for},        {"while", false, parse_while},
    {"try", false, parse_try},       {"with", true, parse_with},
    {"class", false, parse_class},   {"@", false, parse_decorated},
    {"elif", false, parse_orphan},   {"else", false, parse_orphan},
    {"except", false, parse_orphan}, {"finally", false, parse_orphan},
};

bool parse_compound_statement(Parser *parser, const Line *line, StmtVec *body)
{
    Stmt *(*parse)(Parser *) = starts_match(parser, line) ? parse_match : NULL;
    for (int i = 0; i < COUNT_OF(compound_statements) && !parse; i++) {
        if (starts_with(line, compound_statements[i].keyword, compound_statements[i].may_be_async))
            parse = compound_statements[i].parse;
    }
    Stmt *stmt = parse ? parse(parser) : NULL;
    if (stmt)
        VEC_PUSH(parser->arena, *body, stmt);
    return parse != NULL;
}
