#include "project/gml_scan.h"

#include "project/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 255, MOST_NUMBERED_ARGUMENTS = 16 };

// A word, a directive such as "#macro", or else one character; a literal is `"`.
typedef struct {
    char mark; // 0 for a word or a directive
    const char *word;
} Token;

typedef struct {
    Arena *arena;
    Host *host;
    Target target;
    const char *at;
    const char *end;
    VEC(Token) tokens;
    int enum_end; // the token after the latest enum
} Scanner;

HostName *host_declare(Arena *arena, Host *host, const char *name, HostKind kind)
{
    HostName *entry = map_get(&host->names, name);
    if (!entry) {
        entry = ARENA_NEW(arena, HostName);
        *entry = (HostName){.name = name, .kind = kind};
        map_put(arena, &host->names, name, entry);
    }
    return entry;
}

void host_declare_instance(Arena *arena, Host *host, const char *name)
{
    if (name && is_identifier(name) && !map_get(&host->names, name))
        host_declare(arena, host, name, HOST_ASSET)->is_instance = true;
}

// Tokens

static bool is_word_part(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool accept(Scanner *scanner, const char *wanted)
{
    size_t length = strlen(wanted);
    if ((size_t)(scanner->end - scanner->at) < length || *scanner->at != *wanted ||
        memcmp(scanner->at, wanted, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

static void skip_past(Scanner *scanner, const char *closer)
{
    while (scanner->at < scanner->end && !accept(scanner, closer))
        scanner->at++;
}

static void push(Scanner *scanner, char mark, const char *word)
{
    VEC_PUSH(scanner->arena, scanner->tokens, ((Token){mark, word}));
}

// The host's own copy of the name, or NULL if the bytes are no identifier.
static const char *mention(Scanner *scanner, const char *start, const char *end)
{
    char name[LONGEST_NAME + 1];
    if (end <= start || end - start > LONGEST_NAME)
        return NULL;
    memcpy(name, start, (size_t)(end - start));
    name[end - start] = '\0';
    if (!is_identifier(name))
        return NULL;
    char *known = map_get(&scanner->host->identifiers, name);
    if (!known) {
        known = text_copy(scanner->arena, name, strlen(name));
        map_put(scanner->arena, &scanner->host->identifiers, known, known);
    }
    return known;
}

static const char *read_word(Scanner *scanner)
{
    const char *start = scanner->at;
    while (scanner->at < scanner->end && is_word_part(*scanner->at))
        scanner->at++;
    return mention(scanner, start, scanner->at);
}

// Where no scope is followed, a name may mean anything.
static void note_nonlocal(Scanner *scanner, const char *name)
{
    if (name)
        map_put(scanner->arena, &scanner->host->nonlocals, name, scanner->host);
}

// These start after the opening quote.
static void read_raw_string(Scanner *scanner, const char *quote)
{
    const char *start = scanner->at;
    skip_past(scanner, quote);
    note_nonlocal(scanner, mention(scanner, start, scanner->at - 1));
    push(scanner, '"', NULL);
}

// In a template such as `$"{hp} left"`, the braces hold code.
static void read_string(Scanner *scanner, bool is_template)
{
    const char *start = scanner->at;
    int depth = 0;
    while (scanner->at < scanner->end && *scanner->at != '\n' &&
           (*scanner->at != '"' || depth > 0)) {
        char character = *scanner->at;
        if (depth > 0 && is_word_part(character)) {
            note_nonlocal(scanner, read_word(scanner));
            continue;
        }
        if (is_template)
            depth += (character == '{') - (character == '}' && depth > 0);
        scanner->at += character == '\\' && scanner->end - scanner->at > 1 ? 2 : 1;
    }
    note_nonlocal(scanner, mention(scanner, start, scanner->at));
    accept(scanner, "\"");
    push(scanner, '"', NULL);
}

static bool read_literal(Scanner *scanner)
{
    bool is_classic = scanner->target == TARGET_CLASSIC;
    if (accept(scanner, is_classic ? "\"" : "@\""))
        read_raw_string(scanner, "\"");
    else if (accept(scanner, is_classic ? "'" : "@'"))
        read_raw_string(scanner, "'");
    else if (!is_classic && accept(scanner, "$\""))
        read_string(scanner, true);
    else if (accept(scanner, "\""))
        read_string(scanner, false);
    else
        return false;
    return true;
}

static void push_word(Scanner *scanner, const char *word)
{
    if (text_equal(word, "begin"))
        push(scanner, '{', NULL);
    else if (text_equal(word, "end"))
        push(scanner, '}', NULL);
    else
        push(scanner, word ? 0 : '"', word);
}

static void read_token(Scanner *scanner);

// A macro's body may be any fragment, such as a lone brace, so only its mentions count.
static void read_macro(Scanner *scanner)
{
    push(scanner, 0, "#macro");
    int first = scanner->tokens.count;
    while (scanner->at < scanner->end && *scanner->at != '\n') {
        if (accept(scanner, "\\"))
            skip_past(scanner, "\n");
        else
            read_token(scanner);
    }
    // `#macro Config:NAME value`
    Token *tokens = scanner->tokens.items + first;
    int count = scanner->tokens.count - first;
    for (int i = 0; i < count; i++)
        note_nonlocal(scanner, tokens[i].word);
    if (count >= 3 && tokens[1].mark == ':')
        tokens[0] = tokens[2];
    scanner->tokens.count = first + (count > 0);
}

static void read_token(Scanner *scanner)
{
    if (isspace((unsigned char)*scanner->at)) {
        scanner->at++;
    } else if (is_word_part(*scanner->at)) {
        push_word(scanner, read_word(scanner));
    } else if (accept(scanner, "//") || accept(scanner, "#region") ||
               accept(scanner, "#endregion")) {
        while (scanner->at < scanner->end && *scanner->at != '\n')
            scanner->at++;
    } else if (accept(scanner, "/*")) {
        skip_past(scanner, "*/");
    } else if (accept(scanner, "#define")) {
        push(scanner, 0, "#define");
    } else if (!read_literal(scanner)) {
        push(scanner, *scanner->at ? *scanner->at : '?', NULL);
        scanner->at++;
    }
}

// Declarations

static Token token_at(const Scanner *scanner, int index)
{
    return index < scanner->tokens.count ? scanner->tokens.items[index] : (Token){';', NULL};
}

static int nesting_change(Token token)
{
    return (token.mark == '(' || token.mark == '[' || token.mark == '{') -
           (token.mark == ')' || token.mark == ']' || token.mark == '}');
}

// The index after the brackets that open at `index`; `index` itself if none do.
static int skip_brackets(const Scanner *scanner, int index)
{
    if (nesting_change(token_at(scanner, index)) <= 0)
        return index;
    int depth = 0;
    do
        depth += nesting_change(token_at(scanner, index++));
    while (depth > 0 && index < scanner->tokens.count);
    return index;
}

static HostName *declare(Scanner *scanner, int index, HostKind kind)
{
    const char *name = token_at(scanner, index).word;
    return name && is_identifier(name) ? host_declare(scanner->arena, scanner->host, name, kind)
                                       : NULL;
}

// `function [name](...) [: Base(...)] [constructor] {...}`. Returns the index after it.
static int scan_function(Scanner *scanner, int name)
{
    int index = skip_brackets(scanner, name + (token_at(scanner, name).word != NULL));
    if (token_at(scanner, index).mark == ':')
        index = skip_brackets(scanner, index + 2);
    bool is_constructor = text_equal(token_at(scanner, index).word, "constructor");
    declare(scanner, name, is_constructor ? HOST_CONSTRUCTOR : HOST_FUNCTION);
    return skip_brackets(scanner, index + is_constructor);
}

static void scan_enum(Scanner *scanner, int name)
{
    HostName *entry =
        token_at(scanner, name + 1).mark == '{' ? declare(scanner, name, HOST_ENUM) : NULL;
    if (!entry || entry->kind != HOST_ENUM || entry->members.count > 0)
        return;
    scanner->host->has_enums = true;
    int end = skip_brackets(scanner, name + 1);
    int depth = 0;
    for (int index = name + 2; index < end; index++) {
        Token token = token_at(scanner, index);
        char before = token_at(scanner, index - 1).mark;
        if (depth == 0 && token.word && (before == '{' || before == ','))
            VEC_PUSH(scanner->arena, entry->members, token.word);
        depth += nesting_change(token);
    }
}

static void scan_globalvar(Scanner *scanner, int name)
{
    while (declare(scanner, name, HOST_GLOBALVAR) && token_at(scanner, name + 1).mark == ',')
        name += 2;
}

// Uses

// One function's locals, as far as its text has been read.
typedef struct {
    Map locals;
    int depth;           // of brackets, at the `function` that opened it
    int declaring_depth; // that of the `var` or the parameters being read, or -1
} Frame;

// `=`, `+=` and the like, `++` or `--`, after any indices. An `=` may compare, but only a variable.
static bool is_assigned_at(const Scanner *scanner, int index)
{
    int next = index + 1;
    while (token_at(scanner, next).mark == '[')
        next = skip_brackets(scanner, next);
    char first = token_at(scanner, next).mark;
    char second = token_at(scanner, next + 1).mark;
    if (first == '=')
        return second != '=';
    return first && strchr("+-*/%|&^:", first) &&
           (second == '=' || (second == first && (first == '+' || first == '-')));
}

static void note_use(Scanner *scanner, int index, bool is_local)
{
    Host *host = scanner->host;
    const char *name = scanner->tokens.items[index].word;
    Token before = index ? scanner->tokens.items[index - 1] : (Token){';', NULL};
    bool is_member = before.mark == '.';
    bool is_called = !is_member && token_at(scanner, index + 1).mark == '(';
    if (!is_called && !text_equal(before.word, "#define"))
        map_put(scanner->arena, &host->uncalled, name, host);
    if (is_local && !is_member)
        return;
    note_nonlocal(scanner, name);
    if (is_called)
        map_put(scanner->arena, &host->called, name, host);
    bool is_global = index > 1 && text_equal(scanner->tokens.items[index - 2].word, "global");
    bool is_key =
        (before.mark == '{' || before.mark == ',') && token_at(scanner, index + 1).mark == ':';
    if (index < scanner->enum_end || !(is_key || is_assigned_at(scanner, index)))
        return;
    if (!is_key && (!is_member || is_global))
        map_put(scanner->arena, &host->assigned, name, host);
    else if (token_at(scanner, index + 2).word != name) // `on_done: on_done` passes a function
        map_put(scanner->arena, &host->members, name, host);
}

static void scan_uses(Scanner *scanner)
{
    VEC(Frame) frames = {0};
    VEC_PUSH(scanner->arena, frames, ((Frame){.depth = -1, .declaring_depth = -1}));
    int depth = 0;
    VEC_EACH (i, scanner->tokens) {
        Token token = scanner->tokens.items[i];
        Token before = i ? scanner->tokens.items[i - 1] : (Token){';', NULL};
        Frame *frame = &VEC_LAST(frames);
        depth += nesting_change(token);
        if (token.mark == ';' ||
            (token.mark && depth < frame->declaring_depth && nesting_change(token)))
            frame->declaring_depth = -1;
        if (token.mark == '}' && depth <= frame->depth && frames.count > 1)
            frames.count--;
        if (text_equal(token.word, "function") && scanner->target == TARGET_MODERN)
            VEC_PUSH(scanner->arena, frames,
                     ((Frame){.depth = depth, .declaring_depth = depth + 1}));
        else if (text_equal(token.word, "#define"))
            frame->locals = (Map){0};
        else if (text_equal(token.word, "var"))
            frame->declaring_depth = depth;
        else if (token.word && depth == frame->declaring_depth &&
                 (before.mark == ',' || before.mark == '(' || text_equal(before.word, "var")))
            map_put(scanner->arena, &frame->locals, token.word, scanner);
        if (text_equal(token.word, "enum"))
            scanner->enum_end = skip_brackets(scanner, i + 2);
        if (token.word)
            note_use(scanner, i, map_get(&VEC_LAST(frames).locals, token.word));
    }
}

static Scanner read_tokens(Arena *arena, Host *host, Target target, Str code)
{
    Scanner scanner = {arena, host, target, code.bytes, code.bytes + code.length, {0}, 0};
    while (scanner.at < scanner.end) {
        if (accept(&scanner, "#macro"))
            read_macro(&scanner);
        else
            read_token(&scanner);
    }
    return scanner;
}

static HostName *begin_script(HostName *script)
{
    if (script)
        script->has_no_result = script->fixes_arguments = true;
    return script;
}

static void note_signature(HostName *script, const char *word)
{
    script->has_no_result &= !text_equal(word, "return");
    if (!text_starts_with(word, "argument"))
        return;
    const char *rest = word + strlen("argument");
    char *end = NULL;
    long count = strtol(rest, &end, 10) + 1;
    if (!*rest || text_equal(rest, "_count"))
        script->fixes_arguments = false;
    else if (!*end && count > script->argument_count && count <= MOST_NUMBERED_ARGUMENTS)
        script->argument_count = (int)count;
}

void gml_scan_signatures(Arena *arena, Host *host, const char *name, Str code)
{
    Scanner scanner = read_tokens(arena, host, TARGET_CLASSIC, code);
    HostName *script = begin_script(host_declare(arena, host, name, HOST_FUNCTION));
    VEC_EACH (i, scanner.tokens) {
        const char *word = scanner.tokens.items[i].word;
        if (text_equal(word, "#define"))
            script = begin_script(declare(&scanner, i + 1, HOST_FUNCTION));
        else if (script && word)
            note_signature(script, word);
    }
}

void gml_scan(Arena *arena, Host *host, Target target, Str code, bool is_script)
{
    Scanner scanner = read_tokens(arena, host, target, code);
    scan_uses(&scanner);

    int function_end = 0; // functions inside another are its methods
    VEC_EACH (i, scanner.tokens) {
        const char *word = scanner.tokens.items[i].word;
        if (text_equal(word, "#macro"))
            declare(&scanner, i + 1, HOST_MACRO);
        else if (text_equal(word, "enum"))
            scan_enum(&scanner, i + 1);
        else if (text_equal(word, "globalvar"))
            scan_globalvar(&scanner, i + 1);
        else if (is_script && text_equal(word, "#define"))
            declare(&scanner, i + 1, HOST_FUNCTION);
        else if (is_script && target == TARGET_MODERN && i >= function_end &&
                 text_equal(word, "function"))
            function_end = scan_function(&scanner, i + 1);
    }
}
