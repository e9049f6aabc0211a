#include "frontend/tokenize.h"

#include "frontend/explain.h"
#include "frontend/indentation.h"
#include "frontend/unicode.h"

typedef struct {
    Arena *arena;
    Reporter *reporter;
    const char *text;
    uint32_t at;
    uint32_t limit;
    TokenizedFile file;
    VEC(Token) tokens; // of the current line
    VEC(int) brackets; // the open ones, as indices into `tokens`
    Indent indent;     // of the current line
    uint32_t restart;  // where a new statement seems to start inside the open brackets, or 0
    int line_after_unclosed_string;
} Tokenizer;

// These two tables give the words that start with each character.
static const char *const keywords[128][5] = {
    ['F'] = {"False"},
    ['N'] = {"None"},
    ['T'] = {"True"},
    ['a'] = {"and", "as", "assert", "async", "await"},
    ['b'] = {"break"},
    ['c'] = {"class", "continue"},
    ['d'] = {"def", "del"},
    ['e'] = {"else", "elif", "except"},
    ['f'] = {"for", "from", "finally"},
    ['g'] = {"global"},
    ['i'] = {"if", "in", "is", "import"},
    ['l'] = {"lambda"},
    ['n'] = {"not", "nonlocal"},
    ['o'] = {"or"},
    ['p'] = {"pass"},
    ['r'] = {"return", "raise"},
    ['t'] = {"try"},
    ['w'] = {"while", "with"},
    ['y'] = {"yield"},
};

// The longest first.
static const char *const operators[128][4] = {
    ['('] = {"("},
    [')'] = {")"},
    ['['] = {"["},
    [']'] = {"]"},
    ['{'] = {"{"},
    ['}'] = {"}"},
    [','] = {","},
    [';'] = {";"},
    ['~'] = {"~"},
    ['!'] = {"!="},
    ['.'] = {"...", "."},
    ['='] = {"==", "="},
    [':'] = {":=", ":"},
    ['+'] = {"+=", "+"},
    ['%'] = {"%=", "%"},
    ['&'] = {"&=", "&"},
    ['|'] = {"|=", "|"},
    ['^'] = {"^=", "^"},
    ['@'] = {"@=", "@"},
    ['-'] = {"->", "-=", "-"},
    ['*'] = {"**=", "**", "*=", "*"},
    ['/'] = {"//=", "//", "/=", "/"},
    ['<'] = {"<<=", "<<", "<=", "<"},
    ['>'] = {">>=", ">>", ">=", ">"},
};

// The word's length if the text starts with it; else 0.
static uint32_t match_word(const char *text, const char *word)
{
    uint32_t length = 0;
    while (word[length] && word[length] == text[length])
        length++;
    return word[length] ? 0 : length;
}

static Span span_to(const Tokenizer *tokenizer, uint32_t end)
{
    return (Span){tokenizer->reporter->source, tokenizer->at, end};
}

static inline Token *add_token(Tokenizer *tokenizer, TokenKind kind, const char *word, uint32_t end)
{
    Token token = {.kind = kind, .word = word, .span = span_to(tokenizer, end)};
    VEC_PUSH(tokenizer->arena, tokenizer->tokens, token);
    tokenizer->at = end;
    return &VEC_LAST(tokenizer->tokens);
}

static void read_stray_character(Tokenizer *tokenizer)
{
    size_t end = tokenizer->at;
    int32_t code_point = utf8_next(tokenizer->reporter->source->text, &end);
    explain_character(tokenizer->reporter, span_to(tokenizer, (uint32_t)end), code_point);
    add_token(tokenizer, TOKEN_OPERATOR, "?", (uint32_t)end);
}

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

