// From annotations to shapes.
#include "expansion/network/messages.h"
#include "frontend/frontend.h"

#include <string.h>

#define SCALARS "builtins.bool builtins.int builtins.float builtins.str builtins.bytes"

// An alias that names itself would go on for ever.
enum { DEEPEST_ANNOTATION = 32 };

// An annotation, and the place to blame: the text of a quoted one is in no file.
typedef struct {
    Network *network;
    Namespace *names;
    Span span;
    int depth;
} Context;

static Shape *read_shape(Context context, const Expr *expr);

static Shape *new_shape(Network *network, ShapeKind kind, const char *name)
{
    Shape *shape = ARENA_NEW(network->expansion->arena, Shape);
    shape->kind = kind;
    shape->name = name;
    return shape;
}

static Shape *refuse(Context context, const char *what, const char *help)
{
    network_refuse(context.network, context.span, "`gm.net` cannot send %s", what)->help = help;
    return NULL;
}

static const char *class_key(Network *network, Referent referent)
{
    return referent.kind == REFERENT_CLASS
               ? text_format(network->expansion->arena, "%p", (void *)referent.outline)
               : referent.name;
}

// Classes

void shape_register(Network *network, Unit *unit, Expr *call)
{
    Expansion *expansion = network->expansion;
    Expr *cls = call->call.args.items[0];
    Referent referent = referent_of(expansion, unit->names, cls);
    bool is_class = referent.kind == REFERENT_CLASS ||
                    (referent.kind == REFERENT_LIBRARY && !word_is_among(referent.name, SCALARS));
    if (!is_class || map_get(&network->shapes, class_key(network, referent))) {
        network_refuse(network, cls->span, "this cannot be registered")->help =
            "name a class, once in the program, that is not a bool, number, `str` or `bytes`";
        return;
    }
    Shape *shape =
        new_shape(network, SHAPE_REGISTERED,
                  referent.outline ? referent.outline->def->name : strrchr(referent.name, '.') + 1);
    shape->unit = unit;
    shape->suffix = text_format(expansion->arena, "%d_%s", ++network->name_count, shape->name);
    shape->registration = call;
    map_put(expansion->arena, &network->shapes, class_key(network, referent), shape);
    cls->kind = EXPR_NONE; // as a value, the class would cost more
}

static void read_members(Network *network, Shape *shape)
{
    VEC_EACH (i, shape->outline->mro) {
        if (word_is_among(shape->outline->mro.items[i]->library_base, "enum.Flag enum.IntFlag"))
            shape->kind = SHAPE_FLAGS;
    }
    const Map *bindings = &shape->outline->names->bindings;
    VEC_EACH (i, bindings->entries) {
        const char *name = bindings->entries.items[i].key;
        const Binding *binding = bindings->entries.items[i].value;
        bool is_reserved = name[0] == '_' && (name[1] == '_' || text_ends_with(name, "_"));
        const Stmt *stmt = binding->origins.count ? binding->origins.items[0].stmt : NULL;
        if (!is_reserved && stmt && (stmt->kind == STMT_ASSIGN || stmt->kind == STMT_ANN_ASSIGN))
            VEC_PUSH(network->expansion->arena, shape->parts, ((Part){name, NULL}));
    }
}

static void read_fields(Network *network, Shape *shape)
{
    VEC_EACH (i, shape->outline->fields) {
        const RecordField *field = &shape->outline->fields.items[i];
        if (field->role == FIELD_OF_CLASS)
            continue;
        if (!field->annotation || field->role == FIELD_INIT_ONLY ||
            (shape->outline->dataclass && !field->is_parameter)) {
            network_refuse(network, shape->outline->def->name_span,
                           "`gm.net` cannot send the field `%s`", field->name)
                ->help = "make it a plain annotated field, or give the class to `net.register`";
            continue;
        }
        Namespace *names = field->names ? field->names : shape->outline->names;
        Part part = {field->name, shape_of_annotation(network, names, field->annotation)};
        if (part.shape)
            VEC_PUSH(network->expansion->arena, shape->parts, part);
    }
}

