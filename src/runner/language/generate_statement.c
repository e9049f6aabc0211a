#include "runner/language/generator.h"

enum { MAX_INSTRUCTIONS = 1 << 22 }; // nested `finally` blocks are copied to every exit

typedef enum {
    ENCLOSURE_LOOP,
    ENCLOSURE_SWITCH,
    ENCLOSURE_WITH,
    ENCLOSURE_TRY,
    ENCLOSURE_CATCH,
    ENCLOSURE_FINALLY,
} EnclosureKind;

// A statement that `break`, `continue` or `return` may have to leave.
struct Enclosure {
    EnclosureKind kind;
    Enclosure *outer;
    Jumps breaks;
    Jumps continues;
    int slot;            // of a `with`
    const Node *finally; // of a `try`, or NULL
};

static void generate_inside(Generator *generator, Enclosure *enclosure, const Node *body)
{
    enclosure->outer = generator->enclosure;
    generator->enclosure = enclosure;
    generate_statement(generator, body);
    generator->enclosure = enclosure->outer;
}

static void generate_finally(Generator *generator, const Node *body)
{
    generate_inside(generator, &(Enclosure){.kind = ENCLOSURE_FINALLY}, body);
}

// Undoes every enclosure inside `target`, which is NULL for the whole function.
static void unwind(Generator *generator, const Enclosure *target, bool is_break)
{
    Enclosure *innermost = generator->enclosure;
    for (const Enclosure *left = innermost; left != target; left = left->outer) {
        if (left->kind == ENCLOSURE_FINALLY) {
            REFUSE(generator, "nothing may jump out of a `finally` block");
        } else if (left->kind == ENCLOSURE_WITH) {
            emit(generator, OP_WITH_END, 0, left->slot, 0);
        } else if (left->kind == ENCLOSURE_CATCH && is_break) {
            emit(generator, OP_REJECT, 0, 0, 0)->reason =
                "GameMaker's `break` does not reliably leave a loop from a `catch` block";
        } else if (left->kind == ENCLOSURE_TRY) {
            emit(generator, OP_TRY_END, 0, 0, 0);
            if (left->finally) {
                generator->enclosure = left->outer;
                generate_finally(generator, left->finally);
            }
        }
    }
    generator->enclosure = innermost;
}

static void generate_loop_exit(Generator *generator, bool is_break)
{
    Enclosure *target = generator->enclosure;
    while (target &&
           (target->kind > ENCLOSURE_WITH || (target->kind == ENCLOSURE_SWITCH && !is_break))) {
        target = target->outer;
    }
    if (!target) {
        REFUSE(generator, "`%s` is outside any loop", is_break ? "break" : "continue");
    }
    unwind(generator, target, is_break);
    emit_jump(generator, is_break ? &target->breaks : &target->continues, OP_JUMP, 0, 0);
}

static void generate_return(Generator *generator, const Node *value)
{
    int operand = 0;
    if (value) {
        Node later = {0};
        for (const Enclosure *outer = generator->enclosure; outer; outer = outer->outer) {
            later.has_update |= outer->finally != NULL;
        }
        operand = generate_operand_before(generator, value, &later);
    }
    unwind(generator, NULL, false);
    generator->cost += COST_STEP;
    emit(generator, value ? OP_RETURN : OP_EXIT, 0, operand, 0);
}

static void generate_if(Generator *generator, const Node *node)
{
    Jumps otherwise = {0};
    Jumps done = {0};
    generate_branch(generator, node->left, false, &otherwise);
    generate_statement(generator, node->right);
    if (node->extra) {
        emit_jump(generator, &done, OP_JUMP, 0, 0);
    }
    land_jumps(generator, &otherwise, label(generator));
    if (node->extra) {
        generate_statement(generator, node->extra);
        land_jumps(generator, &done, label(generator));
    }
}