static uint32_t end_of_name(const Tokenizer *tokenizer)
{
    uint32_t end = tokenizer->at;
    for (;;) {
        while (scan_is_ascii_name_byte(tokenizer->text[end]))
            end++;
        if (!scan_is_name_byte(tokenizer->text[end]))
            return end;
        size_t next = end;
        int32_t code_point = utf8_next(tokenizer->reporter->source->text, &next);
        if (!(end == tokenizer->at ? unicode_starts_name : unicode_continues_name)(code_point))
            return end;
        end = (uint32_t)next;
    }
}

// NULL if the name is none.
static const char *find_keyword(const char *name, uint32_t length)
{
    unsigned char first = (unsigned char)*name;
    for (int i = 0; first < COUNT_OF(keywords) && i < COUNT_OF(*keywords) && keywords[first][i];
         i++) {
        if (match_word(name, keywords[first][i]) == length)
            return keywords[first][i];
    }
    return NULL;
}

static void read_number(Tokenizer *tokenizer)
{
    NumberScan scan = scan_number(tokenizer->text, tokenizer->at);
    Span span = add_token(tokenizer, TOKEN_NUMBER, "", scan.end)->span;
    if (scan.problem)
        reporter_error(tokenizer->reporter, ERROR_NUMBER, span, "%s", scan.problem)->help =
            scan.help;
}

static void report_unclosed_string(Tokenizer *tokenizer, const StringPiece *piece)
{
    Span span = span_to(tokenizer, piece->body_start);
    // One on the very next line is the other end of a string that was meant to span the two.
    tokenizer->reporter->has_failed |= span_line(span) == tokenizer->line_after_unclosed_string;
    tokenizer->line_after_unclosed_string = span_line(span) + 1;
    reporter_error(tokenizer->reporter, ERROR_STRING, span, "this string is never closed")->help =
        "add the closing quote; only a string in triple quotes may span lines";
}

static void read_string(Tokenizer *tokenizer, StringPiece piece)
{
    if (!piece.is_closed)
        report_unclosed_string(tokenizer, &piece);
    Token *token = &VEC_LAST(tokenizer->tokens);
    if (token->kind != TOKEN_STRING) {
        token = add_token(tokenizer, TOKEN_STRING, "", piece.end);
        token->pieces = ARENA_NEW(tokenizer->arena, StringPieceVec);
    }
    VEC_PUSH(tokenizer->arena, *token->pieces, piece);
    tokenizer->at = token->span.end = piece.end;
}

static void open_bracket(Tokenizer *tokenizer, const char *word)
{
    VEC_PUSH(tokenizer->arena, tokenizer->brackets, tokenizer->tokens.count);
    Span span = add_token(tokenizer, TOKEN_OPEN, word, tokenizer->at + 1)->span;
    if (tokenizer->brackets.count > MAX_BRACKET_DEPTH)
        reporter_error(tokenizer->reporter, ERROR_LIMIT, span, "more than %d nested brackets",
                       MAX_BRACKET_DEPTH)
            ->help = "move the inner parts into variables";
}

static const char *closer_of(const Token *opener)
{
    return token_is(opener, "(") ? ")" : token_is(opener, "[") ? "]" : "}";
}

static void close_bracket(Tokenizer *tokenizer, const char *word)
{
    Token *closer = add_token(tokenizer, TOKEN_CLOSE, word, tokenizer->at + 1);
    if (tokenizer->brackets.count == 0) {
        reporter_error(tokenizer->reporter, ERROR_BRACKET, closer->span, "this `%s` closes nothing",
                       word);
        return;
    }
    Token *opener = &tokenizer->tokens.items[VEC_LAST(tokenizer->brackets)];
    if (!token_is(closer, closer_of(opener)))
        reporter_error(tokenizer->reporter, ERROR_BRACKET, closer->span,
                       "this `%s` does not match the `%s` on line %d", word, opener->word,
                       span_line(opener->span));
    opener->reach = (int)(closer - opener);
    closer->reach = -opener->reach;
    if (--tokenizer->brackets.count == 0)
        tokenizer->restart = 0;
}

