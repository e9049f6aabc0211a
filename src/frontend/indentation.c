#include "frontend/indentation.h"

enum { TAB_WIDTH = 8 };

Indent indentation_measure(const char *text, uint32_t *offset)
{
    Indent indent = {0};
    int continued_at = 0;
    for (;; ++*offset) {
        const char *here = text + *offset;
        if (here[0] == ' ') {
            indent = (Indent){indent.columns + 1, indent.characters + 1};
        } else if (here[0] == '\t') {
            indent = (Indent){(indent.columns / TAB_WIDTH + 1) * TAB_WIDTH, indent.characters + 1};
        } else if (here[0] == '\f') {
            indent = (Indent){0};
        } else if (here[0] == '\\' && here[1] == '\n' && here[2] != '\0') {
            // The first backslash that is itself indented gives the line its indentation.
            continued_at = continued_at ? continued_at : indent.columns;
            ++*offset;
        } else {
            return continued_at ? (Indent){continued_at, continued_at} : indent;
        }
    }
}

static bool is_same(Indent a, Indent b)
{
    return a.columns == b.columns && a.characters == b.characters;
}

static bool return_to_level(IndentStack *stack, Indent indent, Line *line)
{
    for (int level = stack->depth; level >= 0; level--) {
        line->is_misaligned = indent.columns && is_same(indent, stack->levels[level].excused);
        if (line->is_misaligned || is_same(indent, stack->levels[level].indent)) {
            line->level = stack->depth = level;
            return true;
        }
    }
    return false;
}

// Guesses that the line belongs to the shallowest block that is at least as deep as it.
static void report_misalignment(IndentStack *stack, Reporter *reporter, Indent indent, Line *line)
{
    while (stack->depth > 0 && stack->levels[stack->depth - 1].indent.columns >= indent.columns)
        stack->depth--;
    Span span = line->tokens.first->span;
    if (indent.columns >= stack->levels[stack->depth].indent.columns)
        reporter_error(reporter, ERROR_INDENTATION, span, "the indentation mixes tabs and spaces")
            ->help = "indent the whole file with spaces, or the whole file with tabs";
    else
        reporter_error(reporter, ERROR_INDENTATION, span,
                       "this line's indentation matches no enclosing block")
            ->help = "line it up with the other statements of its block";
    stack->levels[stack->depth].excused = indent;
    line->level = stack->depth;
    line->is_misaligned = true;
}

bool indentation_place(IndentStack *stack, Reporter *reporter, Indent indent, Line *line)
{
    if (return_to_level(stack, indent, line))
        return true;
    Indent current = stack->levels[stack->depth].indent;
    if (indent.columns <= current.columns || indent.characters <= current.characters) {
        report_misalignment(stack, reporter, indent, line);
        return true;
    }
    if (stack->depth == MAX_INDENT_DEPTH) {
        reporter_error(reporter, ERROR_LIMIT, line->tokens.first->span,
                       "more than %d levels of indentation", MAX_INDENT_DEPTH)
            ->help = "move the inner blocks into functions";
        return false;
    }
    line->level = ++stack->depth;
    stack->levels[stack->depth].indent = indent;
    stack->levels[stack->depth].excused = (Indent){0};
    return true;
}
