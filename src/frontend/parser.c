#include "frontend/parser.h"

#include "frontend/decode.h"
#include "frontend/explain.h"
#include "frontend/unicode.h"

const Node *parser_begin(Parser *parser, Form form, Tokens tokens)
{
    if (parser->reporter->has_failed)
        return NULL;
    parser->tokens = tokens;
    return grammar_parse(parser->grammar, form, tokens);
}

void parser_finish(Parser *parser)
{
    for (const Token *token = parser->tokens.first; token < parser->tokens.end; token++) {
        if (token->is_hidden)
            reporter_error(parser->reporter, ERROR_SYNTAX, token->span,
                           "cannot unpack with `*` here")
                ->note = "`*` goes before an argument, or an item of a list, tuple or set";
        if (token_hides_items(token))
            parser_refuse(parser, token);
    }
}

bool parser_claim_star(Parser *parser, const Node *node)
{
    Token *star = node_first(parser, node) - 1;
    bool is_starred = star->is_hidden;
    star->is_hidden = false;
    return is_starred;
}

void parser_refuse(Parser *parser, const Token *token)
{
    explain_syntax_error(parser->reporter, token);
}

static const char *shared_name(Parser *parser, Str text)
{
    parser->spelling.length = 0;
    buffer_add_bytes(&parser->spelling, text.bytes, text.length);
    char *name = map_get(&parser->cache->names, parser->spelling.bytes);
    if (!name) {
        name = text_copy(parser->texts, text.bytes, text.length);
        map_put(parser->cache->arena, &parser->cache->names, name, name);
    }
    return name;
}

static const char *note_name(Parser *parser, const char *name)
{
    if (name[0] == '_' && name[1] == '_') {
        parser->private_name_count += !text_ends_with(name, "__");
        parser->may_have.debug |= text_equal(name, "__debug__");
    }
    parser->may_have.type_checking |= text_equal(name, "TYPE_CHECKING");
    return name;
}

const char *parser_name(Parser *parser, const Token *token)
{
    if (token->kind != TOKEN_NAME) {
        parser_refuse(parser, token);
        return "";
    }
    Str text = span_text(token->span);
    size_t ascii = 0;
    while (ascii < text.length && (unsigned char)text.bytes[ascii] < 0x80)
        ascii++;
    if (ascii == text.length)
        return note_name(parser, shared_name(parser, text));
    if (text.length > MAX_UNICODE_NAME_SIZE) {
        reporter_error(parser->reporter, ERROR_LIMIT, token->span,
                       "this name is longer than %d bytes", MAX_UNICODE_NAME_SIZE);
        return "";
    }
    const char *name = unicode_normalize_name(parser->texts, text);
    if (text_equal(name, "None") || text_equal(name, "True") || text_equal(name, "False"))
        reporter_error(parser->reporter, ERROR_CHARACTER, token->span,
                       "write `%s` in plain letters", name);
    return note_name(parser, name);
}

const char *parser_dotted_name(Parser *parser, const Node *node)
{
    Buffer name = {.arena = parser->texts};
    for (int i = 0; i < node->count; i++) {
        buffer_add(&name, i ? "." : "");
        buffer_add(&name, parser_name(parser, node_first(parser, &node->children[i])));
    }
    return buffer_str(&name).bytes;
}

Expr *parser_new_expr(Parser *parser, ExprKind kind, Span span)
{
    Expr *expr = ARENA_NEW(parser->arena, Expr);
    expr->kind = kind;
    expr->span = span;
    return expr;
}

Stmt *parser_new_stmt(Parser *parser, StmtKind kind, Span span)
{
    Stmt *stmt = ARENA_NEW(parser->arena, Stmt);
    stmt->kind = kind;
    stmt->lacks_walrus = !parser->may_have.walrus;
    stmt->span = span;
    return stmt;
}

// A `#!` line and a coding line are about the Python file, not the program.
static bool is_about_the_file(Span comment)
{
    Str text = span_text(comment);
    return (comment.start == 0 && text_starts_with(text.bytes, "#!")) ||
           (span_line(comment) <= 2 && span_column(comment) == 1 &&
            decode_coding_name(text).length);
}

void parser_attach_comments(Parser *parser, Stmt *stmt, const Token *last)
{
    const char *text = parser->reporter->source->text.bytes;
    uint32_t end = last->span.end + (uint32_t)strspn(text + last->span.end, " \t\f;");
    for (; parser->next_comment < parser->file.comments.count; parser->next_comment++) {
        Span comment = parser->file.comments.items[parser->next_comment];
        if (comment.start > end)
            break;
        if (!is_about_the_file(comment))
            VEC_PUSH(parser->arena, stmt->comments,
                     text_copy(parser->texts, text + comment.start + 1,
                               comment.end - comment.start - 1));
    }
}

bool node_has_comma(const Parser *parser, const Node *node)
{
    return node->count != 1 || (node->children[0].last < node->last &&
                                token_is(node_last(parser, &node->children[0]) + 1, ","));
}