// A name, or the prefix of a string.
static void read_word(Tokenizer *tokenizer)
{
    uint32_t end = end_of_name(tokenizer);
    StringPiece piece;
    if (is_quote(tokenizer->text[end]) && scan_string(tokenizer->text, tokenizer->at, &piece)) {
        read_string(tokenizer, piece);
    } else if (end == tokenizer->at) {
        read_stray_character(tokenizer);
    } else {
        const char *keyword = find_keyword(tokenizer->text + tokenizer->at, end - tokenizer->at);
        add_token(tokenizer, keyword ? TOKEN_KEYWORD : TOKEN_NAME, keyword ? keyword : "", end);
    }
}

// The next character is ASCII.
static void read_operator(Tokenizer *tokenizer)
{
    const char *here = tokenizer->text + tokenizer->at;
    const char *const *words = operators[(unsigned char)*here];
    for (int i = 0; i < COUNT_OF(*operators) && words[i]; i++) {
        uint32_t length = match_word(here, words[i]);
        if (!length)
            continue;
        if (*here == '(' || *here == '[' || *here == '{')
            open_bracket(tokenizer, words[i]);
        else if (*here == ')' || *here == ']' || *here == '}')
            close_bracket(tokenizer, words[i]);
        else
            add_token(tokenizer, TOKEN_OPERATOR, words[i], tokenizer->at + length);
        return;
    }
    read_stray_character(tokenizer);
}

static uint32_t end_of_line(const Tokenizer *tokenizer)
{
    return tokenizer->at + (uint32_t)strcspn(tokenizer->text + tokenizer->at, "\n");
}

static void read_comment(Tokenizer *tokenizer)
{
    Span span = span_to(tokenizer, end_of_line(tokenizer));
    VEC_PUSH(tokenizer->arena, tokenizer->file.comments, span);
    tokenizer->at = span.end;
}

// What a GML comment holds must not be read as code, or every apostrophe would start a string.
static bool read_gml_comment(Tokenizer *tokenizer)
{
    const char *here = tokenizer->text + tokenizer->at;
    bool is_block = here[1] == '*';
    if (!is_block && (here[1] != '/' || token_ends_operand(&VEC_LAST(tokenizer->tokens))))
        return false;
    const char *close = is_block ? strstr(here + 2, "*/") : NULL;
    explain_gml_comment(tokenizer->reporter, span_to(tokenizer, tokenizer->at + 2));
    tokenizer->at = close ? (uint32_t)(close + 2 - tokenizer->text) : end_of_line(tokenizer);
    return true;
}

static void read_break_in_brackets(Tokenizer *tokenizer)
{
    uint32_t start = ++tokenizer->at;
    Indent indent = indentation_measure(tokenizer->text, &tokenizer->at);
    if (!tokenizer->restart && indent.columns <= tokenizer->indent.columns &&
        !strchr(")]}#\n", tokenizer->text[tokenizer->at]))
        tokenizer->restart = start;
}

static inline void read_token(Tokenizer *tokenizer)
{
    const char *here = tokenizer->text + tokenizer->at;
    if (here[0] == ' ' || here[0] == '\t' || here[0] == '\f')
        tokenizer->at++;
    else if (here[0] == '\\' && here[1] == '\n' && here[2] != '\0')
        tokenizer->at += 2;
    else if (here[0] == '\n')
        read_break_in_brackets(tokenizer);
    else if (here[0] == '#')
        read_comment(tokenizer);
    else if (here[here[0] == '.'] >= '0' && here[here[0] == '.'] <= '9')
        read_number(tokenizer);
    else if (scan_is_name_byte(here[0]) || is_quote(here[0]))
        read_word(tokenizer);
    else if (here[0] != '/' || !read_gml_comment(tokenizer))
        read_operator(tokenizer);
}

