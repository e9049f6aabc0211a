#include "frontend/blocks.h"

#include "frontend/explain.h"

static void parse_block(Parser *parser, int level, StmtVec *body);

const Line *block_peek_line(const Parser *parser)
{
    bool has_more = parser->next_line < parser->file.lines.count;
    return has_more && !reporter_is_full(parser->reporter)
               ? &parser->file.lines.items[parser->next_line]
               : NULL;
}

const Line *block_take_line(Parser *parser)
{
    const Line *line = &parser->file.lines.items[parser->next_line++];
    parser->reporter->has_failed = line->is_broken;
    return line;
}

bool block_next_is_deeper(const Parser *parser, const Line *line)
{
    const Line *next = block_peek_line(parser);
    return next && next->level > line->level;
}

bool block_next_is_clause(const Parser *parser, const Clause *previous, const char *keyword)
{
    const Line *next = block_peek_line(parser);
    return next && next->level == previous->line->level && token_is(next->tokens.first, keyword);
}

Diagnostic *block_report_missing(Parser *parser, const Line *line, const char *code,
                                 const char *message)
{
    const Line *next = block_peek_line(parser);
    parser->reporter->has_failed = next && next->is_misaligned;
    const Source *source = parser->reporter->source;
    uint32_t end = (uint32_t)source->text.length - text_ends_with(source->text.bytes, "\n");
    Span span = next ? next->tokens.first->span : (Span){source, end, end};
    return reporter_error(parser->reporter, code, span, "%s after line %d", message,
                          span_line(line->tokens.first->span));
}

static void report_missing_colon(Parser *parser, const Clause *clause)
{
    Tokens header = clause->header;
    const Token *last = header.end - 1;
    const Token *brace = tokens_find(header, "{");
    if (token_is(clause->keyword, "for") && token_is(header.first, "(") &&
        tokens_find(header, "in") == header.end)
        explain_counting_loop(parser->reporter, clause->keyword->span);
    else if (brace < header.end && (brace == header.first || token_ends_operand(brace - 1)))
        parser_refuse(parser, brace);
    else if (token_is(header.first, "="))
        parser_refuse(parser, header.first);
    else if (last->kind == TOKEN_OPERATOR && !token_is(last, ";") && !token_is(last, "..."))
        parser_refuse(parser, header.end);
    else
        reporter_error(parser->reporter, ERROR_SYNTAX, last->span, "expected `:` after this")
            ->help = "end the line with `:` and indent the block";
}

Clause block_take_clause(Parser *parser, Stmt *stmt)
{
    const Line *line = block_take_line(parser);
    Tokens tokens = line->tokens;
    Clause clause = {line, .is_async = token_is(tokens.first, "async")};
    clause.keyword = tokens.first + clause.is_async;
    Token *colon = line->is_broken ? tokens.end : tokens_find(tokens, ":");
    clause.header = (Tokens){clause.keyword + 1, colon};
    clause.rest = (Tokens){colon + (colon < tokens.end), tokens.end};
    if (colon == tokens.end && !line->is_broken)
        report_missing_colon(parser, &clause);
    if (stmt)
        parser_attach_comments(parser, stmt, colon);
    return clause;
}

StmtVec parse_body(Parser *parser, const Clause *clause, Stmt *stmt)
{
    StmtVec body = {0};
    bool is_sound = !parser->reporter->has_failed;
    parser->depth++;
    if (is_sound && clause->rest.first < clause->rest.end)
        parse_simple_statements(parser, clause->rest, &body);
    else if (block_next_is_deeper(parser, clause->line))
        parse_block(parser, clause->line->level + 1, &body);
    else if (is_sound)
        block_report_missing(parser, clause->line, ERROR_INDENTATION, "expected an indented block")
            ->help = "indent the block, or write `pass` if it has nothing to do";
    parser->depth--;
    if (body.count)
        stmt->span.end = VEC_LAST(body)->span.end;
    return body;
}

static void parse_line(Parser *parser, const Line *line, StmtVec *body)
{
    if (parse_compound_statement(parser, line, body))
        return;
    if (block_take_line(parser)->is_broken) {
        VEC_PUSH(parser->arena, *body,
                 parser_new_stmt(parser, STMT_PASS, line->tokens.first->span));
    } else {
        parse_simple_statements(parser, line->tokens, body);
    }
}

void parse_stray_block(Parser *parser, const Line *line)
{
    parser->reporter->has_failed |= line->is_misaligned;
    reporter_error(parser->reporter, ERROR_INDENTATION, line->tokens.first->span,
                   "unexpected indentation")
        ->help = "line it up with the statement above; only a line that ends in `:` opens a block";
    parse_block(parser, line->level, &(StmtVec){0});
}

static void parse_block(Parser *parser, int level, StmtVec *body)
{
    for (const Line *line; (line = block_peek_line(parser)) && line->level >= level;) {
        if (line->level > level)
            parse_stray_block(parser, line);
        else
            parse_line(parser, line, body);
    }
}

StmtVec parse_module(Parser *parser)
{
    StmtVec body = {0};
    parser->reporter->has_failed = false;
    parse_block(parser, 0, &body);
    return body;
}
