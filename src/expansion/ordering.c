// @total_ordering: writes the comparisons that a class lacks from the first one that it has.
#include "expansion/model.h"

void total_ordering_expand(Expansion *expansion, Outline *outline)
{
    if (!outline->has_total_ordering)
        return;
    outline->has_total_ordering = false;
    VEC_EACH (i, outline->mro) {
        dataclass_expand(expansion, outline->mro.items[i]);
        total_ordering_expand(expansion, outline->mro.items[i]);
    }
    const RecordComparison *known = &record_comparisons[COMPARISON_LT];
    while (!outline_find_definer(outline, known->method))
        known++;
    Snippet snippet = snippet_for_class(expansion, outline);
    for (int i = COMPARISON_LT; i < COMPARISON_COUNT; i++) {
        const RecordComparison *wanted = &record_comparisons[i];
        if (outline_find_definer(outline, wanted->method))
            continue;
        bool turns_round = wanted->symbol[0] != known->symbol[0];
        bool allows_equal = wanted->symbol[1] == '=';
        bool gives_equal = (known->symbol[1] == '=') != turns_round;
        snippet_method(&snippet, wanted->method, "self, other");
        snippet_line(&snippet, "    result = self.%s(other)", known->method);
        // Inference settles the first test, and not the second.
        snippet_line(&snippet,
                     "    if not $isinstance(result, $bool) and result is $NotImplemented:\n"
                     "        return result");
        snippet_line(&snippet, "    return %sresult%s", turns_round ? "not " : "",
                     gives_equal == allows_equal ? ""
                     : allows_equal              ? " or self == other"
                                                 : " and self != other");
    }
    snippet_flush(&snippet, &outline->def->body);
}
