// Which methods are events: by their names, or by their decorators.
#include "lowering/engine/game.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { OTHER_USER = 10, ALARM_COUNT = 12, USER_EVENT_COUNT = 16 };

static const struct {
    const char *name;
    int type;
    int number;
} named_events[] = {
    {"create", EVENT_CREATE, 0},
    {"destroy", EVENT_DESTROY, 0},
    {"clean_up", EVENT_CLEAN_UP, 0},
    {"step", EVENT_STEP, 0},
    {"begin_step", EVENT_STEP, STEP_BEGIN},
    {"end_step", EVENT_STEP, 2},
    {"draw", EVENT_DRAW, 0},
    {"draw_gui", EVENT_DRAW, 64},
    {"window_resize", EVENT_DRAW, 65},
    {"draw_begin", EVENT_DRAW, 72},
    {"draw_end", EVENT_DRAW, 73},
    {"draw_gui_begin", EVENT_DRAW, 74},
    {"draw_gui_end", EVENT_DRAW, 75},
    {"pre_draw", EVENT_DRAW, 76},
    {"post_draw", EVENT_DRAW, 77},
    {"outside_room", EVENT_OTHER, 0},
    {"intersect_boundary", EVENT_OTHER, 1},
    {"game_start", EVENT_OTHER, 2},
    {"game_end", EVENT_OTHER, OTHER_GAME_END},
    {"room_start", EVENT_OTHER, 4},
    {"room_end", EVENT_OTHER, OTHER_ROOM_END},
    {"animation_end", EVENT_OTHER, 7},
    {"path_ended", EVENT_OTHER, 8},
    {"async_image", EVENT_OTHER, 60},
    {"async_sound", EVENT_OTHER, 61},
    {"async_http", EVENT_OTHER, 62},
    {"async_dialog", EVENT_OTHER, 63},
    {"async_purchase", EVENT_OTHER, 66},
    {"async_cloud", EVENT_OTHER, 67},
    {"async_networking", EVENT_OTHER, 68},
    {"async_steam", EVENT_OTHER, 69},
    {"async_social", EVENT_OTHER, 70},
    {"async_push", EVENT_OTHER, 71},
    {"async_save_load", EVENT_OTHER, 72},
    {"async_audio_recording", EVENT_OTHER, 73},
    {"async_audio_playback", EVENT_OTHER, 74},
    {"async_system", EVENT_OTHER, 75},
    {"async_audio_playback_ended", EVENT_OTHER, 80},
};

// The number after the prefix, if it is below `count`; else -1.
static int number_after(const char *name, const char *prefix, int count)
{
    if (!text_starts_with(name, prefix))
        return -1;
    const char *digits = name + strlen(prefix);
    char *end = NULL;
    long number = strtol(digits, &end, 10);
    bool is_plain = end != digits && !*end && (digits[0] != '0' || !digits[1]);
    return is_plain && number >= 0 && number < count ? (int)number : -1;
}

bool event_named(const char *name, Event *event)
{
    int alarm = number_after(name, "alarm_", ALARM_COUNT);
    int user = number_after(name, "user_", USER_EVENT_COUNT);
    *event = alarm >= 0 ? (Event){EVENT_ALARM, alarm, NULL, name}
                        : (Event){EVENT_OTHER, OTHER_USER + user, NULL, name};
    for (int i = 0; i < COUNT_OF(named_events); i++) {
        if (text_equal(name, named_events[i].name)) {
            *event = (Event){named_events[i].type, named_events[i].number, NULL, name};
            return true;
        }
    }
    return alarm >= 0 || user >= 0;
}

// Decorators

// A number, `vk_left`, `"A"`, `ord("A")`, or a constant of the program's; else -1.
static int constant_number(Program *program, const Scope *scope, const Expr *expr, int depth)
{
    enum { LARGEST = 255 };
    if (expr->kind == EXPR_INT)
        return expr->number.value <= LARGEST ? (int)expr->number.value : -1;
    if (expr->kind == EXPR_STR) {
        unsigned char letter = expr->text.length == 1 ? (unsigned char)expr->text.bytes[0] : 0;
        return isalnum(letter) || letter == ' ' ? toupper(letter) : -1;
    }
    if (expr->kind == EXPR_CALL) {
        const Expr *text = expr->call.args.count == 1 ? expr->call.args.items[0] : NULL;
        bool is_ord = text && text_equal(expr_last_name(expr), "ord") && text->kind == EXPR_STR &&
                      text->text.length == 1;
        return is_ord ? (unsigned char)text->text.bytes[0] : -1;
    }
    const Symbol *symbol = symbol_of_expr(program, scope, expr);
    if (!symbol || symbol->meaning == MEANING_ENGINE)
        return symbol ? engine_constant(symbol->name) : -1;
    const Stmt *stmt =
        symbol->binding_count == 1 && symbol->statements.count ? symbol->statements.items[0] : NULL;
    if (!stmt || !depth || symbol->is_assigned_elsewhere)
        return -1;
    const Expr *value = stmt->kind == STMT_ASSIGN       ? stmt->assign.value
                        : stmt->kind == STMT_ANN_ASSIGN ? stmt->ann_assign.value
                                                        : NULL;
    return value ? constant_number(program, symbol->scope, value, depth - 1) : -1;
}

