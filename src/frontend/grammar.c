#include "frontend/grammar.h"

#include "frontend/explain.h"

#include <stdlib.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_python(void);

enum { LONG_DISPLAY = 48 }; // in tokens

struct Grammar {
    Arena *arena;
    Reporter *reporter;
    TSParser *parser; // made for the first shape that the cache lacks
    ParseCache *cache;
    VEC(Node) pending; // the children of the nodes being copied
    Buffer text;       // the respelt statement
    VEC(int) token_at; // for each of its bytes; -1 before the tokens, their count after them
    int token_count;
    uint32_t progress; // how far a failing parse gets
    bool is_stuck;
};

static const struct {
    NodeKind kind;
    const char *names; // the grammar's, each followed by a space
} node_names[] = {
    {NODE_WRAPPER, "module block type case_pattern with_clause with_item case_clause "
                   "expression_statement return_statement delete_statement raise_statement "
                   "assert_statement pass_statement break_statement continue_statement "
                   "global_statement nonlocal_statement import_statement import_from_statement "
                   "relative_import import_prefix if_statement for_statement with_statement "
                   "match_statement function_definition class_definition "},
    {NODE_ATOM, "identifier integer true false none ellipsis wildcard_import "},
    {NODE_ATTRIBUTE, "attribute "},
    {NODE_BINARY, "binary_operator "},
    {NODE_BOOLEAN, "boolean_operator "},
    {NODE_CALL, "call "},
    {NODE_COMPARISON, "comparison_operator "},
    {NODE_COMPREHENSION, "list_comprehension set_comprehension dictionary_comprehension "
                         "generator_expression "},
    {NODE_CONDITIONAL, "conditional_expression "},
    {NODE_DICT, "dictionary dict_pattern "},
    {NODE_LAMBDA, "lambda "},
    {NODE_LIST, "list list_pattern "},
    {NODE_NAMED, "named_expression "},
    {NODE_NOT, "not_operator "},
    {NODE_PARENTHESES, "parenthesized_expression tuple tuple_pattern "},
    {NODE_SET, "set "},
    {NODE_SUBSCRIPT, "subscript "},
    {NODE_TUPLE, "expression_list pattern_list "},
    {NODE_UNARY, "unary_operator "},
    {NODE_YIELD, "yield "},
    {NODE_ARGUMENTS, "argument_list "},
    {NODE_DOUBLE_STAR, "dictionary_splat dictionary_splat_pattern splat_pattern "},
    {NODE_FOR_CLAUSE, "for_in_clause "},
    {NODE_IF_CLAUSE, "if_clause "},
    {NODE_KEYWORD, "keyword_argument keyword_pattern "},
    {NODE_PAIR, "pair "},
    {NODE_PARAMETER, "typed_parameter default_parameter typed_default_parameter "},
    {NODE_PARAMETERS, "parameters lambda_parameters "},
    {NODE_SEPARATOR, "keyword_separator positional_separator "},
    {NODE_SLICE, "slice "},
    {NODE_ALIAS, "aliased_import "},
    {NODE_ASSIGNMENT, "assignment "},
    {NODE_AUGMENTED_ASSIGNMENT, "augmented_assignment "},
    {NODE_DOTTED_NAME, "dotted_name "},
    {NODE_AS, "as_pattern "},
    {NODE_CLASS_PATTERN, "class_pattern "},
    {NODE_COMPLEX, "complex_pattern "},
    {NODE_UNION, "union_pattern "},
};

// What makes each form a whole program. The grammar allows a block to be empty.
static const struct {
    const char *before, *after;
} frames[] = {
    [FORM_STATEMENT] = {"", "\n"},
    [FORM_EXPRESSION] = {"if ", ":\n"},
    [FORM_FOR] = {"for ", ":\n"},
    [FORM_ITEMS] = {"with ", ",n:\n"}, // a second item, so that parentheses belong to the first
    [FORM_DEF] = {"def n", ":\n"},
    [FORM_CLASS] = {"class n", ":\n"},
    [FORM_TYPE_PARAMETERS] = {"def n(", "):\n"},
    [FORM_MATCH] = {"match n,", ":\n"},
    [FORM_CASE] = {"match n:\n case ", ":\n"},
    [FORM_LIST_ITEM] = {"[", "]\n"},
    [FORM_DICT_ITEM] = {"{", "}\n"},
};

