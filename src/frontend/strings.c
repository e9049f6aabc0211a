// Decodes string, bytes and f-string literals from the source text.
#include "frontend/parser.h"
#include "frontend/unicode.h"

// Fills one EXPR_JOINED_STR, or the text of a plain literal.
typedef struct {
    Parser *parser;
    const char *text;
    const StringPiece *piece;
    uint32_t at;
    Expr *result;
    Buffer literal; // the text since the last field
} Decoder;

static void decode_text(Decoder *decoder, int spec_depth);

static Diagnostic *refuse(Decoder *decoder, const char *code, uint32_t start, const char *message)
{
    Reporter *reporter = decoder->parser->reporter;
    Span span = {reporter->source, start, decoder->at > start ? decoder->at : start + 1};
    decoder->at = decoder->piece->body_end;
    return reporter_error(reporter, code, span, "%s", message);
}

// NUL at the end of the piece.
static char peek(const Decoder *decoder)
{
    return (char)(decoder->at < decoder->piece->body_end ? decoder->text[decoder->at] : '\0');
}

static bool accept(Decoder *decoder, char byte)
{
    bool is_there = peek(decoder) == byte;
    decoder->at += is_there;
    return is_there;
}

static void add_character(Decoder *decoder, uint32_t code_point)
{
    if (decoder->piece->is_bytes)
        buffer_add_char(&decoder->literal, (char)(code_point & 0xFF));
    else
        buffer_add_code_point(&decoder->literal, code_point);
}

// Returns how many it read.
static int read_digits(Decoder *decoder, int base, int most, uint32_t *value)
{
    int count = 0;
    for (*value = 0; count < most && scan_digit_value(peek(decoder)) < base; count++)
        *value = *value * (uint32_t)base + (uint32_t)scan_digit_value(decoder->text[decoder->at++]);
    return count;
}

#define BACKSLASH_HELP "for a backslash itself, write `\\\\` or put `r` before the string"

static void decode_hex_escape(Decoder *decoder, uint32_t start, int digits)
{
    uint32_t value = 0;
    if (read_digits(decoder, 16, digits, &value) < digits)
        refuse(decoder, ERROR_STRING, start,
               text_format(decoder->parser->scratch, "`\\%c` needs %d hexadecimal digits",
                           decoder->text[start + 1], digits))
            ->help = BACKSLASH_HELP;
    else if (value > 0x10FFFF)
        refuse(decoder, ERROR_STRING, start, "no character has this number");
    else
        add_character(decoder, value);
}

static void decode_named_escape(Decoder *decoder, uint32_t start)
{
    bool is_opened = accept(decoder, '{');
    Str name = {decoder->text + decoder->at, 0};
    for (; is_opened && peek(decoder) && peek(decoder) != '}'; decoder->at++)
        name.length++;
    if (!is_opened || !accept(decoder, '}')) {
        refuse(decoder, ERROR_STRING, start, "`\\N` needs a character's name in braces")->help =
            BACKSLASH_HELP;
        return;
    }
    int32_t code_point = unicode_lookup(name);
    if (code_point == UTF8_INVALID)
        refuse(decoder, ERROR_STRING, start, "pygml knows no character by this name")->help =
            "write the character itself, or its number as `\\uXXXX`";
    else
        add_character(decoder, (uint32_t)code_point);
}

static void decode_escape(Decoder *decoder)
{
    static const char letters[] = "\\'\"abfnrtv";
    static const char meanings[] = "\\'\"\a\b\f\n\r\t\v";
    uint32_t start = decoder->at++;
    bool is_text = !decoder->piece->is_bytes;
    const char *letter = peek(decoder) ? strchr(letters, peek(decoder)) : NULL;
    uint32_t octal = 0;
    if (letter) {
        decoder->at++;
        buffer_add_char(&decoder->literal, meanings[letter - letters]);
    } else if (read_digits(decoder, 8, 3, &octal)) {
        add_character(decoder, octal);
    } else if (accept(decoder, 'x')) {
        decode_hex_escape(decoder, start, 2);
    } else if (is_text && (accept(decoder, 'u') || accept(decoder, 'U'))) {
        decode_hex_escape(decoder, start, decoder->text[start + 1] == 'u' ? 4 : 8);
    } else if (is_text && accept(decoder, 'N')) {
        decode_named_escape(decoder, start);
    } else if (!accept(decoder, '\n')) {
        buffer_add_char(&decoder->literal, '\\');
    }
}

static Str take_literal(Decoder *decoder)
{
    Str text = buffer_str(&decoder->literal);
    text.bytes = text_copy(decoder->parser->texts, text.bytes, text.length);
    decoder->literal = (Buffer){.arena = decoder->parser->scratch};
    return text;
}

static void flush_literal(Decoder *decoder)
{
    if (decoder->literal.length == 0)
        return;
    Expr *literal = parser_new_expr(decoder->parser, EXPR_STR, decoder->result->span);
    literal->text = take_literal(decoder);
    VEC_PUSH(decoder->parser->arena, decoder->result->items, literal);
}