// GameMaker tests at the top and jumps back from the bottom. Testing in both places is faster,
// and is charged the same.
static void generate_for(Generator *generator, const Node *node)
{
    Enclosure loop = {.kind = ENCLOSURE_LOOP};
    Jumps again = {0};
    if (node->left) {
        generate_branch(generator, node->left, false, &loop.breaks);
    }
    int top = label(generator);
    generate_inside(generator, &loop, node->right);
    land_jumps(generator, &loop.continues, label(generator));
    if (node->extra) {
        generate_statement(generator, node->extra);
    }
    generator->line = node->line;
    if (node->left) {
        generator->cost += COST_STEP;
        generate_branch(generator, node->left, true, &again);
    } else {
        emit_jump(generator, &again, OP_JUMP, 0, 0);
    }
    land_jumps(generator, &again, top);
    land_jumps(generator, &loop.breaks, label(generator));
}

static void generate_do(Generator *generator, const Node *node)
{
    Enclosure loop = {.kind = ENCLOSURE_LOOP};
    Jumps again = {0};
    int top = label(generator);
    generate_inside(generator, &loop, node->right);
    land_jumps(generator, &loop.continues, label(generator));
    generator->line = node->left->line;
    generate_branch(generator, node->left, false, &again);
    land_jumps(generator, &again, top);
    land_jumps(generator, &loop.breaks, label(generator));
}

// `repeat` and `with`, which keep their state in temporaries.
static void generate_counted(Generator *generator, const Node *node)
{
    bool is_with = node->kind == NODE_WITH;
    Enclosure loop = {.kind = is_with ? ENCLOSURE_WITH : ENCLOSURE_LOOP};
    Jumps again = {0};
    loop.slot = take_slots(generator, is_with ? WITH_SLOTS : 1);
    int head = generate_operand(generator, node->left);
    generator->cost += is_with ? COST_BUILTIN : 0;
    emit(generator, is_with ? OP_WITH_BEGIN : OP_REPEAT_BEGIN, loop.slot, head, 0);
    emit_jump(generator, &loop.continues, OP_JUMP, 0, 0);
    int top = label(generator);
    generate_inside(generator, &loop, node->right);
    land_jumps(generator, &loop.continues, label(generator));
    generator->line = node->line;
    generator->cost += COST_STEP;
    emit_jump(generator, &again, is_with ? OP_WITH_NEXT : OP_REPEAT, loop.slot, 0);
    land_jumps(generator, &again, top);
    land_jumps(generator, &loop.breaks, label(generator));
    if (is_with) {
        emit(generator, OP_WITH_END, 0, loop.slot, 0);
    }
}

static void generate_switch(Generator *generator, const Node *node)
{
    Enclosure choice = {.kind = ENCLOSURE_SWITCH};
    Jumps *entries = ARENA_ARRAY(generator->vm->arena, Jumps, node->list.count + 1);
    Jumps *fallback = &choice.breaks;
    int value = generate_operand(generator, node->left);
    VEC_EACH (i, node->list) {
        const Node *item = node->list.items[i];
        if (item->kind == NODE_CASE && !item->left) {
            if (fallback != &choice.breaks) {
                REFUSE(generator, "this `switch` has two defaults");
            }
            fallback = &entries[i];
        } else if (item->kind == NODE_CASE) {
            Value wanted = fold(generator, item->left);
            if (wanted.type == VALUE_UNSET) {
                generator->line = item->line;
                REFUSE(generator, "a `case` must be a constant");
            }
            generator->cost += COST_STEP;
            Instruction *jump = emit_jump(generator, &entries[i], OP_JUMP_COMPARE, value,
                                          constant(generator, wanted));
            jump->operation = OPERATOR_EQUAL;
            jump->flag = ORDER_EQUAL;
        }
    }
    emit_jump(generator, fallback, OP_JUMP, 0, 0);
    VEC_EACH (i, node->list) {
        if (node->list.items[i]->kind == NODE_CASE) {
            land_jumps(generator, &entries[i], label(generator));
        } else {
            generate_inside(generator, &choice, node->list.items[i]);
        }
    }
    land_jumps(generator, &choice.breaks, label(generator));
}

