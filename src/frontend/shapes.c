#include "frontend/shapes.h"

#include "frontend/reporter.h"

#include <stdlib.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_python(void);

struct ShapeParser {
    Arena *arena;
    TSParser *tree_sitter; // made for the first shape that the cache lacks
    ParseCache *cache;
    VEC(Node) pending; // the children of the nodes being copied
    Buffer text;       // the shape in its frame
    VEC(int) token_at; // for each of its bytes up to the last token; -1 before the first
    int token_count;
    uint32_t progress; // how far a failing parse gets
    bool is_stuck;
    bool is_too_deep;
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

ShapeParser *shape_parser_create(Arena *arena, ParseCache *cache)
{
    ShapeParser *parser = ARENA_NEW(arena, ShapeParser);
    *parser = (ShapeParser){arena, NULL, cache, .text = {.arena = arena}};
    if (!cache->kinds)
        cache->kinds =
            ARENA_ARRAY(cache->arena, int, ts_language_symbol_count(tree_sitter_python()));
    return parser;
}

void shape_parser_destroy(ShapeParser *parser)
{
    ts_parser_delete(parser->tree_sitter);
}

static void frame_shape(ShapeParser *parser, const char *shape)
{
    Form form = shape_form(shape);
    Buffer *text = &parser->text;
    text->length = 0;
    buffer_add(text, frames[form].before);
    size_t start = text->length;
    buffer_add(text, shape + 1);
    size_t end = text->length;
    buffer_add(text, frames[form].after);

    parser->token_at.count = parser->token_count = 0;
    for (size_t at = 0; at < end; at++) {
        VEC_PUSH(parser->arena, parser->token_at, at < start ? -1 : parser->token_count);
        parser->token_count += at >= start && text->bytes[at] == ' ';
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

static NodeKind kind_of(ShapeParser *parser, TSNode node)
{
    int *kind = &parser->cache->kinds[ts_node_symbol(node)];
    if (*kind == NODE_UNKNOWN)
        *kind = (int)kind_named(ts_node_type(node));
    return (NodeKind)*kind;
}

static int token_at(const ShapeParser *parser, uint32_t offset)
{
    return offset < (uint32_t)parser->token_at.count ? parser->token_at.items[offset]
                                                     : parser->token_count;
}

// Gives `node` the pending nodes from `mark` on as its children.
static Node adopt(ShapeParser *parser, Node node, int mark)
{
    node.count = parser->pending.count - mark;
    if (node.count) {
        Node *children = ARENA_ARRAY(parser->cache->arena, Node, node.count);
        memcpy(children, parser->pending.items + mark, sizeof(Node) * (size_t)node.count);
        node.children = children;
    }
    parser->pending.count = mark;
    return node;
}

// Adds the node at the cursor to the pending ones. Returns false if it is too deep.
static bool copy_node(ShapeParser *parser, TSTreeCursor *cursor, int depth)
{
    TSNode original = ts_tree_cursor_current_node(cursor);
    if (!ts_node_is_named(original))
        return true;
    Node node = {kind_of(parser, original), token_at(parser, ts_node_start_byte(original)),
                 .last = token_at(parser, ts_node_end_byte(original) - 1)};
    if (node.last < 0 || node.first == parser->token_count)
        return true;
    if (depth > MAX_TREE_DEPTH)
        return false;
    int mark = parser->pending.count;
    if (node.kind != NODE_ATOM && ts_tree_cursor_goto_first_child(cursor)) {
        do {
            if (!copy_node(parser, cursor, depth + (node.kind != NODE_WRAPPER)))
                return false;
        } while (ts_tree_cursor_goto_next_sibling(cursor));
        ts_tree_cursor_goto_parent(cursor);
    }
    if (node.kind != NODE_WRAPPER) {
        node = adopt(parser, node, mark);
        VEC_PUSH(parser->arena, parser->pending, node);
    }
    return true;
}

static const Node *copy_tree(ShapeParser *parser, const TSTree *tree)
{
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    parser->pending.count = 0;
    bool fits = copy_node(parser, &cursor, 0);
    ts_tree_cursor_delete(&cursor);
    if (!fits)
        return NULL;
    Node *root = ARENA_NEW(parser->cache->arena, Node);
    *root = adopt(parser, (Node){NODE_TUPLE, 0, .last = parser->token_count - 1}, 0);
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
static TSTree *run_parser(ShapeParser *parser)
{
    if (!parser->tree_sitter) {
        parser->tree_sitter = ts_parser_new();
        ts_parser_set_language(parser->tree_sitter, tree_sitter_python());
    }
    TSInput input = {.payload = &parser->text, .read = read_text};
    TSParseOptions options = {.progress_callback = should_stop};
    TSTree *tree = ts_parser_parse_with_options(parser->tree_sitter, NULL, input, options);
    if (tree && !ts_node_has_error(ts_tree_root_node(tree)))
        return tree;
    ts_tree_delete(tree);
    ts_parser_reset(parser->tree_sitter);
    return NULL;
}

const Node *shape_parse(ShapeParser *parser, const char *shape)
{
    ParseCache *cache = parser->cache;
    const Node *root = map_get(&cache->shapes, shape);
    if (root)
        return root;
    frame_shape(parser, shape);
    TSTree *tree = run_parser(parser);
    root = tree ? copy_tree(parser, tree) : NULL;
    parser->is_too_deep = tree && !root;
    ts_tree_delete(tree);
    if (root)
        map_put(cache->arena, &cache->shapes, text_format(cache->arena, "%s", shape), (void *)root);
    return root;
}

static void follow_progress(void *payload, TSLogType type, const char *message)
{
    ShapeParser *parser = payload;
    if (type != TSLogTypeParse || parser->is_stuck)
        return;
    parser->is_stuck = text_starts_with(message, "resume version");
    if (!text_starts_with(message, "process version"))
        return;
    uint32_t offset = (uint32_t)strtoul(strrchr(message, ':') + 1, NULL, 10);
    if (!strstr(message, "row:0"))
        offset += (uint32_t)strcspn(parser->text.bytes, "\n") + 1;
    if (offset > parser->progress)
        parser->progress = offset;
}

// The ERROR nodes in a tree show what recovery chose to skip, which may be far from the mistake.
// Only the parser's log tells which token it could not accept.
int shape_find_fault(ShapeParser *parser)
{
    if (parser->is_too_deep)
        return SHAPE_TOO_DEEP;
    parser->progress = 0;
    parser->is_stuck = false;
    ts_parser_set_logger(parser->tree_sitter, (TSLogger){parser, follow_progress});
    ts_tree_delete(run_parser(parser));
    ts_parser_set_logger(parser->tree_sitter, (TSLogger){0});
    uint32_t offset = parser->progress;
    while (offset < parser->text.length && parser->text.bytes[offset] == ' ')
        offset++;
    int token = token_at(parser, offset);
    return token < 0 ? 0 : token;
}
