#include "emitter/tree/template.h"

#include "emitter/tree/skim.h"

#include <stdlib.h>
#include <string.h>

// Deeper brackets are counted, but not told apart.
enum { MOST_BRACKETS = 64 };

typedef struct {
    Arena *arena;
    Template *template;
    Lexeme previous;
    Lexeme token;
    Lexeme next;
    int depth;
    char brackets[MOST_BRACKETS]; // 'c' for a call's, else the opening symbol
    int parsed_depth;             // inside the latest real(), or 0
    int group_count;              // of brackets that stand in no others
    int hole_count;
    int *enclosing_calls; // of each hole
    bool has_operator;    // outside all brackets
    bool has_assignment;
    bool ends_in_call;
} Reader;

static void read_holes(Arena *arena, Template *template, const char *text)
{
    Buffer shape = {.arena = arena};
    buffer_add(&shape, "");
    while (*text) {
        bool is_numbered = text[0] == '$' && text[1] >= '0' && text[1] <= '9';
        if (!is_numbered && !(text[0] == '$' && text[1] == '*')) {
            buffer_add_char(&shape, *text);
            text += text[0] == '$' && text[1] == '$' ? 2 : 1;
            continue;
        }
        char *end = NULL;
        int argument = is_numbered ? (int)strtol(text + 1, &end, 10) : -1;
        text = is_numbered ? end : text + 2;
        if (argument >= template->numbered)
            template->numbered = argument + 1;
        VEC_PUSH(arena, template->holes, (TemplateHole){.argument = argument});
        buffer_add_char(&shape, TEMPLATE_HOLE);
    }
    template->shape = buffer_str(&shape).bytes;
    template->width = (int)shape.length;
    template->arguments = ARENA_ARRAY(arena, TemplateArgument, template->numbered + 1);
    VEC_EACH (i, template->holes) {
        TemplateHole *hole = &template->holes.items[i];
        if (hole->argument < 0)
            hole->argument = template->numbered;
        template->arguments[hole->argument].uses++;
    }
}

static bool is_one_of(Lexeme token, const char *const *words)
{
    while (*words && (**words != *token.text.bytes || !skim_is(token, *words)))
        words++;
    return *words && !token.follows_dot;
}

static bool is_hole(Lexeme token)
{
    return token.kind == LEXEME_SYMBOL && token.text.bytes[0] == TEMPLATE_HOLE;
}

static int count_brackets(const Reader *reader, char kind)
{
    int count = 0;
    for (int i = 0; i < reader->depth && i < MOST_BRACKETS; i++)
        count += reader->brackets[i] == kind;
    return count;
}

// Whether `token` is the `=` of `=` or `+=`, and not part of a comparison.
static bool is_assignment(const Reader *reader, Lexeme token)
{
    if (!skim_is(token, "=") || token.text.bytes == reader->template->shape)
        return false;
    return token.text.bytes[1] != '=' && !strchr("=!<>", token.text.bytes[-1]);
}

static bool opens_operand(const Reader *reader)
{
    Lexeme before = reader->previous;
    if (skim_is_among(before, "@|?#$"))
        return before.text.bytes > reader->template->shape && before.text.bytes[-1] == '[';
    return skim_is_among(before, "(,[") || is_assignment(reader, before);
}

static void read_hole(Reader *reader)
{
    Template *template = reader->template;
    TemplateHole *hole = &template->holes.items[reader->hole_count];
    TemplateArgument *argument = &template->arguments[hole->argument];
    Lexeme before = reader->previous;
    bool is_base = skim_is_among(reader->next, "[.");
    hole->is_delimited = opens_operand(reader) &&
                         (reader->next.kind == LEXEME_END || skim_is_among(reader->next, "),];"));
    argument->is_base |= is_base;
    argument->is_written |= is_base && (before.kind == LEXEME_END || skim_is_among(before, ";{}"));
    argument->is_callee |= skim_is(reader->next, "(");
    argument->is_modulus |=
        skim_is(before, "%") || skim_is(before, "mod") || skim_is(before, "div");
    argument->is_divisor |= skim_is(before, "/") || argument->is_modulus;
    argument->is_parsed |= reader->parsed_depth && reader->depth >= reader->parsed_depth;
    argument->is_in_braces |= count_brackets(reader, '{') > 0;
    reader->enclosing_calls[reader->hole_count++] = count_brackets(reader, 'c');
}

static const char *const repeating_words[] = {"with", "repeat", "while",    "for",
                                              "do",   "until",  "function", NULL};
static const char *const statement_words[] = {"if",     "else",  "switch", "var",       "static",
                                              "return", "exit",  "throw",  "try",       "delete",
                                              "break",  "catch", "enum",   "globalvar", NULL};
static const char *const operator_words[] = {"and", "or", "xor", "not", "mod", "div", "new", NULL};

static bool is_keyword(Lexeme token)
{
    return is_one_of(token, repeating_words) || is_one_of(token, statement_words) ||
           is_one_of(token, operator_words);
}

static void read_name(Reader *reader)
{
    static const char *const constants[] = {"true", "false", "undefined", "pointer_null", NULL};
    static const char *const selves[] = {"self", "other", "id", NULL};
    Template *template = reader->template;
    Lexeme token = reader->token;
    if (is_keyword(token)) {
        template->repeats |= is_one_of(token, repeating_words);
        template->is_conditional |= !skim_is(token, "mod") && !skim_is(token, "div") &&
                                    !skim_is(token, "new") && !skim_is(token, "not");
        reader->has_operator |= reader->depth == 0;
        if (reader->depth == 0 && !is_one_of(token, operator_words) && !skim_is(token, "function"))
            template->is_statement = true;
        return;
    }
    bool is_called = skim_is(reader->next, "(");
    if (token.follows_dot)
        return;
    template->names_self |= is_one_of(token, selves);
    template->access_count +=
        !is_called && !is_one_of(token, constants) && !skim_is(token, "global");
    VEC_PUSH(reader->arena, template->names,
             text_copy(reader->arena, token.text.bytes, token.text.length));
}

