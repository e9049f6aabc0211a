// Source text to logical lines of tokens. The grammar is too forgiving about characters, literals,
// line ends and indentation, so all of those are settled here, before it sees anything.
#ifndef PYGML_TOKENIZE_H
#define PYGML_TOKENIZE_H

#include "frontend/reporter.h"
#include "frontend/scan.h"

#include <string.h>

typedef enum {
    TOKEN_END, // before and after every line, so that a token's neighbours can always be read
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_NUMBER,
    TOKEN_STRING, // all of a run of adjacent literals
    TOKEN_OPERATOR,
    TOKEN_OPEN,
    TOKEN_CLOSE,
} TokenKind;

typedef VEC(StringPiece) StringPieceVec;

typedef struct {
    TokenKind kind : 8;
    bool is_hidden;   // a prefix `*` that no construct has claimed yet; see grammar.h
    int reach;        // from a bracket to its partner, in tokens; for a comma see grammar.h
    const char *word; // the text of a keyword, operator or bracket; else ""
    Span span;
    StringPieceVec *pieces; // of a string
} Token;

// `first` up to, but not including, `end`.
typedef struct {
    Token *first;
    Token *end;
} Tokens;

typedef struct {
    Tokens tokens;
    int level;          // of indentation, from 0
    bool is_broken;     // it has been reported, and its brackets may not pair up
    bool is_misaligned; // its indentation has been reported, so `level` is a guess
} Line;

typedef struct {
    VEC(Line) lines;
    VEC(Span) comments;
} TokenizedFile;

TokenizedFile tokenize_file(Arena *arena, Reporter *reporter);

// The expression in an f-string's field, with the bytes on either side read as `(` and `)`.
Tokens tokenize_field(Arena *arena, Reporter *reporter, Span expression);

static inline bool token_is(const Token *token, const char *word)
{
    return token->word[0] == word[0] && strcmp(token->word, word) == 0;
}

static inline bool token_hides_items(const Token *token)
{
    return token->kind == TOKEN_OPERATOR && token->reach;
}

// For soft keywords, which are names as far as the tokenizer knows.
bool token_is_name(const Token *token, const char *name);

bool token_starts_operand(const Token *token);
bool token_ends_operand(const Token *token);

// The token that follows this one, or that follows its partner if it opens a bracket.
Token *token_skip(Token *token);

// The first `word` outside brackets, or else `tokens.end`. A lambda's `:` is passed over.
Token *tokens_find(Tokens tokens, const char *word);

// From the start of `first` to the end of `last`.
static inline Span token_span(const Token *first, const Token *last)
{
    return (Span){first->span.source, first->span.start, last->span.end};
}

#endif
