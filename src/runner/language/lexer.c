#include "runner/language/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Vm *vm;
    const char *unit;
    const char *at; // the text ends in a NUL
    const char *end;
    int line;
    int template_depth;
    TokenVec tokens;
} Lexer;

typedef struct {
    const char *text;
    TokenKind kind;
    Operator operation;
} Spelling;

// Longer before shorter.
static const Spelling marks[] = {
    {"(", TOKEN_OPEN_PAREN, 0},
    {")", TOKEN_CLOSE_PAREN, 0},
    {";", TOKEN_SEMICOLON, 0},
    {",", TOKEN_COMMA, 0},
    {"{", TOKEN_OPEN_BRACE, 0},
    {"}", TOKEN_CLOSE_BRACE, 0},
    {"]", TOKEN_CLOSE_BRACKET, 0},
    {".", TOKEN_DOT, 0},
    {"==", TOKEN_OPERATOR, OPERATOR_EQUAL},
    {"=", TOKEN_ASSIGN, 0},
    {"\?\?=", TOKEN_COMPOUND, OPERATOR_NULLISH},
    {"??", TOKEN_OPERATOR, OPERATOR_NULLISH},
    {"!=", TOKEN_OPERATOR, OPERATOR_NOT_EQUAL},
    {"<>", TOKEN_OPERATOR, OPERATOR_NOT_EQUAL},
    {"<=", TOKEN_OPERATOR, OPERATOR_LESS_EQUAL},
    {">=", TOKEN_OPERATOR, OPERATOR_GREATER_EQUAL},
    {"<<", TOKEN_OPERATOR, OPERATOR_SHIFT_LEFT},
    {">>", TOKEN_OPERATOR, OPERATOR_SHIFT_RIGHT},
    {"&&", TOKEN_OPERATOR, OPERATOR_AND},
    {"||", TOKEN_OPERATOR, OPERATOR_OR},
    {"^^", TOKEN_OPERATOR, OPERATOR_XOR},
    {"++", TOKEN_OPERATOR, OPERATOR_INCREMENT},
    {"--", TOKEN_OPERATOR, OPERATOR_DECREMENT},
    {":=", TOKEN_ASSIGN, 0},
    {"+=", TOKEN_COMPOUND, OPERATOR_ADD},
    {"-=", TOKEN_COMPOUND, OPERATOR_SUBTRACT},
    {"*=", TOKEN_COMPOUND, OPERATOR_MULTIPLY},
    {"/=", TOKEN_COMPOUND, OPERATOR_DIVIDE},
    {"%=", TOKEN_COMPOUND, OPERATOR_MOD},
    {"&=", TOKEN_COMPOUND, OPERATOR_BIT_AND},
    {"|=", TOKEN_COMPOUND, OPERATOR_BIT_OR},
    {"^=", TOKEN_COMPOUND, OPERATOR_BIT_XOR},
    {"+", TOKEN_OPERATOR, OPERATOR_ADD},
    {"-", TOKEN_OPERATOR, OPERATOR_SUBTRACT},
    {"*", TOKEN_OPERATOR, OPERATOR_MULTIPLY},
    {"/", TOKEN_OPERATOR, OPERATOR_DIVIDE},
    {"%", TOKEN_OPERATOR, OPERATOR_MOD},
    {"&", TOKEN_OPERATOR, OPERATOR_BIT_AND},
    {"|", TOKEN_OPERATOR, OPERATOR_BIT_OR},
    {"^", TOKEN_OPERATOR, OPERATOR_BIT_XOR},
    {"<", TOKEN_OPERATOR, OPERATOR_LESS},
    {">", TOKEN_OPERATOR, OPERATOR_GREATER},
    {"!", TOKEN_OPERATOR, OPERATOR_NOT},
    {"~", TOKEN_OPERATOR, OPERATOR_BIT_NOT},
    {":", TOKEN_COLON, 0},
    {"?", TOKEN_QUESTION, 0},
};

