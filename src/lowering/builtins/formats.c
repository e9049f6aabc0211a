// Format specifications and templates that stand in the source are read here, so that the common
// ones need only a small helper at run time. All others, and all errors, are the runtime's.
//
//     f"{speed:6.2f}"    becomes    aligned_right(fixed_point_text(speed, 2), 6, " ")
#include "lowering/constructs.h"

#include <string.h>

enum { LARGEST_COUNT = 10000, DEFAULT_PLACES = 6, MOST_REPLACED_FIELDS = 6 };

typedef struct {
    const char *at;
    const char *end;
} Reader;

typedef struct {
    char fill;
    char align; // '=' pads with zeros after the sign
    bool has_plus;
    bool has_commas;
    int width;
    IrExpr *computed_width; // or NULL
    int precision;          // or -1
    char kind;
} Spec;

static Reader reader_of(Str text)
{
    return (Reader){text.bytes, text.bytes + text.length};
}

static bool is_next(const Reader *reader, int offset, const char *choices)
{
    return reader->end - reader->at > offset && strchr(choices, reader->at[offset]);
}

// The next character if it is one of these, else 0.
static char take(Reader *reader, const char *choices)
{
    return is_next(reader, 0, choices) ? *reader->at++ : (char)0;
}

static int take_count(Reader *reader, int otherwise)
{
    if (!is_next(reader, 0, "0123456789"))
        return otherwise;
    int count = 0;
    while (is_next(reader, 0, "0123456789") && count < LARGEST_COUNT)
        count = count * 10 + *reader->at++ - '0';
    return count;
}

static Str take_until(Reader *reader, const char *stops)
{
    const char *start = reader->at;
    while (reader->at < reader->end && !is_next(reader, 0, stops))
        reader->at++;
    return (Str){start, (size_t)(reader->at - start)};
}

static Value text_value(Lowerer *lw, Str text)
{
    return str_value(lw, text_copy(lw->arena, text.bytes, text.length));
}

// Specifications

static bool suits(const Spec *spec, Type type)
{
    if (spec->has_commas && (spec->align == '=' || !strchr("df", spec->kind) ||
                             (spec->kind != 'f' && type_kinds(type) != KIND_INT)))
        return false;
    if (spec->kind == 'f' || spec->kind == '%')
        return type_within(type, KINDS_NUMBER);
    if (type_kinds(type) == KIND_STR)
        return (!spec->kind || spec->kind == 's') && !spec->has_plus && spec->align != '=';
    if (spec->precision >= 0)
        return false;
    return spec->kind ? spec->kind != 's' && type_kinds(type) == KIND_INT
                      : type_within(type, KINDS_NUMBER);
}

Value scale_of_places(Lowerer *lw, Value places)
{
    const IrExpr *count = places.expr;
    if (count->kind != IR_NUMBER || count->number < 0 || count->number > DEFAULT_PLACES)
        return GENERAL;
    double scale = 1;
    for (int i = 0; i < (int)count->number; i++)
        scale *= 10;
    return (Value){ir_number(lw->arena, scale), TYPE_FLOAT};
}

static Value bare_text(Lowerer *lw, const Spec *spec, Value value)
{
    if (spec->kind == 'f' || spec->kind == '%') {
        Value number = number_as_float(lw, value);
        Value places = int_value(lw, spec->precision < 0 ? DEFAULT_PLACES : spec->precision);
        Value scale = scale_of_places(lw, places);
        if (spec->kind == '%')
            number = apply_binary(lw, OP_MULT, number, int_value(lw, 100), false);
        Value text = scale.expr
                         ? call_runtime(lw, "short_fixed_point_text", VALUES(number, places, scale))
                         : call_runtime(lw, "fixed_point_text", VALUES(number, places));
        return spec->kind == '%' ? join_text(lw, text, str_value(lw, "%")) : text;
    }
    if (spec->precision >= 0)
        return call_runtime(lw, "text_before", VALUES(value, int_value(lw, spec->precision)));
    if (!spec->kind || !strchr("boxX", spec->kind))
        return text_of_value(lw, value, 's');
    int radix = spec->kind == 'b' ? 2 : spec->kind == 'o' ? 8 : 16;
    Value text = call_runtime(lw, "signed_radix_text", VALUES(value, int_value(lw, radix)));
    return spec->kind == 'X' ? call_runtime(lw, "ascii_upper", VALUES(text)) : text;
}

