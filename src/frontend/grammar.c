#include "frontend/grammar.h"

#include "frontend/assembly.h"
#include "frontend/explain.h"

enum { LONG_DISPLAY = 48 }; // in tokens

struct Grammar {
    Reporter *reporter;
    ParseCache *cache;
    ShapeParser *parser;
    Assembler *assembler; // or NULL
    Buffer shape;
};

Grammar *grammar_create(Arena *arena, Reporter *reporter, ParseCache *cache, bool assembles)
{
    Grammar *grammar = ARENA_NEW(arena, Grammar);
    *grammar = (Grammar){reporter, cache, shape_parser_create(arena, cache), .shape.arena = arena};
    if (assembles)
        grammar->assembler = assembler_create(arena, cache->arena, grammar->parser);
    return grammar;
}

void grammar_destroy(Grammar *grammar)
{
    shape_parser_destroy(grammar->parser);
}

static bool is_prefix_star(const Token *token, Tokens tokens)
{
    return token_is(token, "*") && (token == tokens.first || !token_ends_operand(token - 1)) &&
           !token_is(token - 1, "import") && token + 1 < tokens.end &&
           token_starts_operand(token + 1);
}

// Issue numbers are tree-sitter-python's.
static const char *respell(const Token *token)
{
    if (token->kind == TOKEN_NAME) {
        // A name before `[` would take an annotation into the grammar's narrower rules for types.
        const Token *before = token - 1 - token[-1].is_hidden;
        bool may_start_type = token_is(before, ":") || token_is(before, "->");
        // Otherwise all are alike, or `print`, `type` and `match` would be taken for keywords
        // (#321).
        return may_start_type && token_is(token + 1, "[") ? "0" : "n";
    }
    // Literals are decoded from the source, as the grammar misreads f-strings (#164) and `r'\\'`.
    if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING)
        return "0";
    // The grammar attaches a star to the first name after it, or refuses it (#314).
    if (token->is_hidden)
        return "";
    // It has these two precedences the wrong way round.
    if (token_is(token, "^"))
        return "&";
    if (token_is(token, "&"))
        return "^";
    // It takes `await` for a name where it can.
    return token_is(token, "await") ? "~" : token->word;
}

static bool holds_only_expressions(Form form)
{
    return form == FORM_STATEMENT || form == FORM_EXPRESSION || form == FORM_FOR ||
           form == FORM_LIST_ITEM || form == FORM_DICT_ITEM;
}

static void shorten_if_display(Token *opener)
{
    Tokens items = {opener + 1, opener + opener->reach};
    Token *comma = tokens_find(items, ",");
    // The commas after these three words may not part items.
    if (!token_ends_operand(opener - 1) && !token_is(opener - 1, "import") && comma < items.end &&
        tokens_find(items, "for") == items.end && tokens_find(items, "lambda") == items.end &&
        tokens_find(items, "yield") == items.end)
        comma->reach = (int)(items.end - comma);
}

static void respell_all(Buffer *shape, Form form, Tokens tokens)
{
    shape_start(shape, form);
    int brackets = 0;
    for (Token *token = tokens.first; token < tokens.end; token++) {
        brackets += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
        token->is_hidden = is_prefix_star(token, tokens);
        // In `with a if b else c as d`, the grammar would attach the `as` to `c`.
        bool ends_item = form == FORM_ITEMS && brackets == 0 && token_is(token, "as");
        shape_add(shape, ends_item ? "," : respell(token));
        if (token->kind == TOKEN_OPEN && token->reach > LONG_DISPLAY &&
            holds_only_expressions(form))
            shorten_if_display(token);
        for (int left_out = token_hides_items(token) ? token->reach - 1 : 0; left_out > 0;
             left_out--, token++)
            shape_add(shape, "");
    }
}

static const Node *parse_whole(Grammar *grammar, Tokens tokens)
{
    const Node *root = shape_parse(grammar->parser, grammar->shape.bytes);
    if (root)
        return root;
    int fault = shape_find_fault(grammar->parser);
    if (fault == SHAPE_TOO_DEEP)
        explain_depth(grammar->reporter, tokens.first->span);
    else
        explain_syntax_error(grammar->reporter, tokens.first + fault);
    return NULL;
}

const Node *grammar_parse(Grammar *grammar, Form form, Tokens tokens)
{
    Buffer *shape = &grammar->shape;
    respell_all(shape, form, tokens);
    if (!grammar->assembler)
        return parse_whole(grammar, tokens);
    ParseCache *cache = grammar->cache;
    const Node *root = map_get(&cache->statements, shape->bytes);
    if (root)
        return root;
    root = assembler_run(grammar->assembler, shape->bytes);
    root = root ? root : parse_whole(grammar, tokens);
    if (root)
        map_put(cache->arena, &cache->statements,
                text_copy(cache->arena, shape->bytes, shape->length), (void *)root);
    return root;
}
