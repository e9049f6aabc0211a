#include "frontend/explain.h"

typedef struct {
    const char *text;
    const char *help;
} Habit;

#define BRACES_HELP "end the line with `:` and indent the block, without braces"

// Operators of other languages, which reach us as two tokens.
static const Habit operator_habits[] = {
    {"&&", "write `and`"},
    {"||", "write `or`"},
    {"^^", "write `bool(a) != bool(b)`"},
    {"++", "write `+= 1`, as a statement of its own"},
    {"--", "write `-= 1`, as a statement of its own"},
    {"<>", "write `!=`"},
    {"===", "write `==`"},
    {"!==", "write `!=`"},
    {"=<", "write `<=`"},
    {"=>", "write `>=` to compare, or `lambda x: ...` for a function"},
    {"[|", "index a list with `items[i]`"},
    {"[@", "index a list with `items[i]`"},
};

// Words that start a statement in GML or Python 2.
static const Habit statement_habits[] = {
    {"var", "remove `var`: assigning to a name in a function makes it local"},
    {"globalvar", "assign to the name at the top of the module"},
    {"static", "remove `static`, and keep the value in the module or the class"},
    {"function", "write `def name(parameters):` and indent the body"},
    {"enum", "write `class Name(Enum):` and indent the members"},
    {"repeat", "write `for _ in range(count):`"},
    {"switch", "write `match value:`, or `if` and `elif`"},
    {"do", "write `while True:`, and end the body with `if done: break`"},
    {"until", "end the loop's body with `if done: break`"},
    {"throw", "write `raise`"},
    {"catch", "write `except Exception as error:`"},
    {"elseif", "write `elif`"},
    {"print", "write `print(...)`, with parentheses"},
    {"exec", "Python 2's `exec` statement is gone"},
};

// Words that GML has inside an expression.
static const Habit word_habits[] = {
    {"div", "write `//`"}, {"mod", "write `%`"},   {"xor", "write `bool(a) != bool(b)`"},
    {"then", "write `:`"}, {"begin", BRACES_HELP},
};

static void report_habit(Reporter *reporter, Span span, const Habit *habit)
{
    reporter_error(reporter, ERROR_HABIT, span, "Python has no `%s`", habit->text)->help =
        habit->help;
}

static const Habit *find_word(const Habit *habits, int count, const Token *token)
{
    for (int i = 0; i < count; i++) {
        if (token_is_name(token, habits[i].text))
            return &habits[i];
    }
    return NULL;
}

static bool explain_operator(Reporter *reporter, const Token *token)
{
    if (token->kind == TOKEN_END)
        return false;
    Span span = token->span;
    for (int i = 0; i < COUNT_OF(operator_habits); i++) {
        if (text_starts_with(span_text(span).bytes, operator_habits[i].text)) {
            span.end = span.start + (uint32_t)strlen(operator_habits[i].text);
            report_habit(reporter, span, &operator_habits[i]);
            return true;
        }
    }
    return false;
}

static const Token *start_of_line(const Token *token)
{
    while (token[-1].kind != TOKEN_END)
        token--;
    return token;
}

// The token that comes before this one, or before its partner if it closes a bracket.
static const Token *skip_back(const Token *token)
{
    return token + (token->kind == TOKEN_CLOSE ? token->reach : 0) - 1;
}

// The innermost open bracket, or the token before the line.
static const Token *enclosing_bracket(const Token *token)
{
    for (token--; token->kind != TOKEN_OPEN && token->kind != TOKEN_END;)
        token = skip_back(token);
    return token;
}

static bool explain_statement_habit(Reporter *reporter, const Token *refused)
{
    // The word is just before: `var x`, `do {`. Or a pair of brackets away: `repeat (3) {`.
    const Token *word = refused - 1;
    bool opens_block = token_is(refused, "{") || token_is(refused, ":");
    if (opens_block && word->kind == TOKEN_CLOSE)
        word = skip_back(word);
    const Habit *habit = find_word(statement_habits, COUNT_OF(statement_habits), word);
    if (!habit || (!opens_block && !token_starts_operand(refused)))
        return false;
    reporter_error(reporter, ERROR_HABIT, word->span, "Python 3 has no `%s` statement", habit->text)
        ->help = habit->help;
    return true;
}