static Value apply_spec(Lowerer *lw, const Spec *spec, Value value)
{
    Value width =
        spec->computed_width ? (Value){spec->computed_width, TYPE_INT} : int_value(lw, spec->width);
    if (spec->align == '=' && !spec->has_plus && type_kinds(value.type) == KIND_INT &&
        (!spec->kind || strchr("di", spec->kind)))
        return call_runtime(lw, "zero_filled_int", VALUES(value, width));
    Value text = bare_text(lw, spec, value);
    if (spec->has_commas)
        text = call_runtime(lw, "with_commas", VALUES(text));
    if (spec->has_plus)
        text = call_runtime(lw, "with_plus_sign", VALUES(text));
    if (!spec->width)
        return text;
    if (spec->align == '=')
        return call_runtime(lw, "zero_filled_text", VALUES(text, width));
    bool is_left = spec->align == '<' || (!spec->align && type_kinds(value.type) == KIND_STR);
    const char *helper = is_left              ? "aligned_left"
                         : spec->align == '^' ? "aligned_centrally"
                                              : "aligned_right";
    return call_runtime(lw, helper, VALUES(text, width, text_value(lw, (Str){&spec->fill, 1})));
}

static bool read_spec(Reader reader, Spec *spec)
{
    *spec = (Spec){.fill = ' ', .precision = -1};
    if (is_next(&reader, 1, "<>^"))
        spec->fill = *reader.at++;
    spec->align = take(&reader, "<>^");
    spec->has_plus = take(&reader, "+");
    if (take(&reader, "0")) {
        if (spec->align)
            return false;
        spec->align = '=';
    }
    spec->width = take_count(&reader, 0);
    spec->has_commas = take(&reader, ",");
    if (take(&reader, ".")) {
        spec->precision = take_count(&reader, -1);
        if (spec->precision < 0)
            return false;
    }
    spec->kind = take(&reader, "sdf%boxX");
    return reader.at == reader.end;
}

Value format_by_spec(Lowerer *lw, Value value, Str text)
{
    Spec spec;
    return read_spec(reader_of(text), &spec) && suits(&spec, value.type)
               ? apply_spec(lw, &spec, value)
               : GENERAL;
}

