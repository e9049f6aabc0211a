// The values of number literals, whose spelling the tokenizer has checked.
#include "base/exact_ints.h"
#include "frontend/parser.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

// Keeps the leading 60 bits or so. Any 1 beyond them sets the last, so the result rounds correctly.
static void read_binary_digits(Expr *expr, const char *digits, int bits_per_digit)
{
    uint64_t leading = 0;
    int dropped_bits = 0;
    for (; *digits; digits++) {
        uint64_t digit = (uint64_t)scan_digit_value(*digits);
        if (leading >> 60) {
            leading |= digit != 0;
            dropped_bits += bits_per_digit;
        } else {
            leading = leading << bits_per_digit | digit;
        }
    }
    expr->number.value = ldexp((double)leading, dropped_bits);
    expr->number.is_too_large = leading > (uint64_t)INT_LIMIT;
}

// Most numbers are a few decimal digits, which need no rounding.
static bool read_small_int(Expr *expr, Str text)
{
    enum { MOST_EXACT_DIGITS = 15 };
    uint64_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (i == MOST_EXACT_DIGITS || !isdigit((unsigned char)text.bytes[i]))
            return false;
        value = value * 10 + (uint64_t)(text.bytes[i] - '0');
    }
    expr->number.value = (double)value;
    return true;
}

Expr *parse_number(Parser *parser, const Token *token)
{
    Str text = span_text(token->span);
    Expr *expr = parser_new_expr(parser, EXPR_INT, token->span);
    if (read_small_int(expr, text))
        return expr;
    char *digits = arena_alloc(parser->scratch, text.length + 2);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] != '_')
            digits[length++] = (char)tolower((unsigned char)text.bytes[i]);
    }
    if (digits[1] == 'x' || digits[1] == 'o' || digits[1] == 'b') {
        read_binary_digits(expr, digits + 2, digits[1] == 'x' ? 4 : digits[1] == 'o' ? 3 : 1);
        return expr;
    }
    expr->number.value = strtod(digits, NULL);
    if (strchr(digits, 'j'))
        expr->kind = EXPR_IMAGINARY;
    else if (strpbrk(digits, ".e"))
        expr->kind = EXPR_FLOAT;
    else if (length > MAX_INT_DIGITS && digits[0] != '0')
        reporter_error(parser->reporter, ERROR_LIMIT, token->span,
                       "this number has more than %d digits", MAX_INT_DIGITS);
    else
        expr->number.is_too_large = strtoull(digits, NULL, 10) > (uint64_t)INT_LIMIT;
    return expr;
}