static Expr *decode_field_expression(Decoder *decoder)
{
    Parser *parser = decoder->parser;
    uint32_t start = decoder->at;
    decoder->at = scan_field_expression(decoder->text, start, decoder->piece->body_end);
    if (peek(decoder) == '#' || peek(decoder) == '\\') {
        refuse(decoder, ERROR_F_STRING, decoder->at, "an f-string's field cannot hold this");
        return NULL;
    }
    if (!peek(decoder)) {
        refuse(decoder, ERROR_F_STRING, start - 1, "this field is never closed")->help =
            "add the missing `}`, or write `{{` for a brace itself";
        return NULL;
    }
    Span span = {parser->reporter->source, start, decoder->at};
    Tokens tokens = tokenize_field(parser->scratch, parser->reporter, span);
    if (tokens.end - tokens.first == 2) {
        refuse(decoder, ERROR_F_STRING, start - 1, "this field has no expression")->help =
            "write `{{` and `}}` for braces themselves";
        return NULL;
    }
    Tokens outer = parser->tokens;
    Expr *value = parse_tokens(parser, tokens, LEVEL_PRIMARY);
    parser->tokens = outer;
    return value;
}

static Expr *decode_spec(Decoder *decoder, int spec_depth)
{
    Decoder spec = *decoder;
    spec.result = parser_new_expr(decoder->parser, EXPR_JOINED_STR, decoder->result->span);
    decode_text(&spec, spec_depth + 1);
    flush_literal(&spec);
    decoder->at = spec.at;
    return spec.result;
}

// {expression=!conversion:spec}
static void decode_field(Decoder *decoder, int spec_depth)
{
    uint32_t start = decoder->at++;
    if (spec_depth > 1) {
        refuse(decoder, ERROR_F_STRING, start, "format specs cannot nest this deeply");
        return;
    }
    Expr *field = parser_new_expr(decoder->parser, EXPR_FORMATTED_VALUE, decoder->result->span);
    field->formatted.value = decode_field_expression(decoder);
    bool shows_source = accept(decoder, '=');
    if (shows_source) {
        while (peek(decoder) && strchr(" \t\n\f\v", peek(decoder)))
            decoder->at++;
        buffer_add_bytes(&decoder->literal, decoder->text + start + 1, decoder->at - start - 1);
    }
    flush_literal(decoder);
    if (accept(decoder, '!')) {
        field->formatted.conversion = peek(decoder);
        if (!accept(decoder, 's') && !accept(decoder, 'r') && !accept(decoder, 'a'))
            refuse(decoder, ERROR_F_STRING, decoder->at - 1, "expected `!s`, `!r` or `!a`");
    }
    if (accept(decoder, ':'))
        field->formatted.spec = decode_spec(decoder, spec_depth);
    else if (shows_source && !field->formatted.conversion)
        field->formatted.conversion = 'r';
    if (!accept(decoder, '}'))
        refuse(decoder, ERROR_F_STRING, start, "expected `}` to close this field");
    field->span = (Span){field->span.source, start, decoder->at};
    VEC_PUSH(decoder->parser->arena, decoder->result->items, field);
}

// Takes the next byte, and the ordinary ones that follow it.
static void copy_run(Decoder *decoder)
{
    uint32_t start = decoder->at++;
    for (char byte; (byte = peek(decoder)); decoder->at++) {
        if (byte == '\\' || byte == '{' || byte == '}' || (unsigned char)byte >= 0x80)
            break;
    }
    buffer_add_bytes(&decoder->literal, decoder->text + start, decoder->at - start);
}

// Stops at the end of the piece, or at the `}` that ends a format spec.
static void decode_text(Decoder *decoder, int spec_depth)
{
    const StringPiece *piece = decoder->piece;
    for (char byte; (byte = peek(decoder));) {
        bool is_brace = piece->is_formatted && (byte == '{' || byte == '}');
        bool is_doubled = is_brace && !spec_depth && decoder->text[decoder->at + 1] == byte;
        if (byte == '\\' && !piece->is_raw) {
            decode_escape(decoder);
        } else if (piece->is_bytes && (unsigned char)byte >= 0x80) {
            uint32_t start = decoder->at;
            while ((unsigned char)peek(decoder) >= 0x80)
                decoder->at++;
            refuse(decoder, ERROR_STRING, start, "bytes can hold only ASCII characters")->help =
                "write the byte as `\\xNN`, or use `\"...\".encode()`";
        } else if (!is_brace || is_doubled) {
            decoder->at += is_doubled;
            copy_run(decoder);
        } else if (byte == '{') {
            decode_field(decoder, spec_depth);
        } else if (spec_depth) {
            return;
        } else {
            refuse(decoder, ERROR_F_STRING, decoder->at, "this `}` closes no field")->help =
                "write `}}` for a brace itself";
        }
    }
}

Expr *parse_string(Parser *parser, const Token *token)
{
    bool is_bytes = token->pieces->items[0].is_bytes;
    Expr *expr = parser_new_expr(parser, is_bytes ? EXPR_BYTES : EXPR_STR, token->span);
    Decoder decoder = {parser, token->span.source->text.bytes, .result = expr,
                       .literal = {.arena = parser->scratch}};
    VEC_EACH (i, *token->pieces) {
        decoder.piece = &token->pieces->items[i];
        decoder.at = decoder.piece->body_start;
        if (decoder.piece->is_bytes != is_bytes)
            refuse(&decoder, ERROR_STRING, decoder.piece->start, "cannot join bytes and a string");
        if (decoder.piece->is_formatted)
            expr->kind = EXPR_JOINED_STR;
        decode_text(&decoder, 0);
    }
    if (expr->kind == EXPR_JOINED_STR)
        flush_literal(&decoder);
    else
        expr->text = take_literal(&decoder);
    return expr;
}