static void read_opening(Reader *reader)
{
    Lexeme before = reader->previous;
    char kind = reader->token.text.bytes[0];
    bool follows_value = (before.kind == LEXEME_NAME && !is_keyword(before)) || is_hole(before) ||
                         skim_is_among(before, ")]");
    if (kind == '(' && follows_value) {
        kind = 'c';
        reader->template->call_count++;
    }
    reader->template->access_count += kind == '[' && follows_value;
    if (reader->depth == 0)
        reader->ends_in_call = kind == 'c';
    if (reader->depth < MOST_BRACKETS)
        reader->brackets[reader->depth] = kind;
    reader->depth++;
    if (skim_is(before, "real") || reader->depth <= reader->parsed_depth)
        reader->parsed_depth = skim_is(before, "real") ? reader->depth : 0;
}

static void read_symbol(Reader *reader)
{
    Template *template = reader->template;
    Lexeme token = reader->token;
    const char *text = token.text.bytes;
    if (skim_is_among(token, "([{")) {
        read_opening(reader);
    } else if (skim_is_among(token, ")]}")) {
        reader->depth -= reader->depth > 0;
        reader->group_count += !reader->depth;
    } else if (*text == '.') {
        template->access_count++;
    } else {
        bool is_doubled = text[0] == text[1];
        template->is_conditional |= *text == ';' || (is_doubled && strchr("&|", *text)) ||
                                    (*text == '?' && !skim_is(reader->previous, "["));
        if (reader->depth > 0)
            return;
        reader->has_operator = true;
        reader->has_assignment |=
            is_assignment(reader, token) || (is_doubled && strchr("+-", *text));
        template->is_statement |= *text == ';' || reader->has_assignment;
    }
}

// `$0[$1]` as a target becomes `$0[@ $1]`, lest the array be copied.
static const char *store_shape(Arena *arena, const char *shape)
{
    bool is_plain = shape[0] == TEMPLATE_HOLE && shape[1] == '[' && !strchr("@|?#$", shape[2]);
    if (!is_plain || strchr(shape, ']') != shape + strlen(shape) - 1)
        return shape;
    return text_format(arena, "%c[@ %s", TEMPLATE_HOLE, shape + 2);
}

static void conclude(const Reader *reader, Lexeme first)
{
    Template *template = reader->template;
    Lexeme last = reader->previous;
    bool ends_in_call = reader->ends_in_call && skim_is(last, ")");
    template->is_primary = !reader->has_operator;
    template->is_chainable =
        template->is_primary && (first.kind == LEXEME_NAME || is_hole(first)) && !is_hole(last);
    template->is_name =
        template->is_chainable && !template->holes.count && !strpbrk(template->shape, "([{");
    template->is_call = ends_in_call && (template->is_chainable || skim_is(first, "new"));
    const char *inside = strchr(template->shape, '(');
    template->is_call_of_one = inside &&inside[1] == TEMPLATE_HOLE &&text_equal(inside + 2, ")");
    template->is_closed = skim_is(last, ";") || (skim_is(last, "}") && !reader->has_assignment);
    template->store_shape = store_shape(reader->arena, template->shape);
    for (int i = 0; i <= template->numbered; i++) {
        template->arguments[i].runs_first = !template->is_conditional;
        template->arguments[i].is_written &= template->is_statement;
    }
    for (int i = 0; i < reader->hole_count; i++) {
        bool is_receiver = i == 0 && is_hole(first) && template->is_call;
        if (reader->enclosing_calls[i] + is_receiver < template->call_count)
            template->arguments[template->holes.items[i].argument].runs_first = false;
    }
}

const Template *template_parse(Arena *arena, Target target, const char *text)
{
    Template *template = ARENA_NEW(arena, Template);
    template->native = native_of(arena, target, text);
    const char *plain = native_without_handles(arena, text, &template->handles);
    if (plain && target == TARGET_CLASSIC)
        template->with_handles = template_parse(arena, target, plain);
    read_holes(arena, template, text);
    Skimmer skimmer = {.target = target, .at = template->shape};
    Reader reader = {.arena = arena, .template = template, .next = skim_next(&skimmer)};
    reader.enclosing_calls = ARENA_ARRAY(arena, int, template->holes.count + 1);
    Lexeme first = reader.next;
    while (reader.next.kind != LEXEME_END) {
        reader.token = reader.next;
        reader.next = skim_next(&skimmer);
        if (is_hole(reader.token))
            read_hole(&reader);
        else if (reader.token.kind == LEXEME_NAME)
            read_name(&reader);
        else if (reader.token.kind == LEXEME_SYMBOL)
            read_symbol(&reader);
        reader.previous = reader.token;
    }
    template->names_kernel = strstr(text, "py_");
    template->has_comment = skimmer.saw_comment;
    conclude(&reader, first);
    if (text[0] == '(' && text_ends_with(text, ")") && reader.group_count == 1 &&
        !template->has_comment) {
        const Template *inside =
            template_parse(arena, target, text_copy(arena, text + 1, strlen(text) - 2));
        template->unwrapped = inside->is_statement ? NULL : inside;
    }
    return template;
}
