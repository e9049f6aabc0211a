#include "frontend/tokenize.h"

bool token_is_name(const Token *token, const char *name)
{
    return token->kind == TOKEN_NAME && str_equal(span_text(token->span), str_from(name));
}

bool token_ends_operand(const Token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER ||
           token->kind == TOKEN_STRING || token->kind == TOKEN_CLOSE || token_is(token, "None") ||
           token_is(token, "True") || token_is(token, "False") || token_is(token, "...");
}

bool token_starts_operand(const Token *token)
{
    return (token->kind != TOKEN_CLOSE && token_ends_operand(token)) || token->kind == TOKEN_OPEN ||
           token_is(token, "-") || token_is(token, "+") || token_is(token, "~") ||
           token_is(token, "not") || token_is(token, "await") || token_is(token, "lambda");
}

Token *token_skip(Token *token)
{
    return token + (token->kind == TOKEN_OPEN ? token->reach : 0) + 1;
}

Token *tokens_find(Tokens tokens, const char *word)
{
    int open_lambdas = 0;
    for (Token *token = tokens.first; token < tokens.end; token = token_skip(token)) {
        if (open_lambdas && token_is(token, ":"))
            open_lambdas--;
        else if (token_is(token, word))
            return token;
        else if (token_is(token, "lambda"))
            open_lambdas++;
    }
    return tokens.end;
}