Grammar *grammar_create(Arena *arena, Reporter *reporter, ParseCache *cache)
{
    Grammar *grammar = ARENA_NEW(arena, Grammar);
    *grammar = (Grammar){arena, reporter, NULL, cache, .text = {.arena = arena}};
    if (!cache->kinds)
        cache->kinds =
            ARENA_ARRAY(cache->arena, int, ts_language_symbol_count(tree_sitter_python()));
    return grammar;
}

void grammar_destroy(Grammar *grammar)
{
    ts_parser_delete(grammar->parser);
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

// Each token adds one space, so equal texts number their tokens alike.
static void respell_all(Grammar *grammar, Form form, Tokens tokens)
{
    Buffer *text = &grammar->text;
    text->length = 0;
    buffer_add(text, frames[form].before);
    int brackets = 0;
    for (Token *token = tokens.first; token < tokens.end; token++) {
        brackets += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
        token->is_hidden = is_prefix_star(token, tokens);
        // In `with a if b else c as d`, the grammar would attach the `as` to `c`.
        bool ends_item = form == FORM_ITEMS && brackets == 0 && token_is(token, "as");
        for (const char *word = ends_item ? "," : respell(token); *word; word++)
            buffer_add_char(text, *word);
        buffer_add_char(text, ' ');
        if (token->kind == TOKEN_OPEN && token->reach > LONG_DISPLAY &&
            holds_only_expressions(form))
            shorten_if_display(token);
        for (int left_out = token_hides_items(token) ? token->reach - 1 : 0; left_out > 0;
             left_out--, token++)
            buffer_add_char(text, ' ');
    }
    buffer_add(text, frames[form].after);
}

static void number_tokens(Grammar *grammar, Form form, Tokens tokens)
{
    grammar->token_count = (int)(tokens.end - tokens.first);
    grammar->token_at.count = 0;
    size_t start = strlen(frames[form].before);
    int token = 0;
    for (size_t at = 0; at < grammar->text.length; at++) {
        VEC_PUSH(grammar->arena, grammar->token_at, at < start ? -1 : token);
        token += at >= start && token < grammar->token_count && grammar->text.bytes[at] == ' ';
    }
}

static NodeKind kind_named(const char *wanted)
{
    size_t length = strlen(wanted);
    for (int i = 0; i < COUNT_OF(node_names); i++) {
        const char *names = node_names[i].names;
        for (const char *name = names; (name = strstr(name, wanted)); name++) {
            if ((name == names || name[-1] == ' ') && name[length] == ' ')
                return node_names[i].kind;
        }
    }
    return NODE_UNKNOWN;
}

static NodeKind kind_of(Grammar *grammar, TSNode node)
{
    int *kind = &grammar->cache->kinds[ts_node_symbol(node)];
    if (*kind == NODE_UNKNOWN)
        *kind = (int)kind_named(ts_node_type(node));
    return (NodeKind)*kind;
}

static int token_at(const Grammar *grammar, uint32_t offset)
{
    return offset < grammar->text.length ? grammar->token_at.items[offset] : grammar->token_count;
}

// Gives `node` the pending nodes from `mark` on as its children.
static Node adopt(Grammar *grammar, Node node, int mark)
{
    node.count = grammar->pending.count - mark;
    if (node.count) {
        Node *children = ARENA_ARRAY(grammar->cache->arena, Node, node.count);
        memcpy(children, grammar->pending.items + mark, sizeof(Node) * (size_t)node.count);
        node.children = children;
    }
    grammar->pending.count = mark;
    return node;
}

// Adds the node at the cursor to the pending ones. Returns false if it is too deep.
static bool copy_node(Grammar *grammar, TSTreeCursor *cursor, int depth)
{
    TSNode original = ts_tree_cursor_current_node(cursor);
    if (!ts_node_is_named(original))
        return true;
    Node node = {kind_of(grammar, original), token_at(grammar, ts_node_start_byte(original)),
                 .last = token_at(grammar, ts_node_end_byte(original) - 1)};
    if (node.last < 0 || node.first == grammar->token_count)
        return true;
    if (depth > MAX_TREE_DEPTH)
        return false;
    int mark = grammar->pending.count;
    if (node.kind != NODE_ATOM && ts_tree_cursor_goto_first_child(cursor)) {
        do {
            if (!copy_node(grammar, cursor, depth + (node.kind != NODE_WRAPPER)))
                return false;
        } while (ts_tree_cursor_goto_next_sibling(cursor));
        ts_tree_cursor_goto_parent(cursor);
    }
    if (node.kind != NODE_WRAPPER) {
        node = adopt(grammar, node, mark);
        VEC_PUSH(grammar->arena, grammar->pending, node);
    }
    return true;
}

static const Node *copy_tree(Grammar *grammar, const TSTree *tree)
{
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    grammar->pending.count = 0;
    bool fits = copy_node(grammar, &cursor, 0);
    ts_tree_cursor_delete(&cursor);
    if (!fits)
        return NULL;
    Node *root = ARENA_NEW(grammar->cache->arena, Node);
    *root = adopt(grammar, (Node){NODE_TUPLE, 0, .last = grammar->token_count - 1}, 0);
    return root;
}

static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *length)
{
    (void)point;
    const Buffer *text = payload;
    *length = offset < text->length ? (uint32_t)text->length - offset : 0;
    return *length ? text->bytes + offset : "";
}