// `hp = 3 // starting health` is a division until its second word.
static bool explain_trailing_comment(Reporter *reporter, const Token *refused)
{
    const Token *token = refused - 1;
    while (token->kind == TOKEN_NAME || token->kind == TOKEN_KEYWORD)
        token--;
    if (!token_is(token, "//") || (refused->kind != TOKEN_NAME && refused->kind != TOKEN_KEYWORD))
        return false;
    explain_gml_comment(reporter, token->span);
    return true;
}

static bool explain_habit(Reporter *reporter, const Token *refused)
{
    const Token *previous = refused - 1;
    if (explain_operator(reporter, previous) ||
        (previous->kind == TOKEN_OPERATOR && explain_operator(reporter, previous - 1)) ||
        explain_trailing_comment(reporter, refused) || explain_statement_habit(reporter, refused))
        return true;
    const Habit *habit = find_word(word_habits, COUNT_OF(word_habits), refused);
    if (habit)
        report_habit(reporter, refused->span, habit);
    else if (token_is_name(previous, "new") && refused->kind == TOKEN_NAME)
        report_habit(reporter, previous->span, &(Habit){"new", "call the class: `Name(...)`"});
    else if (token_is(previous, "else") && token_is(refused, "if"))
        report_habit(reporter, token_span(previous, refused), &(Habit){"else if", "write `elif`"});
    else if (token_is(refused, "{") && (token_ends_operand(previous) ||
                                        token_is(previous, "else") || token_is(previous, "try")))
        reporter_error(reporter, ERROR_HABIT, refused->span, "Python's blocks have no braces")
            ->help = BRACES_HELP;
    else if (token_is(previous, "global") && token_is(refused, "."))
        report_habit(reporter, token_span(previous, refused),
                     &(Habit){"global.", "use a variable at the top of a module"});
    return reporter->has_failed;
}

static void explain_missing_comma(Reporter *reporter, const Token *refused)
{
    const Token *before = refused - 1;
    while (before->kind != TOKEN_OPEN && !token_is(before, ",") && !token_is(before, ":") &&
           !token_is(before, "="))
        before = skip_back(before);
    reporter_error(reporter, ERROR_SYNTAX, token_span(before + 1, refused),
                   "two values follow each other with nothing between them")
        ->help = "add the missing comma or operator";
}

static void explain_assignment(Reporter *reporter, const Token *refused)
{
    const Token *bracket = enclosing_bracket(refused);
    const Token *first = start_of_line(refused);
    const char *help = token_is(refused, "=") ? "write `==` to compare" : NULL;
    if (token_is(bracket, "{") && bracket == first)
        reporter_error(reporter, ERROR_HABIT, bracket->span, "Python's blocks have no braces")
            ->help = "end the line before with `:` and indent the block, without braces";
    else if (token_is(first, "for") && bracket == first + 1)
        explain_counting_loop(reporter, first->span);
    else if (token_is(bracket, "{"))
        reporter_error(reporter, ERROR_SYNTAX, refused->span, "unexpected `%s`", refused->word)
            ->help = "a dict's items are written `key: value`";
    else if (bracket->kind == TOKEN_OPEN || first->kind == TOKEN_KEYWORD)
        reporter_error(reporter, ERROR_TARGET, refused->span, "cannot assign here")->help = help;
    else
        reporter_error(reporter, ERROR_TARGET, token_span(first, refused - 1),
                       "cannot assign to this expression")
            ->help = help;
}

static bool is_assignment(const Token *token)
{
    return token->kind == TOKEN_OPERATOR && text_ends_with(token->word, "=") &&
           !token_is(token, "==") && !token_is(token, "!=") && !token_is(token, "<=") &&
           !token_is(token, ">=");
}