Shape *shape_of_class(Network *network, Outline *outline, Span use)
{
    const char *key = class_key(network, (Referent){REFERENT_CLASS, .outline = outline});
    const char *name = outline->def->name;
    Shape *shape = map_get(&network->shapes, key);
    if (shape || !network_can_name(network, outline))
        return shape;
    bool is_record =
        outline->dataclass || ((outline->traits & TRAIT_NAMED_TUPLE) && outline->fields.count);
    bool is_object = object_is_replicated(network, outline);
    if (!is_record && !is_object && !(outline->traits & TRAIT_ENUM)) {
        network_refuse(network, use, "`gm.net` cannot send a `%s`", name)->help =
            outline->traits & TRAIT_ENGINE_BASE
                ? "mark one of the object's attributes with `net.replicated`"
                : "make the class a dataclass, or give it to `net.register`";
        return NULL;
    }
    shape = new_shape(network, is_object ? SHAPE_INSTANCE : SHAPE_RECORD, name);
    shape->kind = outline->traits & TRAIT_ENUM ? SHAPE_ENUM : shape->kind;
    shape->outline = outline;
    shape->unit = outline->names->unit;
    shape->suffix = name;
    map_put(network->expansion->arena, &network->shapes, key, shape);
    if (shape->kind == SHAPE_ENUM)
        read_members(network, shape);
    else if (shape->kind == SHAPE_RECORD)
        read_fields(network, shape);
    return shape;
}

// Annotations

// Text that is no expression stays as it is.
static const Expr *unquoted(Network *network, const Expr *expr)
{
    Arena *arena = network->expansion->arena;
    if (expr->kind != EXPR_STR)
        return expr;
    Diagnostics errors = {.arena = arena};
    const SyntaxTree *tree = frontend_parse(arena, &errors, "<annotation>", expr->text);
    bool is_expr = tree && tree->body.count == 1 && tree->body.items[0]->kind == STMT_EXPR;
    return is_expr ? unquoted(network, tree->body.items[0]->value) : expr;
}

// An attribute may have the name of its type, so the class's own names are passed over.
Referent referent_of_annotation(Network *network, Namespace *names, const Expr *annotation)
{
    return referent_of(network->expansion, names->unit->names, unquoted(network, annotation));
}

static Shape *read_container(Context context, ShapeKind kind, ExprVec items)
{
    Shape *shape = new_shape(context.network, kind, NULL);
    VEC_EACH (i, items) {
        Shape *item = read_shape(context, items.items[i]);
        if (!item)
            return NULL;
        VEC_PUSH(context.network->expansion->arena, shape->items, item);
    }
    return shape;
}

static Shape *read_optional(Context context, ExprVec item)
{
    Shape *shape = read_container(context, SHAPE_OPTIONAL, item);
    return shape && shape->items.items[0]->kind == SHAPE_OPTIONAL ? shape->items.items[0] : shape;
}

static Shape *read_union(Context context, ExprVec options)
{
    for (int i = 0; options.count == 2 && i < 2; i++) {
        if (options.items[1 - i]->kind == EXPR_NONE)
            return read_optional(context, (ExprVec){&options.items[i], 1, 0});
    }
    return refuse(context, "a union, other than of one type and None",
                  "use an optional field for each case, or a request for each");
}

static Shape *refuse_unknown(Context context)
{
    return refuse(context, "a value of this type",
                  "use bool, int, float, str, bytes, an enum, a dataclass, a replicated object, "
                  "`list[T]`, `tuple[A, B]`, `dict[K, V]`, `T | None` or a class given to "
                  "`net.register`; import it outside `if TYPE_CHECKING`");
}

static Shape *read_subscript(Context context, const Expr *expr)
{
    Referent head = referent_of_annotation(context.network, context.names, expr->subscript.value);
    const char *name = head.kind == REFERENT_LIBRARY ? head.name : NULL;
    Expr *index = expr->subscript.index;
    ExprVec items = index->kind == EXPR_TUPLE ? index->items : (ExprVec){&index, 1, 0};
    bool is_tuple = word_is_among(name, "builtins.tuple typing.Tuple") && items.count;
    if (word_is_among(name, "builtins.list typing.List") && items.count == 1)
        return read_container(context, SHAPE_LIST, items);
    if (word_is_among(name, "builtins.dict typing.Dict") && items.count == 2)
        return read_container(context, SHAPE_DICT, items);
    if (is_tuple && items.count == 2 && items.items[1]->kind == EXPR_ELLIPSIS)
        return read_container(context, SHAPE_SEQUENCE, (ExprVec){items.items, 1, 0});
    if (is_tuple)
        return read_container(context, SHAPE_TUPLE, items);
    if (text_equal(name, "typing.Optional") && items.count == 1)
        return read_optional(context, items);
    if (text_equal(name, "typing.Union"))
        return read_union(context, items);
    if (text_equal(name, "typing.Annotated") && items.count)
        return read_shape(context, items.items[0]);
    return read_shape(context, expr->subscript.value); // a registered class may be generic
}

static Shape *read_alias(Context context, const Binding *binding)
{
    const Stmt *stmt = binding->origins.count == 1 ? binding->origins.items[0].stmt : NULL;
    const Expr *value = !stmt                           ? NULL
                        : stmt->kind == STMT_TYPE_ALIAS ? stmt->ann_assign.value
                                                        : stmt_assigned_value(stmt);
    context.names = binding->names;
    if (value && value->kind == EXPR_CALL && value->call.args.count == 2 &&
        text_equal(library_name(context.network->expansion, context.names, value->call.callee),
                   "typing.NewType"))
        value = value->call.args.items[1];
    return value ? read_shape(context, value) : refuse_unknown(context);
}