Value format_to_width(Lowerer *lw, Value value, Str before, Value width, Str after)
{
    // A 1 stands for the width. No digit beside it may take it over, nor may it pass for the fill.
    const char *text = text_format(lw->arena, "%.*s1%.*s", (int)before.length, before.bytes,
                                   (int)after.length, after.bytes);
    Spec spec;
    if (type_kinds(width.type) != KIND_INT || strcspn(text, "123456789") != before.length ||
        (after.length && strchr("<>^0123456789", after.bytes[0])) ||
        !read_spec(reader_of(str_from(text)), &spec) || spec.width != 1 ||
        !suits(&spec, value.type))
        return GENERAL;
    spec.computed_width = width.expr;
    Choice choice = {0};
    Branch branch = branch_begin(lw, compare_numbers(lw, CMP_GT, width, int_value(lw, 0)));
    choice_add(lw, &choice, apply_spec(lw, &spec, value));
    branch_else(lw, &branch);
    Value whole = join_text(lw, text_value(lw, before), text_of_value(lw, width, 's'));
    choice_add(lw, &choice, format_text(lw, value, join_text(lw, whole, text_value(lw, after))));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// Templates are read whole before any code is made.

typedef struct {
    Str before;
    Value value; // the last piece may have none
    char conversion;
    bool truncates; // `%d` takes a float
    Str spec_text;  // of a field
    Spec spec;      // of a `%`
} Piece;

typedef VEC(Piece) PieceVec;

static bool read_percent(Reader *reader, Piece *piece)
{
    Spec *spec = &piece->spec;
    *spec = (Spec){.fill = ' ', .align = '>', .precision = -1};
    for (char flag; (flag = take(reader, "-+0"));) {
        spec->has_plus |= flag == '+';
        if (flag == '-' || (flag == '0' && spec->align != '<'))
            spec->align = flag == '-' ? '<' : '=';
    }
    spec->width = take_count(reader, 0);
    if (take(reader, "."))
        spec->precision = take_count(reader, 0);
    piece->conversion = take(reader, "sr");
    if (piece->conversion)
        return suits(spec, TYPE_STR);
    spec->kind = take(reader, "difoxX");
    piece->truncates =
        spec->kind && strchr("di", spec->kind) && type_form(piece->value.type) == FORM_NUMBER;
    return spec->kind && suits(spec, piece->truncates ? TYPE_INT : piece->value.type);
}

static ValueVec percent_arguments(Lowerer *lw, Value values)
{
    ValueVec items = {0};
    bool is_single =
        type_within(values.type, KINDS_SCALAR) || type_is_instance(values.type, CLASS_LIST);
    if (is_single)
        VEC_PUSH(lw->arena, items, values);
    type_tag_mixed_items(lw->program, values.type);
    for (int i = 0; is_fixed_tuple(values.type) && i < values.type.count; i++) {
        Value item = tuple_item(lw, values, i);
        VEC_PUSH(lw->arena, items, item);
    }
    return items;
}

static Value converted(Lowerer *lw, const Piece *piece)
{
    if (piece->truncates)
        return rounded_number(lw, piece->value, "float_to_int");
    return piece->conversion ? text_of_value(lw, piece->value, piece->conversion) : piece->value;
}

static Value fill_in(Lowerer *lw, PieceVec pieces, bool is_percent)
{
    Value text = str_value(lw, "");
    VEC_EACH (i, pieces) {
        const Piece *piece = &pieces.items[i];
        text = join_text(lw, text, text_value(lw, piece->before));
        if (!piece->value.expr)
            continue;
        Value value = converted(lw, piece);
        text = join_text(lw, text,
                         is_percent ? apply_spec(lw, &piece->spec, value)
                                    : format_text(lw, value, text_value(lw, piece->spec_text)));
    }
    return text;
}

Value format_by_percent(Lowerer *lw, Value template, Value values)
{
    if (template.expr->kind != IR_STRING)
        return GENERAL;
    ValueVec items = percent_arguments(lw, values);
    Reader reader = reader_of(template.expr->text);
    PieceVec pieces = {0};
    int used = 0;
    while (reader.at < reader.end) {
        Piece piece = {.before = take_until(&reader, "%")};
        bool has_conversion = take(&reader, "%");
        if (has_conversion && take(&reader, "%")) {
            piece.before.length++;
        } else if (has_conversion) {
            if (used == items.count)
                return GENERAL;
            piece.value = items.items[used++];
            if (!read_percent(&reader, &piece))
                return GENERAL;
        }
        VEC_PUSH(lw->arena, pieces, piece);
    }
    return used && used == items.count ? fill_in(lw, pieces, true) : GENERAL;
}

// `*next` counts the fields without a name, and is -1 once one has given its number.
static Value field_value(Reader *reader, Arguments args, int *next)
{
    int index = take_count(reader, -1);
    Str name = take_until(reader, "!:{}.[");
    if (name.length) {
        for (int i = 0; i < args.keywords.count && index < 0; i++) {
            if (str_equal(name, str_from(args.keywords.items[i].name)))
                return args.keywords.items[i].value;
        }
        return GENERAL;
    }
    if (index < 0 ? *next < 0 : *next > 0)
        return GENERAL;
    if (index < 0)
        index = (*next)++;
    else
        *next = -1;
    return index + 1 < args.values.count ? args.values.items[index + 1] : GENERAL;
}

static bool read_field(Reader *reader, Arguments args, int *next, Piece *piece)
{
    piece->value = field_value(reader, args, next);
    if (take(reader, "!")) {
        piece->conversion = take(reader, "sra");
        if (!piece->conversion)
            return false;
    }
    piece->spec_text = take(reader, ":") ? take_until(reader, "{}") : str_from("");
    return piece->value.expr && take(reader, "}");
}

// Templates that are known only at run time

typedef VEC(NamedValue) FieldVec; // named as they stand in a template: `{}` or `{hp}`

static Value with_fields_replaced(Lowerer *lw, Value text, FieldVec fields, bool fills_in)
{
    VEC_EACH (i, fields) {
        const char *field = fields.items[i].name;
        Value filling =
            fills_in ? text_of_value(lw, fields.items[i].value, 's') : str_value(lw, " ");
        text = pure_value(lw,
                          text_equal(field, "{}") ? "string_replace($0, $1, $2)"
                                                  : "string_replace_all($0, $1, $2)",
                          EXPRS(text.expr, ir_text(lw->arena, field), filling.expr), TYPE_STR);
    }
    return text;
}

static IrExpr *test_has_brace(Lowerer *lw, Value text, const char *brace)
{
    return test_contains(lw, text, str_value(lw, brace));
}

// Replacing text will do if the template has only bare fields, and no value brings in another.
static Value format_by_replacing(Lowerer *lw, Arguments args)
{
    Arena *arena = lw->arena;
    Value template = args.values.items[0];
    FieldVec fields = {0};
    for (int i = 1; i < args.values.count; i++)
        VEC_PUSH(arena, fields, ((NamedValue){"{}", args.values.items[i]}));
    VEC_EACH (i, args.keywords) {
        const NamedValue *keyword = &args.keywords.items[i];
        VEC_PUSH(arena, fields,
                 ((NamedValue){text_format(arena, "{%s}", keyword->name), keyword->value}));
    }
    bool is_plain = type_kinds(template.type) == KIND_STR && fields.count <= MOST_REPLACED_FIELDS;
    VEC_EACH (i, fields) {
        unsigned kinds = type_kinds(fields.items[i].value.type);
        is_plain &= kinds == KIND_STR || kinds == KIND_INT;
    }
    if (!is_plain)
        return GENERAL;
    Value rest = with_fields_replaced(lw, template, fields, false);
    IrExpr *is_odd = test_has_brace(lw, rest, "{");
    is_odd = hold(lw, ir_or(arena, is_odd, test_has_brace(lw, rest, "}")));
    for (int i = 0; i < fields.count - 1; i++) {
        if (type_kinds(fields.items[i].value.type) == KIND_STR)
            is_odd = hold(lw, ir_or(arena, is_odd, test_has_brace(lw, fields.items[i].value, "{")));
    }
    Choice choice = {0};
    Branch branch = branch_begin(lw, is_odd);
    const Member *general =
        class_find_member(core_class(lw->program, "str"), "_format_fields", NULL);
    choice_add(lw, &choice, call_typed(lw, general->function, args));
    branch_else(lw, &branch);
    choice_add(lw, &choice, with_fields_replaced(lw, template, fields, true));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value format_by_fields(Lowerer *lw, Arguments args)
{
    const IrExpr *template = args.values.items[0].expr;
    if (template->kind != IR_STRING)
        return format_by_replacing(lw, args);
    Reader reader = reader_of(template->text);
    PieceVec pieces = {0};
    int next = 0;
    while (reader.at < reader.end) {
        Piece piece = {.before = take_until(&reader, "{}")};
        char brace[] = {take(&reader, "{}"), 0};
        if (*brace && take(&reader, brace))
            piece.before.length++;
        else if (*brace == '}' || (*brace && !read_field(&reader, args, &next, &piece)))
            return GENERAL;
        VEC_PUSH(lw->arena, pieces, piece);
    }
    return fill_in(lw, pieces, false);
}
