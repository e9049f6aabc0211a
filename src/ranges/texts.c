// What is known of a text, which is its length, and of the numbers that are taken from one.
#include "ranges/flow.h"

enum { LAST_CODE = 0x10FFFF, LONGEST_INT_TEXT = 17 };

Known *known_text_length(Flow *flow, Known *text)
{
    const Derived *earlier = recall_derived(text, DERIVED_LENGTH, NULL);
    if (earlier)
        return earlier->value;
    Known *length = known_new(flow, range_text_length(known_range(text)));
    length->measured = text;
    return remember_derived(flow, text, DERIVED_LENGTH, NULL, length);
}

static Range part_of(Range text)
{
    return range_is_empty(text) ? RANGE_EMPTY : range_of_text(0, range_text_length(text).high);
}

static Range emptiness_of(Range text)
{
    if (range_is_empty(text))
        return RANGE_EMPTY;
    return (Range){text.high < 1, text.low <= 0};
}

Known *estimate_on_text(Flow *flow, Operation operation, Known **args)
{
    Range text = known_range(args[0]);
    switch (operation) {
    case OPERATION_TEXT_LENGTH:
    case OPERATION_LEN_OF_TEXT:
        return known_text_length(flow, args[0]);
    case OPERATION_CHARACTER_AT:
        return known_new(flow, range_of_text(args[2] != NULL, 1));
    case OPERATION_CHARACTER:
        assume_inside(flow, args[1], known_text_length(flow, args[0]));
        return known_new(flow, range_of_text(1, 1));
    case OPERATION_CHARACTER_OF_CODE:
        return known_new(flow, range_of_text(1, 1));
    case OPERATION_CODE_OF_CHARACTER:
        return known_new(flow, (Range){0, LAST_CODE});
    case OPERATION_POSITION:
        return known_new(flow,
                         (Range){-1, range_is_empty(text) ? -1 : range_text_length(text).high - 1});
    case OPERATION_TEXT_CASE:
        return known_new(flow, text);
    case OPERATION_TEXT_PART:
    case OPERATION_TEXT_AFTER:
    case OPERATION_TEXT_BETWEEN:
        return known_new(flow, part_of(text));
    case OPERATION_INT_TEXT:
        return known_new(flow, range_of_text(1, LONGEST_INT_TEXT));
    case OPERATION_IS_EMPTY_TEXT:
        return known_new(flow, emptiness_of(text));
    case OPERATION_IS_ASCII:
        return known_new(flow, RANGE_BOOL);
    default:
        return NULL;
    }
}