static Shape *read_shape(Context context, const Expr *expr)
{
    Network *network = context.network;
    expr = unquoted(network, expr);
    if (++context.depth > DEEPEST_ANNOTATION)
        return refuse(context, "a type that is nested so deeply",
                      "for a type that holds itself, use a dataclass");
    if (expr->kind == EXPR_SUBSCRIPT)
        return read_subscript(context, expr);
    if (expr->kind == EXPR_BINARY && expr->binary.op == OP_BIT_OR)
        return read_union(context,
                          (ExprVec){(Expr *[]){expr->binary.left, expr->binary.right}, 2, 0});
    Referent referent = referent_of_annotation(network, context.names, expr);
    if (referent.kind == REFERENT_CLASS)
        return shape_of_class(network, referent.outline, context.span);
    if (referent.kind != REFERENT_LIBRARY)
        return referent.binding ? read_alias(context, referent.binding) : refuse_unknown(context);
    if (word_is_among(referent.name, SCALARS))
        return new_shape(network, SHAPE_SCALAR, referent.name + sizeof "builtins");
    Shape *registered = map_get(&network->shapes, class_key(network, referent));
    return registered ? registered : refuse_unknown(context);
}

Shape *shape_of_annotation(Network *network, Namespace *names, const Expr *annotation)
{
    return read_shape((Context){network, names, annotation->span, 0}, annotation);
}

// Questions

typedef VEC(const Shape *) Records;

static bool is_first_visit(Arena *arena, Records *visited, const Shape *record)
{
    VEC_EACH (i, *visited) {
        if (visited->items[i] == record)
            return false;
    }
    VEC_PUSH(arena, *visited, record);
    return true;
}

static void describe(Buffer *text, Records *visited, const Shape *shape);

static void describe_parts(Buffer *text, Records *visited, const Part *parts, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_format(text, "%s%s%s", i ? "," : "(", parts[i].name, parts[i].shape ? ":" : "");
        if (parts[i].shape)
            describe(text, visited, parts[i].shape);
    }
    buffer_add(text, count ? ")" : "()");
}

static void describe(Buffer *text, Records *visited, const Shape *shape)
{
    static const char *const brackets[SHAPE_REGISTERED + 1][2] = {
        [SHAPE_SCALAR] = {"", ""},       [SHAPE_OPTIONAL] = {"", "?"},
        [SHAPE_LIST] = {"list[", "]"},   [SHAPE_SEQUENCE] = {"tuple[", ",...]"},
        [SHAPE_TUPLE] = {"tuple[", "]"}, [SHAPE_DICT] = {"dict[", "]"},
        [SHAPE_ENUM] = {"enum ", ""},    [SHAPE_FLAGS] = {"flags ", ""},
        [SHAPE_RECORD] = {"", ""},       [SHAPE_INSTANCE] = {"@", ""},
        [SHAPE_REGISTERED] = {"<", ">"},
    };
    buffer_format(text, "%s%s", brackets[shape->kind][0], shape->name ? shape->name : "");
    VEC_EACH (i, shape->items) {
        buffer_add(text, i ? "," : "");
        describe(text, visited, shape->items.items[i]);
    }
    if (shape->parts.count && is_first_visit(text->arena, visited, shape))
        describe_parts(text, visited, shape->parts.items, shape->parts.count);
    buffer_add(text, brackets[shape->kind][1]);
}

const char *shapes_describe(Network *network, const char *name, const Part *parts, int count)
{
    Buffer text = {.arena = network->expansion->arena};
    buffer_add(&text, name);
    describe_parts(&text, &(Records){0}, parts, count);
    return buffer_str(&text).bytes;
}

static const char *find_certain_instance(Arena *arena, Records *visited, const Shape *shape)
{
    if (shape->kind == SHAPE_INSTANCE)
        return shape->name;
    if (shape->kind == SHAPE_OPTIONAL && shape->items.items[0]->kind == SHAPE_INSTANCE)
        return NULL;
    const char *found = NULL;
    for (int i = 0; !found && i < shape->items.count; i++)
        found = find_certain_instance(arena, visited, shape->items.items[i]);
    if (shape->kind != SHAPE_RECORD || !is_first_visit(arena, visited, shape))
        return found;
    for (int i = 0; !found && i < shape->parts.count; i++)
        found = find_certain_instance(arena, visited, shape->parts.items[i].shape);
    return found;
}

const char *shape_find_certain_instance(Network *network, const Shape *shape)
{
    return find_certain_instance(network->expansion->arena, &(Records){0}, shape);
}