static const Spelling keywords[] = {
    {"if", TOKEN_IF, 0},
    {"then", TOKEN_THEN, 0},
    {"else", TOKEN_ELSE, 0},
    {"switch", TOKEN_SWITCH, 0},
    {"case", TOKEN_CASE, 0},
    {"default", TOKEN_DEFAULT, 0},
    {"break", TOKEN_BREAK, 0},
    {"continue", TOKEN_CONTINUE, 0},
    {"exit", TOKEN_EXIT, 0},
    {"return", TOKEN_RETURN, 0},
    {"while", TOKEN_WHILE, 0},
    {"for", TOKEN_FOR, 0},
    {"repeat", TOKEN_REPEAT, 0},
    {"do", TOKEN_DO, 0},
    {"until", TOKEN_UNTIL, 0},
    {"with", TOKEN_WITH, 0},
    {"var", TOKEN_VAR, 0},
    {"globalvar", TOKEN_GLOBALVAR, 0},
    {"enum", TOKEN_ENUM, 0},
    {"begin", TOKEN_OPEN_BRACE, 0},
    {"end", TOKEN_CLOSE_BRACE, 0},
    {"not", TOKEN_OPERATOR, OPERATOR_NOT},
    {"and", TOKEN_OPERATOR, OPERATOR_AND},
    {"or", TOKEN_OPERATOR, OPERATOR_OR},
    {"xor", TOKEN_OPERATOR, OPERATOR_XOR},
    {"div", TOKEN_OPERATOR, OPERATOR_DIV},
    {"mod", TOKEN_OPERATOR, OPERATOR_MOD},
    {"try", TOKEN_TRY, 0},
    {"catch", TOKEN_CATCH, 0},
    {"finally", TOKEN_FINALLY, 0},
    {"throw", TOKEN_THROW, 0},
    {"new", TOKEN_NEW, 0},
    {"delete", TOKEN_DELETE, 0},
    {"function", TOKEN_FUNCTION, 0},
    {"static", TOKEN_STATIC, 0},
    {"constructor", TOKEN_CONSTRUCTOR, 0},
};

void lexer_define_keywords(Vm *vm)
{
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        if (!vm->is_classic || keywords[i].kind < TOKEN_TRY) {
            symbol_from(vm, keywords[i].text)->keyword = i + 1;
        }
    }
}