// The bracket has swallowed the rest of the file. Gives back what looks like later statements.
static void recover_from_unclosed_bracket(Tokenizer *tokenizer)
{
    Reporter *reporter = tokenizer->reporter;
    if (tokenizer->restart) {
        tokenizer->at = tokenizer->restart;
        tokenizer->line_after_unclosed_string = 0;
        while (VEC_LAST(tokenizer->tokens).span.start >= tokenizer->at)
            tokenizer->tokens.count--;
        while (VEC_LAST(tokenizer->brackets) >= tokenizer->tokens.count)
            tokenizer->brackets.count--;
        if (reporter->has_failed && VEC_LAST(reporter->errors.list)->span.start >= tokenizer->at) {
            reporter->errors.list.count--;
            reporter->has_failed = false;
        }
    }
    const Token *opener = &tokenizer->tokens.items[VEC_LAST(tokenizer->brackets)];
    reporter_error(reporter, ERROR_BRACKET, opener->span, "this `%s` is never closed", opener->word)
        ->help = text_format(reporter->errors.arena, "add the missing `%s`", closer_of(opener));
}

static void start_line(Tokenizer *tokenizer)
{
    tokenizer->tokens.count = tokenizer->brackets.count = 0;
    tokenizer->restart = 0;
    add_token(tokenizer, TOKEN_END, "", tokenizer->at);
}

static Tokens finish_line(Tokenizer *tokenizer)
{
    uint32_t end = VEC_LAST(tokenizer->tokens).span.end;
    int count = tokenizer->tokens.count;
    Token *tokens = ARENA_ARRAY(tokenizer->arena, Token, count + 1);
    memcpy(tokens, tokenizer->tokens.items, sizeof *tokens * (size_t)count);
    tokens[count] = (Token){.word = "", .span = {tokenizer->reporter->source, end, end}};
    return (Tokens){tokens + 1, tokens + count};
}

static Line read_line(Tokenizer *tokenizer)
{
    tokenizer->reporter->has_failed = false;
    tokenizer->indent = indentation_measure(tokenizer->text, &tokenizer->at);
    start_line(tokenizer);
    while (tokenizer->at < tokenizer->limit &&
           (tokenizer->text[tokenizer->at] != '\n' || tokenizer->brackets.count))
        read_token(tokenizer);
    tokenizer->at++;
    if (tokenizer->brackets.count)
        recover_from_unclosed_bracket(tokenizer);
    if (tokenizer->tokens.count == 1)
        return (Line){0};
    return (Line){finish_line(tokenizer), .is_broken = tokenizer->reporter->has_failed};
}

TokenizedFile tokenize_file(Arena *arena, Reporter *reporter)
{
    Str text = reporter->source->text;
    Tokenizer tokenizer = {arena, reporter, text.bytes, .limit = (uint32_t)text.length};
    IndentStack indents = {0};
    tokenizer.file.lines.capacity = reporter->source->line_starts.count;
    tokenizer.file.lines.items = ARENA_ARRAY(arena, Line, tokenizer.file.lines.capacity);
    while (tokenizer.at < tokenizer.limit && !reporter_is_full(reporter)) {
        Line line = read_line(&tokenizer);
        if (line.tokens.first == line.tokens.end)
            continue;
        reporter->has_failed = false;
        if (!indentation_place(&indents, reporter, tokenizer.indent, &line))
            return (TokenizedFile){0};
        VEC_PUSH(arena, tokenizer.file.lines, line);
    }
    return tokenizer.file;
}

Tokens tokenize_field(Arena *arena, Reporter *reporter, Span expression)
{
    Tokenizer tokenizer = {arena, reporter, reporter->source->text.bytes, expression.start - 1,
                           .limit = expression.end};
    start_line(&tokenizer);
    open_bracket(&tokenizer, "(");
    while (tokenizer.at < tokenizer.limit)
        read_token(&tokenizer);
    tokenizer.at = tokenizer.limit;
    close_bracket(&tokenizer, ")");
    return finish_line(&tokenizer);
}