// Error recovery can be slow, and its result is of no use here.
static bool should_stop(TSParseState *state)
{
    return state->has_error;
}

// NULL if the text has an error.
static TSTree *run_parser(Grammar *grammar)
{
    if (!grammar->parser) {
        grammar->parser = ts_parser_new();
        ts_parser_set_language(grammar->parser, tree_sitter_python());
    }
    TSInput input = {.payload = &grammar->text, .read = read_text};
    TSParseOptions options = {.progress_callback = should_stop};
    TSTree *tree = ts_parser_parse_with_options(grammar->parser, NULL, input, options);
    if (tree && !ts_node_has_error(ts_tree_root_node(tree)))
        return tree;
    ts_tree_delete(tree);
    ts_parser_reset(grammar->parser);
    return NULL;
}

static void follow_progress(void *payload, TSLogType type, const char *message)
{
    Grammar *grammar = payload;
    if (type != TSLogTypeParse || grammar->is_stuck)
        return;
    grammar->is_stuck = text_starts_with(message, "resume version");
    if (!text_starts_with(message, "process version"))
        return;
    uint32_t offset = (uint32_t)strtoul(strrchr(message, ':') + 1, NULL, 10);
    if (!strstr(message, "row:0"))
        offset += (uint32_t)strcspn(grammar->text.bytes, "\n") + 1;
    if (offset > grammar->progress)
        grammar->progress = offset;
}

// The ERROR nodes in a tree show what recovery chose to skip, which may be far from the mistake.
// Only the parser's log tells which token it could not accept.
static int find_refused_token(Grammar *grammar)
{
    grammar->progress = 0;
    grammar->is_stuck = false;
    ts_parser_set_logger(grammar->parser, (TSLogger){grammar, follow_progress});
    ts_tree_delete(run_parser(grammar));
    ts_parser_set_logger(grammar->parser, (TSLogger){0});
    uint32_t offset = grammar->progress;
    while (offset < grammar->text.length && grammar->text.bytes[offset] == ' ')
        offset++;
    int token = token_at(grammar, offset);
    return token < 0 ? 0 : token;
}

const Node *grammar_parse(Grammar *grammar, Form form, Tokens tokens)
{
    respell_all(grammar, form, tokens);
    ParseCache *cache = grammar->cache;
    const Node *root = map_get(&cache->shapes, grammar->text.bytes);
    if (root)
        return root;
    number_tokens(grammar, form, tokens);
    TSTree *tree = run_parser(grammar);
    if (!tree) {
        explain_syntax_error(grammar->reporter, tokens.first + find_refused_token(grammar));
        return NULL;
    }
    root = copy_tree(grammar, tree);
    ts_tree_delete(tree);
    if (!root) {
        explain_depth(grammar->reporter, tokens.first->span);
        return NULL;
    }
    map_put(cache->arena, &cache->shapes,
            text_copy(cache->arena, grammar->text.bytes, grammar->text.length), (void *)root);
    return root;
}