static _Noreturn void refuse(const Lexer *lexer, const char *message)
{
    vm_invalid(lexer->vm, lexer->unit, lexer->line, "%s", message);
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static int digit_value(char character)
{
    if (!isxdigit((unsigned char)character)) {
        return 16;
    }
    return character <= '9' ? character - '0' : tolower(character) - 'a' + 10;
}

static bool take(Lexer *lexer, const char *text)
{
    if (*lexer->at != *text || !text_starts_with(lexer->at, text)) {
        return false;
    }
    lexer->at += strlen(text);
    return true;
}

static Token *add(Lexer *lexer, TokenKind kind, const char *start)
{
    Token token = {.kind = kind, .line = lexer->line, .text = {start, (size_t)(lexer->at - start)}};
    VEC_PUSH(lexer->vm->arena, lexer->tokens, token);
    return &VEC_LAST(lexer->tokens);
}

static void skip_line(Lexer *lexer)
{
    lexer->at += strcspn(lexer->at, "\n");
}

static void skip_blanks(Lexer *lexer, bool across_lines)
{
    for (;;) {
        if (isspace((unsigned char)*lexer->at) && (across_lines || *lexer->at != '\n')) {
            lexer->line += *lexer->at++ == '\n';
        } else if (take(lexer, "//")) {
            skip_line(lexer);
        } else if (take(lexer, "/*")) {
            while (*lexer->at && !take(lexer, "*/")) {
                lexer->line += *lexer->at++ == '\n';
            }
        } else {
            return;
        }
    }
}

static Symbol *scan_name(Lexer *lexer)
{
    const char *start = lexer->at;
    while (is_name_character(*lexer->at)) {
        lexer->at++;
    }
    if (lexer->at == start) {
        refuse(lexer, "a name is missing");
    }
    if (lexer->at - start > MAX_NAME_LENGTH) {
        vm_invalid(lexer->vm, lexer->unit, lexer->line, "`%.*s` is longer than %d characters",
                   (int)(lexer->at - start), start, MAX_NAME_LENGTH);
    }
    return symbol_intern(lexer->vm, start, (size_t)(lexer->at - start));
}

static Value scan_radix(Lexer *lexer, int radix)
{
    uint64_t bits = 0;
    const char *start = lexer->at;
    for (; digit_value(*lexer->at) < radix || (*lexer->at == '_' && !lexer->vm->is_classic);
         lexer->at++) {
        if (*lexer->at != '_') {
            if (bits > UINT64_MAX / (uint64_t)radix) {
                refuse(lexer, "this number needs more than 64 bits");
            }
            bits = bits * (uint64_t)radix + (uint64_t)digit_value(*lexer->at);
        }
    }
    if (lexer->at == start) {
        refuse(lexer, "this number has no digits");
    }
    return bits > INT32_MAX ? value_int64((int64_t)bits) : value_real((double)bits);
}

static Value scan_decimal(Lexer *lexer)
{
    Buffer digits = {.arena = lexer->vm->arena};
    bool has_point = false;
    for (;; lexer->at++) {
        char character = *lexer->at;
        if (isdigit((unsigned char)character) || (character == '.' && !has_point)) {
            has_point |= character == '.';
            buffer_add_char(&digits, character);
        } else if (character != '_' || lexer->vm->is_classic) {
            break;
        }
    }
    if (tolower((unsigned char)*lexer->at) == 'e' && strchr("0123456789+-", lexer->at[1])) {
        refuse(lexer, "GML numbers have no exponent");
    }
    const char *text = buffer_str(&digits).bytes;
    double real = strtod(text, NULL);
    if (!has_point && real >= 0x1p53 && real < 0x1p63) {
        int64_t integer = strtoll(text, NULL, 10);
        return (int64_t)real == integer ? value_real(real) : value_int64(integer);
    }
    return value_real(real);
}

static uint32_t scan_digits(Lexer *lexer, int radix, int least, int most)
{
    uint32_t number = 0;
    int count = 0;
    for (; count < most && digit_value(*lexer->at) < radix; count++) {
        number = number * (uint32_t)radix + (uint32_t)digit_value(*lexer->at++);
    }
    if (count < least) {
        refuse(lexer, "too few digits");
    }
    return number;
}

static void scan_escape(Lexer *lexer, Buffer *text)
{
    static const char letters[] = "nrtabfv";
    static const char meanings[] = "\n\r\t\a\b\f\v";
    uint32_t code_point = 0;
    if (take(lexer, "x")) {
        code_point = scan_digits(lexer, 16, 2, 2);
    } else if (take(lexer, "u")) {
        code_point = scan_digits(lexer, 16, 1, 6);
    } else if (digit_value(*lexer->at) < 8) {
        code_point = scan_digits(lexer, 8, 1, 3);
    } else if (take(lexer, "\n") || take(lexer, "\r\n")) {
        lexer->line++;
        return;
    } else if (*lexer->at) {
        const char *letter = strchr(letters, *lexer->at);
        buffer_add_bytes(text, letter ? &meanings[letter - letters] : lexer->at, 1);
        lexer->at++;
        return;
    }
    if (code_point == 0 || code_point > 0x10FFFF) {
        refuse(lexer, "this escape gives no character that a string can hold");
    }
    buffer_add_code_point(text, code_point);
}

static void add_string(Lexer *lexer, const char *start, Str text)
{
    Symbol *symbol = symbol_intern(lexer->vm, text.length ? text.bytes : "", text.length);
    symbol->is_assigned = true; // perhaps, by variable_struct_set
    add(lexer, TOKEN_LITERAL, start)->value = value_string(symbol->string);
}

static void scan_raw_string(Lexer *lexer, const char *start)
{
    const char *first = lexer->at + 1;
    const char *last = strchr(first, *lexer->at);
    if (!last) {
        refuse(lexer, "this string never ends");
    }
    lexer->at = last + 1;
    add_string(lexer, start, (Str){first, (size_t)(last - first)});
    for (const char *at = first; at < last; at++) {
        lexer->line += *at == '\n';
    }
}

// Reads up to the closing quote or, in a template, the next hole. Returns which it was.
static char scan_escaped_string(Lexer *lexer, const char *start, bool is_template)
{
    Buffer text = {.arena = lexer->vm->arena};
    while (*lexer->at != '"' && !(is_template && *lexer->at == '{')) {
        if (!*lexer->at || *lexer->at == '\n') {
            refuse(lexer, "this string does not end on its line");
        }
        if (take(lexer, "\\")) {
            scan_escape(lexer, &text);
        } else {
            buffer_add_char(&text, *lexer->at++);
        }
    }
    lexer->at++;
    add_string(lexer, start, buffer_str(&text));
    return lexer->at[-1];
}

static void scan_token(Lexer *lexer);

// $"a{b}c" becomes string_concat("a", b, "c").
static void scan_template(Lexer *lexer, const char *start)
{
    if (++lexer->template_depth > MAX_NAME_LENGTH) {
        refuse(lexer, "template strings are nested too deeply");
    }
    add(lexer, TOKEN_NAME, start)->name = symbol_from(lexer->vm, "string_concat");
    add(lexer, TOKEN_OPEN_PAREN, start);
    while (scan_escaped_string(lexer, start, true) == '{') {
        add(lexer, TOKEN_COMMA, start);
        for (int depth = 1; depth > 0;) {
            skip_blanks(lexer, true);
            depth += (*lexer->at == '{') - (*lexer->at == '}');
            scan_token(lexer);
        }
        VEC_LAST(lexer->tokens).kind = TOKEN_COMMA;
    }
    add(lexer, TOKEN_CLOSE_PAREN, start);
    lexer->template_depth--;
}

static void scan_macro(Lexer *lexer)
{
    skip_blanks(lexer, false);
    Symbol *name = scan_name(lexer);
    bool is_wanted = true;
    if (take(lexer, ":")) {
        is_wanted = text_equal(name->text, "Default");
        name = scan_name(lexer);
    } else if (name->macro) {
        vm_invalid(lexer->vm, lexer->unit, lexer->line, "the macro `%s` is defined twice",
                   name->text);
    }
    TokenVec outer = lexer->tokens;
    lexer->tokens = (TokenVec){0};
    for (skip_blanks(lexer, false); *lexer->at && *lexer->at != '\n'; skip_blanks(lexer, false)) {
        if (take(lexer, "\\")) {
            skip_blanks(lexer, false);
            lexer->line += take(lexer, "\n");
        } else if (text_starts_with(lexer->at, "#macro")) {
            refuse(lexer, "a macro cannot define a macro");
        } else {
            scan_token(lexer);
        }
    }
    if (is_wanted) {
        name->macro = ARENA_NEW(lexer->vm->arena, Macro);
        name->macro->tokens = lexer->tokens;
    }
    lexer->tokens = outer;
}

static bool scan_modern_token(Lexer *lexer, const char *start)
{
    if (take(lexer, "\"")) {
        scan_escaped_string(lexer, start, false);
    } else if (start[0] == '@' && (start[1] == '"' || start[1] == '\'')) {
        lexer->at++;
        scan_raw_string(lexer, start);
    } else if (take(lexer, "$\"")) {
        scan_template(lexer, start);
    } else if (take(lexer, "0x") || take(lexer, "0b")) {
        Value value = scan_radix(lexer, start[1] == 'x' ? 16 : 2);
        add(lexer, TOKEN_LITERAL, start)->value = value;
    } else if (take(lexer, "#macro")) {
        scan_macro(lexer);
    } else if (take(lexer, "#region") || take(lexer, "#endregion")) {
        skip_line(lexer);
    } else if (take(lexer, "#define")) {
        refuse(lexer, "`#define` is classic GML");
    } else if (take(lexer, "#")) {
        uint32_t rgb = scan_digits(lexer, 16, 6, 6);
        add(lexer, TOKEN_LITERAL, start)->value =
            value_real((rgb & 0xFF) << 16 | (rgb & 0xFF00) | rgb >> 16);
    } else {
        return false;
    }
    return true;
}

static void scan_word(Lexer *lexer, const char *start)
{
    Symbol *name = scan_name(lexer);
    Token *token = add(lexer, TOKEN_NAME, start);
    token->name = name;
    if (name->keyword) {
        token->kind = keywords[name->keyword - 1].kind;
        token->operation = keywords[name->keyword - 1].operation;
    }
}

static void scan_mark(Lexer *lexer, const char *start)
{
    for (int i = 0; i < COUNT_OF(marks); i++) {
        if (take(lexer, marks[i].text)) {
            if (*start == '?' && lexer->vm->is_classic) {
                refuse(lexer, "classic GML has no `?:` or `??`");
            }
            add(lexer, marks[i].kind, start)->operation = marks[i].operation;
            return;
        }
    }
    vm_invalid(lexer->vm, lexer->unit, lexer->line,
               isgraph((unsigned char)*start) ? "unexpected `%c`" : "unexpected byte %d",
               (unsigned char)*start);
}

static void scan_token(Lexer *lexer)
{
    const char *start = lexer->at;
    bool is_classic = lexer->vm->is_classic;
    if (isalpha((unsigned char)*start) || *start == '_') {
        scan_word(lexer, start);
    } else if (!is_classic && scan_modern_token(lexer, start)) {
        return;
    } else if (is_classic && (*start == '"' || *start == '\'')) {
        scan_raw_string(lexer, start);
    } else if (isdigit((unsigned char)start[*start == '.']) || take(lexer, "$")) {
        Value value = *start == '$' ? scan_radix(lexer, 16) : scan_decimal(lexer);
        add(lexer, TOKEN_LITERAL, start)->value = value;
    } else if (take(lexer, "[")) {
        bool has_accessor = *lexer->at && strchr(is_classic ? "@|?#" : "@|?#$", *lexer->at);
        lexer->at += has_accessor;
        add(lexer, TOKEN_OPEN_BRACKET, start)->accessor = (char)(has_accessor ? start[1] : 0);
    } else {
        scan_mark(lexer, start);
    }
}

TokenVec lexer_scan(Vm *vm, const char *unit, Str text)
{
    Lexer lexer = {vm, unit, text.bytes, text.bytes + text.length, .line = 1};
    take(&lexer, "\xEF\xBB\xBF");
    for (skip_blanks(&lexer, true); lexer.at < lexer.end; skip_blanks(&lexer, true)) {
        scan_token(&lexer);
    }
    add(&lexer, TOKEN_END, lexer.at);
    return lexer.tokens;
}
