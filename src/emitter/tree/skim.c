#include "emitter/tree/skim.h"

#include <string.h>

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static const char *skip_blanks(Skimmer *skimmer)
{
    const char *at = skimmer->at;
    for (;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
            at++;
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            return at;
        skimmer->saw_comment = true;
        if (at[1] == '/') {
            at += strcspn(at, "\n");
        } else {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        }
    }
}

static const char *skip_string(const char *at, bool has_escapes)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += has_escapes && at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

Lexeme skim_next(Skimmer *skimmer)
{
    const char *start = skip_blanks(skimmer);
    const char *end = start;
    bool is_modern = skimmer->target == TARGET_MODERN;
    LexemeKind kind = LEXEME_END;
    if (skim_is_name_byte(*start)) {
        kind = is_digit(*start) ? LEXEME_NUMBER : LEXEME_NAME;
        while (skim_is_name_byte(*end) || (kind == LEXEME_NUMBER && *end == '.'))
            end++;
    } else if (*start == '"' || *start == '\'') {
        kind = LEXEME_STRING;
        end = skip_string(start, is_modern);
    } else if (is_modern && start[0] == '@' && (start[1] == '"' || start[1] == '\'')) {
        kind = LEXEME_STRING;
        end = skip_string(start + 1, false);
    } else if (*start) {
        kind = LEXEME_SYMBOL;
        end++;
    }
    Lexeme token = {kind, {start, (size_t)(end - start)}, skimmer->is_after_dot};
    skimmer->is_after_dot = *start == '.';
    skimmer->at = end;
    return token;
}

Lexeme skim_peek(const Skimmer *skimmer)
{
    Skimmer ahead = *skimmer;
    return skim_next(&ahead);
}