static Local *declare_local(Generator *generator, const Symbol *name)
{
    Local *local = map_get(&generator->locals, name->text);
    local->is_declared = true;
    return local;
}

// With both clauses, this is a `try`/`catch` inside a `try`/`finally`.
static void generate_try(Generator *generator, const Node *node)
{
    Jumps thrown = {0};
    Jumps done = {0};
    Node inner = *node;
    inner.extra = NULL;
    int slot = node->extra ? take_slots(generator, 1) : declare_local(generator, node->name)->slot;
    generator->cost += COST_BUILTIN;
    emit_jump(generator, &thrown, OP_TRY, slot, 0);
    generate_inside(generator, &(Enclosure){.kind = ENCLOSURE_TRY, .finally = node->extra},
                    node->extra && node->right ? &inner : node->left);
    generator->cost += COST_BUILTIN;
    emit(generator, OP_TRY_END, 0, 0, 0);
    if (node->extra) {
        generate_finally(generator, node->extra);
    }
    emit_jump(generator, &done, OP_JUMP, 0, 0);
    land_jumps(generator, &thrown, label(generator));
    if (node->extra) {
        generate_finally(generator, node->extra);
        emit(generator, OP_THROW, 0, slot, 0);
    } else {
        generate_inside(generator, &(Enclosure){.kind = ENCLOSURE_CATCH}, node->right);
    }
    land_jumps(generator, &done, label(generator));
}

static void generate_var(Generator *generator, const Node *node)
{
    const Local *local = declare_local(generator, node->name);
    if (node->left) {
        generator->cost += COST_STEP;
        generate_into(generator, node->left, local->slot);
        generate_sharing(generator, node->left, local->slot);
    }
}

// Anywhere but at the top of a script, a named function is a method stored on `self`.
static void generate_declaration(Generator *generator, const Node *node)
{
    const Definition *definition = node->definition;
    if (definition->name && !definition->is_global) {
        int method = generate_operand(generator, node);
        generator->cost += COST_STEP;
        emit(generator, OP_SET_SELF, method, 0, 0)->name = definition->name;
    }
}

static void generate_by_kind(Generator *generator, const Node *node)
{
    switch (node->kind) {
    case NODE_BLOCK:
        VEC_EACH (i, node->list) {
            generate_statement(generator, node->list.items[i]);
        }
        break;
    case NODE_VAR:
        generate_var(generator, node);
        break;
    case NODE_ASSIGN:
        generate_assignment(generator, node->left, node->right);
        break;
    case NODE_CALL:
    case NODE_NEW:
        generate_call(generator, node, node->kind == NODE_NEW ? CALL_NEW : CALL_PLAIN, ANY_SLOT);
        break;
    case NODE_FUNCTION:
        generate_declaration(generator, node);
        break;
    case NODE_IF:
        generate_if(generator, node);
        break;
    case NODE_FOR:
        generate_for(generator, node);
        break;
    case NODE_DO:
        generate_do(generator, node);
        break;
    case NODE_REPEAT:
    case NODE_WITH:
        generate_counted(generator, node);
        break;
    case NODE_SWITCH:
        generate_switch(generator, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        generate_loop_exit(generator, node->kind == NODE_BREAK);
        break;
    case NODE_RETURN:
        generate_return(generator, node->left);
        break;
    case NODE_THROW: {
        int exception = generate_operand(generator, node->left);
        generator->cost += COST_CALL;
        emit(generator, OP_THROW, 0, exception, 0);
        break;
    }
    case NODE_TRY:
        generate_try(generator, node);
        break;
    default:
        generate_update(generator, node, ANY_SLOT);
        break;
    }
}

void generate_statement(Generator *generator, const Node *node)
{
    int first_free = generator->next_slot;
    if (node->kind != NODE_BLOCK) {
        generator->line = node->line;
    }
    if (generator->function->code.count > MAX_INSTRUCTIONS) {
        REFUSE(generator, "`%s` is too large", generator->function->name);
    }
    generate_by_kind(generator, node);
    generator->next_slot = first_free;
}
