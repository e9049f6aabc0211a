#include "frontend/assembly.h"

#include "frontend/reporter.h"

// A longer statement could be too deep, which only its whole tree shows.
enum { MOST_TOKENS = MAX_TREE_DEPTH / 4 };

// One token, or a piece that has been parsed.
typedef struct {
    const char *word; // what the grammar is shown
    Node node;        // of a token, only its place
} Part;

struct Assembler {
    Arena *scratch;
    Arena *nodes;
    ShapeParser *parser;
    VEC(Part) parts;
    VEC(int) brackets; // the open ones, as indices into `parts`
    Buffer words;      // the statement's, each ending in a NUL
    Buffer piece;
};

Assembler *assembler_create(Arena *scratch, Arena *nodes, ShapeParser *parser)
{
    Assembler *assembler = ARENA_NEW(scratch, Assembler);
    *assembler =
        (Assembler){scratch, nodes, parser, .words.arena = scratch, .piece.arena = scratch};
    return assembler;
}

static bool is_operand(const Part *part)
{
    return text_equal(part->word, "n");
}

// One word for all that give the same tree.
static const char *simplest_word(const char *word, bool follows_operand)
{
    static const char *const likes[][2] = {
        {"0", "n"},   {"None", "n"}, {"True", "n"}, {"False", "n"}, {"-", "+"},
        {"==", "<"},  {"!=", "<"},   {">", "<"},    {"<=", "<"},    {">=", "<"},
        {"-=", "+="}, {"*=", "+="},  {"/=", "+="},  {"|=", "+="},   {"//", "%"},
    };
    for (int i = 0; i < COUNT_OF(likes); i++) {
        if (text_equal(word, likes[i][0]))
            return likes[i][1];
    }
    return follows_operand && (text_equal(word, "*") || text_equal(word, "/")) ? "%" : word;
}

// Nothing later would notice more than a name in these places.
static bool takes_only_a_name(const Node *parent, int child)
{
    if (parent->kind == NODE_ATTRIBUTE)
        return child == 1;
    return child == 0 && (parent->kind == NODE_KEYWORD || parent->kind == NODE_NAMED);
}

// Copies the tree of the piece that begins with part `start`, with each part in the place of the
// name that stood for it.
static bool fill_in(const Assembler *assembler, int start, const Node *model, Node *node)
{
    const Part *parts = &assembler->parts.items[start];
    bool takes_in_frame = model->first < 0 || start + model->last >= assembler->parts.count;
    if (takes_in_frame)
        return false;
    const Node *first = &parts[model->first].node;
    if (model->kind == NODE_ATOM) {
        *node = *first;
        return true;
    }
    Node *children = ARENA_ARRAY(assembler->nodes, Node, model->count);
    *node = (Node){model->kind, first->first, parts[model->last].node.last, model->count, children};
    for (int i = 0; i < model->count; i++) {
        if (!fill_in(assembler, start, &model->children[i], &children[i]) ||
            (children[i].kind != NODE_ATOM && takes_only_a_name(model, i)))
            return false;
    }
    return true;
}

static const Node *parse_piece(Assembler *assembler, Form form, int start)
{
    shape_start(&assembler->piece, form);
    for (int i = start; i < assembler->parts.count; i++)
        shape_add(&assembler->piece, assembler->parts.items[i].word);
    return shape_parse(assembler->parser, assembler->piece.bytes);
}

// Makes one operand of the parts from `start` on.
static bool join_parts(Assembler *assembler, int start)
{
    const Node *root = parse_piece(assembler, FORM_EXPRESSION, start);
    Part joined = {.word = "n"};
    if (!root || !fill_in(assembler, start, root->children, &joined.node))
        return false;
    assembler->parts.count = start;
    VEC_PUSH(assembler->scratch, assembler->parts, joined);
    return true;
}

static bool add_token(Assembler *assembler, Form form, const char *word, int index)
{
    int at = assembler->parts.count;
    bool follows_operand = at && is_operand(&VEC_LAST(assembler->parts));
    Part part = {simplest_word(word, follows_operand), {NODE_ATOM, index, .last = index}};
    VEC_PUSH(assembler->scratch, assembler->parts, part);
    const Part *parts = assembler->parts.items;
    if (*word == '(' || *word == '[' || *word == '{') {
        VEC_PUSH(assembler->scratch, assembler->brackets, at - follows_operand);
    } else if (assembler->brackets.count && (*word == ')' || *word == ']' || *word == '}')) {
        int start = assembler->brackets.items[--assembler->brackets.count];
        bool ends_signature = start == 0 && (form == FORM_DEF || form == FORM_CLASS);
        return ends_signature || join_parts(assembler, start);
    } else if (at >= 2 && is_operand(&part) && text_equal(parts[at - 1].word, ".") &&
               is_operand(&parts[at - 2])) {
        return join_parts(assembler, at - 2);
    }
    return true;
}

// In imports, patterns and the like, names and brackets are not expressions. The items of a table
// have few shapes as it is.
static bool suits_assembly(const char *shape)
{
    static const char *const keywords[] = {"import ", "from ", "global ", "nonlocal "};
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        if (text_starts_with(shape + 1, keywords[i]))
            return false;
    }
    Form form = shape_form(shape);
    return form != FORM_CASE && form != FORM_TYPE_PARAMETERS && form != FORM_LIST_ITEM &&
           form != FORM_DICT_ITEM;
}

const Node *assembler_run(Assembler *assembler, const char *shape)
{
    if (!suits_assembly(shape))
        return NULL;
    Form form = shape_form(shape);
    assembler->parts.count = assembler->brackets.count = 0;
    assembler->words.length = 0;
    buffer_add(&assembler->words, shape + 1);
    char *word = assembler->words.bytes;
    for (int index = 0; *word; index++) {
        char *end = strchr(word, ' ');
        *end = '\0';
        if (index == MOST_TOKENS || !add_token(assembler, form, word, index))
            return NULL;
        word = end + 1;
    }
    const Node *model = assembler->parts.count ? parse_piece(assembler, form, 0) : NULL;
    Node *root = ARENA_NEW(assembler->nodes, Node);
    return model && fill_in(assembler, 0, model, root) ? root : NULL;
}
