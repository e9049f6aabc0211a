// Splits GML into tokens, as far as the emitter needs to read templates and the kernel.
#ifndef PYGML_EMITTER_SKIM_H
#define PYGML_EMITTER_SKIM_H

#include "base/target.h"
#include "base/text.h"

typedef enum { LEXEME_END, LEXEME_NAME, LEXEME_NUMBER, LEXEME_STRING, LEXEME_SYMBOL } LexemeKind;

// A symbol is one byte, so `==` is two tokens.
typedef struct {
    LexemeKind kind;
    Str text;
    bool follows_dot;
} Lexeme;

// Start with `{.target = target, .at = text}`; the text ends in a NUL. Copy it to look ahead.
typedef struct {
    Target target;
    const char *at;
    bool is_after_dot;
    bool saw_comment;
} Skimmer;

// Skips white space and comments.
Lexeme skim_next(Skimmer *skimmer);
Lexeme skim_peek(const Skimmer *skimmer);

static inline bool skim_is(Lexeme token, const char *text)
{
    return token.text.length == strlen(text) && !memcmp(token.text.bytes, text, strlen(text));
}

// Whether the token is one of the symbols in `symbols`.
static inline bool skim_is_among(Lexeme token, const char *symbols)
{
    return token.kind == LEXEME_SYMBOL && strchr(symbols, token.text.bytes[0]);
}

static inline bool skim_is_name_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
           (byte >= '0' && byte <= '9');
}

#endif