static int argument_number(Program *program, const Scope *scope, const Expr *expr)
{
    enum { LONGEST_CHAIN = 4 };
    return constant_number(program, scope, expr, LONGEST_CHAIN);
}

// A string names an object that is defined later, or in another module.
static Class *collider_of(Program *program, const Scope *scope, const Expr *expr)
{
    const char *name = expr->kind == EXPR_STR
                           ? text_copy(program->arena, expr->text.bytes, expr->text.length)
                       : expr->kind == EXPR_NAME ? expr->name
                                                 : NULL;
    const Symbol *symbol =
        name ? symbol_lookup(program, scope, name) : symbol_of_expr(program, scope, expr);
    for (int i = 0; !symbol && expr->kind == EXPR_STR && i < program->user_modules.count; i++)
        symbol = symbol_lookup(program, program->user_modules.items[i]->scope, name);
    if (!symbol && name && is_loose(program)) {
        game_object_assume(program, name);
        symbol = game_object_symbol(program, name);
    }
    bool is_object = symbol && symbol->meaning == MEANING_CLASS && game_object_parent(symbol->cls);
    return is_object ? symbol->cls : NULL;
}

// Returns the remedy if the decorator is wrong.
static const char *read_decorator(Program *program, const Scope *scope, const char *name,
                                  const Expr *decorator, Event *event)
{
    ExprVec args = decorator->kind == EXPR_CALL ? decorator->call.args : (ExprVec){0};
    if (text_equal(name, "collision")) {
        event->type = EVENT_COLLISION;
        event->collider = args.count == 1 ? collider_of(program, scope, args.items[0]) : NULL;
        return event->collider ? NULL : "give it one object, as in `@collision(Bat)`";
    }
    if (text_equal(name, "event")) {
        event->type = args.count == 2 ? argument_number(program, scope, args.items[0]) : -1;
        event->number = args.count == 2 ? argument_number(program, scope, args.items[1]) : -1;
        if (event->type == EVENT_CREATE || event->type == EVENT_COLLISION)
            return "use a method called `create`, or `@collision`";
        if (program->target == TARGET_CLASSIC && event->type > EVENT_KEY_RELEASED)
            return "Studio 1.4 has no event of that type";
        return event->type >= 0 && event->type <= EVENT_GESTURE && event->number >= 0
                   ? NULL
                   : "give it two constants, as in `@event(ev_other, ev_no_more_lives)`";
    }
    event->type = text_equal(name, "mouse")         ? EVENT_MOUSE
                  : text_equal(name, "key_down")    ? EVENT_KEY_DOWN
                  : text_equal(name, "key_pressed") ? EVENT_KEY_PRESSED
                                                    : EVENT_KEY_RELEASED;
    event->number = args.count == 1 ? argument_number(program, scope, args.items[0]) : -1;
    if (event->type != EVENT_MOUSE)
        return event->number >= 0 ? NULL : "give it one key, such as `vk_left` or `\"A\"`";
    return event->number >= 0 ? NULL : "give it one constant, such as `ev_left_press`";
}

typedef struct {
    Program *program;
    const Class *owner;
    bool reports;
    EventVec events;
    int first_own; // those before come from classes that override the owner
} Collector;

static void add_event(Collector *collector, Event event, Span span)
{
    VEC_EACH (i, collector->events) {
        const Event *earlier = &collector->events.items[i];
        if (earlier->type != event.type || earlier->number != event.number ||
            earlier->collider != event.collider)
            continue;
        if (collector->reports && i >= collector->first_own)
            diagnostics_report(collector->program->diagnostics, "E0312", span,
                               "`%s` handles this event already", earlier->method)
                ->help = "an object has one handler for an event; let that one call this method";
        return;
    }
    VEC_PUSH(collector->program->arena, collector->events, event);
}

static void collect_method(Collector *collector, const Member *member)
{
    Program *program = collector->program;
    const Scope *scope = collector->owner->module->scope;
    const FunctionDef *def = member_definition(member);
    Event event;
    if (event_named(member->name, &event))
        add_event(collector, event, def->name_span);
    for (int i = 0; text_equal(def->name, member->name) && i < def->decorators.count; i++) {
        const Expr *decorator = def->decorators.items[i];
        const char *name = gm_decorator_name(program, scope, decorator);
        if (!name || text_equal(name, "export"))
            continue;
        event = (Event){.method = member->name};
        const char *remedy = read_decorator(program, scope, name, decorator, &event);
        if (event.collider && collector->reports)
            warn_if_assumed(program, event.collider, decorator->span);
        if (!remedy)
            add_event(collector, event, decorator->span);
        else if (collector->reports)
            diagnostics_report(program->diagnostics, "E0311", decorator->span,
                               "this `@%s` names no event that is known when building", name)
                ->help = remedy;
    }
}

EventVec events_of(Program *program, const Class *cls, bool reports)
{
    Collector collector = {.program = program};
    for (int i = 0; i < cls->mro.count - 1; i++) {
        collector.owner = cls->mro.items[i];
        collector.reports = reports && (i == 0 || !class_is_game_object(collector.owner));
        collector.first_own = collector.events.count;
        VEC_EACH (j, collector.owner->members.entries) {
            const Member *member = collector.owner->members.entries.items[j].value;
            if (member_definition(member))
                collect_method(&collector, member);
        }
    }
    return collector.events;
}