static void explain_unexpected(Reporter *reporter, const Token *refused)
{
    Str text = refused->kind == TOKEN_STRING ? str_from("string") : span_text(refused->span);
    const char *quote = refused->kind == TOKEN_STRING ? "" : "`";
    Diagnostic *error = reporter_error(reporter, ERROR_SYNTAX, refused->span, "unexpected %s%.*s%s",
                                       quote, (int)text.length, text.bytes, quote);
    const Token *previous = refused - 1;
    if (refused->kind == TOKEN_KEYWORD &&
        (token_is(previous, ".") || token_is(previous, "def") || token_is(previous, "class") ||
         token_is(refused + 1, "=") || token_is(refused + 1, ",") || token_is(refused + 1, ")")))
        error->help = "a keyword cannot be a name; choose another";
    else if (token_is(refused, "for") && token_is(enclosing_bracket(refused), "("))
        error->help = "put the generator in parentheses of its own";
}

void explain_syntax_error(Reporter *reporter, const Token *refused)
{
    if (reporter->has_failed || explain_habit(reporter, refused))
        return;
    const Token *previous = refused - 1;
    if (refused->kind == TOKEN_END)
        reporter_error(reporter, ERROR_SYNTAX, previous->span, "the statement is incomplete")
            ->help = previous->kind == TOKEN_OPERATOR
                         ? "to continue on the next line, put the expression in parentheses"
                         : NULL;
    else if (is_assignment(refused) && previous->kind == TOKEN_KEYWORD)
        reporter_error(reporter, ERROR_TARGET, previous->span, "cannot assign to `%s`",
                       previous->word)
            ->help = "a keyword cannot be a name; choose another";
    else if (is_assignment(refused) && token_ends_operand(previous))
        explain_assignment(reporter, refused);
    else if (token_starts_operand(refused) && token_ends_operand(previous) &&
             enclosing_bracket(refused)->kind == TOKEN_OPEN)
        explain_missing_comma(reporter, refused);
    else
        explain_unexpected(reporter, refused);
}

static const char *remedy_for_character(int32_t code_point)
{
    switch (code_point) {
    case '!':
        return "write `not`";
    case '?':
        return "write `a if condition else b`";
    case '$':
        return "write `0xFF` for a hexadecimal number, or `f\"...\"` for a template string";
    case '`':
        return "write `repr(value)`";
    case '\\':
        return "a backslash joins two lines, so it must end one and another must follow";
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D:
    case 0x201E:
        return "replace the curly quotes with straight ones: \" or '";
    case 0x2013:
    case 0x2014:
    case 0x2212:
        return "write a plain `-`";
    case 0x00D7:
        return "write `*`";
    case 0x00A0:
    case 0x3000:
        return "replace it with an ordinary space";
    default:
        return NULL;
    }
}

static bool is_invisible(int32_t code_point)
{
    return code_point < ' ' || (code_point >= 0x7F && code_point <= 0xA0) || code_point == 0xAD ||
           (code_point >= 0x2000 && code_point <= 0x200F) ||
           (code_point >= 0x2028 && code_point <= 0x202F) ||
           (code_point >= 0x205F && code_point <= 0x206F) || code_point == 0x3000 ||
           code_point == 0xFEFF;
}

void explain_character(Reporter *reporter, Span span, int32_t code_point)
{
    const char *help = remedy_for_character(code_point);
    Str text = span_text(span);
    if (is_invisible(code_point))
        reporter_error(reporter, ERROR_CHARACTER, span, "unexpected invisible character U+%04X",
                       (unsigned)code_point)
            ->help = help ? help : "delete it";
    else
        reporter_error(reporter, ERROR_CHARACTER, span, "unexpected character `%.*s`",
                       (int)text.length, text.bytes)
            ->help = help;
}

void explain_gml_comment(Reporter *reporter, Span span)
{
    reporter_error(reporter, ERROR_HABIT, span, "`%.2s` does not start a comment in Python",
                   span_text(span).bytes)
        ->help = "start each line of comment with `#`";
}

void explain_counting_loop(Reporter *reporter, Span span)
{
    reporter_error(reporter, ERROR_HABIT, span, "Python has no `for (start; test; step)`")->help =
        "write `for i in range(count):`";
}

void explain_depth(Reporter *reporter, Span span)
{
    Diagnostic *error = reporter_error(reporter, ERROR_LIMIT, span,
                                       "the code is nested more than %d deep", MAX_TREE_DEPTH);
    error->note = "each operator in a chain, and each `elif`, counts as one level";
    error->help = "split it into several statements, or use a list or a dict";
}
