#include "profile/tally.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_ROWS = 15, MOST_HELPERS_NAMED = 3, WIDEST_CODE = 60 };

static void write_share(Buffer *out, const Tally *tally, const Cost *cost)
{
    buffer_format(out, "%12" PRIu64 " %5.1f%%  ", cost->ops,
                  100.0 * (double)cost->ops / (double)tally->total);
}

static void write_place(Buffer *out, const Source *source, int line)
{
    Str code = source_line_text(source, line);
    size_t start = strspn(code.bytes, " \t");
    size_t end = start;
    for (int width = 0; end < code.length && width < WIDEST_CODE; width++)
        utf8_next(code, &end);
    buffer_format(out, "%s:%d  %.*s%s\n", source->path, line, (int)(end - start),
                  code.bytes + start, end < code.length ? "..." : "");
}

static void write_helpers(Buffer *out, const char *indent, const Cost *line)
{
    CostVec helpers = costs_sorted(out->arena, &line->helpers);
    for (int i = 0; i < helpers.count && i < MOST_HELPERS_NAMED; i++)
        buffer_format(out, "%s%" PRIu64 " in %s", i ? ", " : indent, helpers.items[i]->ops,
                      helpers.items[i]->name);
    buffer_add(out, helpers.count ? "\n" : "");
}

static void write_functions(Buffer *out, const Tally *tally)
{
    CostVec functions = costs_sorted(tally->arena, &tally->functions);
    buffer_add(out, "Operations by function, with its helpers\n");
    for (int i = 0; i < functions.count && i < MOST_ROWS; i++) {
        write_share(out, tally, functions.items[i]);
        buffer_format(out, "%s (%s)\n", functions.items[i]->name, functions.items[i]->source->path);
    }
}

static void write_lines(Buffer *out, const Tally *tally, CostVec lines)
{
    buffer_add(out, "\nOperations by line\n");
    for (int i = 0; i < lines.count && i < MOST_ROWS; i++) {
        write_share(out, tally, lines.items[i]);
        write_place(out, lines.items[i]->source, lines.items[i]->line);
        write_helpers(out, "                       ", lines.items[i]);
    }
}

static void write_unknowns(Buffer *out, CostVec lines)
{
    int rows = 0;
    for (int i = 0; i < lines.count && rows < MOST_ROWS; i++) {
        const Cost *line = lines.items[i];
        if (!line->unknowns.entries.count || !line->helpers.entries.count)
            continue;
        buffer_add(out, rows++ ? "  " : "\nHelpers for values of unknown type\n  ");
        write_place(out, line->source, line->line);
        write_helpers(out, "    ", line);
        VEC_EACH (j, line->unknowns.entries) {
            MapEntry unknown = line->unknowns.entries.items[j];
            buffer_format(out, "    %s\n", unknown_remedy(out->arena, unknown.key, unknown.value));
        }
    }
    buffer_add(out, rows ? "" : "\nNo helper was needed for want of a type.\n");
}

static void write_span(Buffer *out, Span span)
{
    write_place(out, span.source, span_line(span));
}

static void write_dynamic_classes(Buffer *out, BundleDynamicClassVec classes)
{
    VEC_EACH (i, classes) {
        BundleDynamicClass cls = classes.items[i];
        buffer_add(out, i ? "  " : "\nDynamic classes, whose every use needs helpers\n  ");
        write_span(out, cls.name);
        buffer_format(out, "    %s%s", cls.reason, cls.cause.source ? " " : "\n");
        if (cls.cause.source)
            write_span(out, cls.cause);
    }
}

Str profile_report(Arena *arena, const ProfiledRun *run)
{
    Tally tally = {.arena = arena};
    tally_costs(&tally, run);
    Buffer out = {.arena = arena};
    CostVec lines = costs_sorted(arena, &tally.lines);
    write_functions(&out, &tally);
    write_lines(&out, &tally, lines);
    if (tally_unknowns(&tally, run))
        write_unknowns(&out, lines);
    else
        buffer_add(&out, "\nUnknown types are not shown, as the program cannot run twice.\n");
    write_dynamic_classes(&out, tally.dynamic_classes);
    return buffer_str(&out);
}
