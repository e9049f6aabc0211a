// A loop over the call of a generator function becomes that function's own code, with the loop's
// body where each `yield` was. So does `yield from`, which is such a loop.
//
//     for cell in row(y):      for (var x = 0; x < width; x += 1) {
//         draw(cell)               draw(grid[y][x]);
//                              }
//
// This works on finished fragments, as only then is the generator's code known.
#include "lowering/constructs.h"

// In statements of the fragments, of which a line of Python makes about five.
enum { LONGEST_GENERATOR = 400, MOST_REPEATED_STATEMENTS = 120 };

// Each try goes through the whole function.
enum { MOST_TRIES = 32 };

enum { MOST_FUNCTIONS_SEARCHED = 200 };

// A generator's parameters.
enum { PARAMETER_SENT = 1, PARAMETER_THROWN = 2 };

typedef struct {
    Arena *arena;
    IrProgram *program;
    const IrFunction *advance;
    const IrFunction *steer;
    bool has_stops;   // a generator turns its own StopIteration into a RuntimeError
    PairMap stopless; // functions out of which none can come
    PairMap visits;
} Fuser;

typedef struct {
    Fuser *fuser;
    IrFunction *function;
    int tries;
    int try_depth;
} Caller;

// Measuring

typedef struct {
    int statements;
    int yields;
    bool has_try;
    int *mentions; // these two by variable
    bool *is_assigned;
} Census;

static void count_expr(Census *census, const IrExpr *expr)
{
    if (!expr)
        return;
    if (expr->kind == IR_VARIABLE)
        census->mentions[expr->variable->index]++;
    for (int i = 0; i < expr->count; i++)
        count_expr(census, expr->args[i]);
}

static void count_block(Census *census, IrBlock block)
{
    VEC_EACH (i, block) {
        const IrStmt *stmt = block.items[i];
        census->statements++;
        census->yields += stmt->kind == IR_YIELD;
        census->has_try |= stmt->kind == IR_TRY;
        if (stmt->target && stmt->target->kind == IR_VARIABLE)
            census->is_assigned[stmt->target->variable->index] = true;
        count_expr(census, stmt->target);
        count_expr(census, stmt->value);
        if (ir_is_plain(stmt))
            continue;
        count_block(census, stmt->body);
        count_block(census, stmt->otherwise);
        VEC_EACH (j, stmt->cases)
            count_block(census, stmt->cases.items[j].body);
    }
}

static Census take_census(Arena *arena, const IrFunction *function, IrBlock block)
{
    Census census = {.mentions = ARENA_ARRAY(arena, int, function->variables.count + 1),
                     .is_assigned = ARENA_ARRAY(arena, bool, function->variables.count + 1)};
    count_block(&census, block);
    return census;
}

static void note_stopless(Fuser *fuser, const IrFunction *function)
{
    *pair_map_slot(fuser->arena, &fuser->stopless, function, NULL) = fuser;
}

static bool may_raise_stop(Fuser *fuser, const IrFunction *generator)
{
    PairMap seen = {0};
    VEC(const IrFunction *) found = {0};
    VEC_PUSH(fuser->arena, found, generator);
    VEC_EACH (i, found) {
        if (found.items[i]->may_raise_stop || found.count > MOST_FUNCTIONS_SEARCHED)
            return true;
        VEC_EACH (j, found.items[i]->links) {
            IrLink link = found.items[i]->links.items[j];
            if (link.kind == IR_TEMPLATE)
                return true;
            if (link.kind != IR_CALL || pair_map_get(&fuser->stopless, link.function, NULL))
                continue;
            void **slot = pair_map_slot(fuser->arena, &seen, link.function, NULL);
            if (!*slot)
                VEC_PUSH(fuser->arena, found, link.function);
            *slot = fuser;
        }
    }
    VEC_EACH (i, found)
        note_stopless(fuser, found.items[i]);
    return false;
}

// Copying

// Where the jumps to a construct go in the copy.
typedef struct Redirection {
    const IrStmt *construct;
    IrStmt *leaves;
    IrStmt *continues; // a block to leave instead, or NULL
    const struct Redirection *outer;
} Redirection;

typedef struct {
    Caller *caller;
    const IrStmt *loop;
    int fetch;              // the loop's statement that asks for the next item
    const IrStmt *steering; // its last, if it is a `yield from` that may be sent something
    const IrFunction *maker;
    const IrExpr *frame;
    Census in_generator;
    Census in_loop;
    Census in_caller;
    int variable_count; // the caller's, before any was added
    IrStmt *whole;
} Fusion;

typedef struct {
    const Fusion *fusion;
    IrExpr **variables; // by their index in the original; NULL for one that stays
    bool is_of_generator;
    const Redirection *jumps;
} Copier;

static IrExpr *add_variable_like(const Caller *caller, const IrVariable *model)
{
    IrExpr *copy = ir_new_variable(caller->fuser->arena, caller->function, model->name);
    int index = copy->variable->index;
    *copy->variable = *model;
    copy->variable->index = index;
    copy->variable->is_inlined = true;
    return copy;
}

static IrExpr *copy_expr(const Copier *copier, IrExpr *expr)
{
    if (expr && expr->kind == IR_VARIABLE && copier->variables[expr->variable->index])
        return copier->variables[expr->variable->index];
    if (!expr || ir_is_constant(expr) || expr->kind == IR_VARIABLE)
        return expr;
    IrExpr *copy = ir_clone(copier->fusion->caller->fuser->arena, expr);
    for (int i = 0; i < expr->count; i++)
        copy->args[i] = copy_expr(copier, expr->args[i]);
    return copy;
}

// A traceback still shows the generator, as called from the loop, unless it is the library's.
static int inlined_line(const Fusion *fusion, int line)
{
    const Fuser *fuser = fusion->caller->fuser;
    InlinedLine inlined = {fusion->maker, line, fusion->loop->line};
    if (!fusion->maker->python_name)
        return fusion->loop->line;
    if (!line)
        return 0;
    if (line < 0) {
        inlined = fuser->program->inlined_lines.items[-line - 1];
        inlined.caller = inlined_line(fusion, inlined.caller);
    }
    VEC_PUSH(fuser->arena, fuser->program->inlined_lines, inlined);
    return -fuser->program->inlined_lines.count;
}

static IrStmt *append(Arena *arena, IrBlock *out, IrStmt model)
{
    IrStmt *stmt = ARENA_NEW(arena, IrStmt);
    *stmt = model;
    VEC_PUSH(arena, *out, stmt);
    return stmt;
}

static void redirect(const Copier *copier, IrStmt *jump)
{
    const Redirection *found = copier->jumps;
    while (found && found->construct != jump->construct)
        found = found->outer;
    if (!found)
        return;
    bool leaves_round = jump->kind == IR_CONTINUE && found->continues;
    jump->construct = leaves_round ? found->continues : found->leaves;
    jump->kind = leaves_round ? IR_LEAVE : jump->kind;
}

static void add_round(const Fusion *fusion, IrBlock *out, IrExpr *item, int line);

static void copy_block(Copier copier, IrBlock *out, IrBlock block);

static void copy_stmt(Copier copier, IrBlock *out, const IrStmt *stmt)
{
    Arena *arena = copier.fusion->caller->fuser->arena;
    int line = copier.is_of_generator ? inlined_line(copier.fusion, stmt->line) : stmt->line;
    if (copier.is_of_generator && stmt->kind == IR_YIELD) {
        add_round(copier.fusion, out, copy_expr(&copier, stmt->value), line);
        return;
    }
    if (copier.is_of_generator && stmt->kind == IR_RETURN) {
        append(arena, out, (IrStmt){IR_LEAVE, .line = line, .construct = copier.fusion->whole});
        return;
    }
    IrStmt *copy = append(arena, out,
                          (IrStmt){stmt->kind, stmt->is_short, stmt->is_ours, line,
                                   copy_expr(&copier, stmt->target),
                                   .value = copy_expr(&copier, stmt->value)});
    if (ir_is_plain(stmt))
        return;
    copy->construct = stmt->construct;
    if (stmt->kind == IR_LEAVE || stmt->kind == IR_CONTINUE)
        redirect(&copier, copy);
    Redirection own = {stmt, copy, NULL, copier.jumps};
    copier.jumps = &own;
    copy_block(copier, &copy->body, stmt->body);
    copy_block(copier, &copy->otherwise, stmt->otherwise);
    VEC_EACH (i, stmt->cases) {
        IrCase arm = stmt->cases.items[i];
        arm.body = (IrBlock){0};
        copy_block(copier, &arm.body, stmt->cases.items[i].body);
        VEC_PUSH(arena, copy->cases, arm);
    }
}

static void copy_block(Copier copier, IrBlock *out, IrBlock block)
{
    VEC_EACH (i, block)
        copy_stmt(copier, out, block.items[i]);
}

// The fetch is three statements: the call, the test of its result, and the jump out of the loop.
enum { FETCH_LENGTH = 3 };

// Each round gets temporaries of its own, so that each is still assigned only once.
static void add_round(const Fusion *fusion, IrBlock *out, IrExpr *item, int line)
{
    const Caller *caller = fusion->caller;
    Arena *arena = caller->fuser->arena;
    const IrStmt *loop = fusion->loop;
    IrStmt *round = append(arena, out, (IrStmt){IR_BLOCK, .line = line});
    Copier copier = {fusion, ARENA_ARRAY(arena, IrExpr *, fusion->variable_count),
                     .jumps = &(Redirection){loop, fusion->whole, round, NULL}};
    for (int i = 0; i < fusion->variable_count; i++) {
        const IrVariable *variable = caller->function->variables.items[i];
        int mentions = fusion->in_loop.mentions[i];
        if (mentions && mentions == fusion->in_caller.mentions[i] && !variable->name)
            copier.variables[i] = add_variable_like(caller, variable);
    }
    IrExpr *target = copy_expr(&copier, loop->body.items[fusion->fetch]->target);
    append(arena, &round->body, (IrStmt){IR_ASSIGN, .line = line, .target = target, .value = item});
    VEC_EACH (i, loop->body) {
        bool is_fetch = i >= fusion->fetch && i < fusion->fetch + FETCH_LENGTH;
        if (!is_fetch && loop->body.items[i] != fusion->steering)
            copy_stmt(copier, &round->body, loop->body.items[i]);
    }
    copy_block(copier, out, loop->otherwise);
}

static bool is_call(const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE &&
           stmt->value->kind == IR_CALL;
}

// `generator._steer(sent, thrown)`, if the statement is like that of delegate_to_generator().
static const IrExpr *steering_call(const IrStmt *stmt)
{
    const IrStmt *loop = stmt->kind == IR_IF && stmt->body.count ? stmt->body.items[0] : NULL;
    const IrStmt *step =
        loop && loop->kind == IR_LOOP && loop->body.count ? loop->body.items[0] : NULL;
    return step && is_call(step) ? step->value : NULL;
}

// The call goes, and the loop becomes the assignments of the generator's parameters and its body.
// The arguments are temporaries, or variables that only the loop may assign.
static void fuse(Fusion *fusion, IrStmt **call, IrStmt **loop)
{
    Arena *arena = fusion->caller->fuser->arena;
    const IrFunction *generator = fusion->frame->function;
    Copier copier = {fusion, ARENA_ARRAY(arena, IrExpr *, generator->variables.count), true, NULL};
    copier.variables[PARAMETER_SENT] = ir_undefined(arena);
    copier.variables[PARAMETER_THROWN] = ir_template(arena, "pointer_null", EFFECT_NONE, NO_EXPRS);
    for (int i = PARAMETER_SENT; fusion->steering && i <= PARAMETER_THROWN; i++)
        copier.variables[i] = steering_call(fusion->steering)->args[i];
    for (int i = generator->parameter_count; i < generator->variables.count; i++)
        copier.variables[i] = add_variable_like(fusion->caller, generator->variables.items[i]);
    IrBlock both = {0};
    IrStmt *start = append(arena, &both, (IrStmt){IR_BLOCK, .line = (*call)->line});
    fusion->whole = append(arena, &both, (IrStmt){IR_BLOCK, .line = (*loop)->line});
    VEC_EACH (i, generator->frame_inputs) {
        int index = generator->frame_inputs.items[i]->index;
        IrExpr *value = (*call)->value->args[fusion->frame->args[i]->variable->index];
        if (ir_is_constant(value) && !fusion->in_generator.is_assigned[index])
            copier.variables[index] = value;
        else
            append(arena, &fusion->whole->body,
                   (IrStmt){IR_ASSIGN, .line = start->line, .target = copier.variables[index],
                            .value = value});
    }
    copy_block(copier, &fusion->whole->body, generator->body);
    VEC_EACH (i, generator->links)
        VEC_PUSH(arena, fusion->caller->function->links, generator->links.items[i]);
    fusion->caller->function->may_raise_stop |= generator->may_raise_stop;
    *call = start;
    *loop = fusion->whole;
}

// Finding the loops

// The frame that the function makes, if all that it does is to make a generator of its parameters.
static const IrExpr *frame_made_by(const IrFunction *maker)
{
    const IrExpr *frame = maker->body.count == 3 ? maker->body.items[0]->value : NULL;
    if (!frame || frame->kind != IR_FRAME)
        return NULL;
    for (int i = 0; i < frame->count; i++) {
        if (frame->args[i]->kind != IR_VARIABLE)
            return NULL;
    }
    return frame;
}

// Only the counter of an `enumerate` may be read before it. -1 if there is none.
static int find_fetch(const Fuser *fuser, const IrStmt *loop, const IrVariable *generator)
{
    for (int i = 0; i + FETCH_LENGTH <= loop->body.count; i++) {
        const IrStmt *stmt = loop->body.items[i];
        if (is_call(stmt) && stmt->value->function == fuser->advance) {
            const IrExpr *source = stmt->value->args[0];
            return source->kind == IR_VARIABLE && source->variable == generator ? i : -1;
        }
        if (stmt->kind != IR_ASSIGN || stmt->value->kind != IR_VARIABLE)
            break;
    }
    return -1;
}

// The first loop after the statement, which may stand in blocks that are there to be left.
static IrStmt **loop_after(IrBlock block, int index)
{
    for (int i = index + 1; i < block.count; i++) {
        IrStmt **stmt = &block.items[i];
        if ((*stmt)->kind != IR_ASSIGN)
            return (*stmt)->kind == IR_LOOP    ? stmt
                   : (*stmt)->kind == IR_BLOCK ? loop_after((*stmt)->body, -1)
                                               : NULL;
    }
    return NULL;
}

static bool fuse_function(Fuser *fuser, IrFunction *function);

// A `try` in a generator would catch what the loop's body raises, and run its `finally` at a
// `break`.
static bool is_worth_copying(const Fusion *fusion)
{
    Census census = fusion->in_generator;
    return !census.has_try && census.statements <= LONGEST_GENERATOR &&
           (census.yields - 1) * (fusion->in_loop.statements - FETCH_LENGTH) <=
               MOST_REPEATED_STATEMENTS;
}

static bool stop_ends_alike(const Fusion *fusion)
{
    const Caller *caller = fusion->caller;
    if (!caller->fuser->has_stops || (caller->function->is_generator && !caller->try_depth))
        return true;
    return !fusion->steering && !may_raise_stop(caller->fuser, fusion->frame->function);
}

static void try_fusion(Caller *caller, IrBlock block, int index)
{
    Fuser *fuser = caller->fuser;
    IrFunction *function = caller->function;
    const IrVariable *generator = block.items[index]->target->variable;
    Fusion fusion = {caller, .maker = block.items[index]->value->function};
    fusion.frame = frame_made_by(fusion.maker);
    IrStmt **loop = fusion.frame ? loop_after(block, index) : NULL;
    fusion.fetch = loop ? find_fetch(fuser, *loop, generator) : -1;
    if (fusion.fetch < 0 || ++caller->tries > MOST_TRIES ||
        (fusion.maker->python_name && fusion.maker->origin.source != function->origin.source) ||
        !fuse_function(fuser, fusion.frame->function))
        return;
    fusion.loop = *loop;
    const IrExpr *steering = steering_call(VEC_LAST((*loop)->body));
    if (steering && steering->function == fuser->steer && steering->args[0]->variable == generator)
        fusion.steering = VEC_LAST((*loop)->body);
    if (!stop_ends_alike(&fusion))
        return;
    fusion.variable_count = function->variables.count;
    fusion.in_generator =
        take_census(fuser->arena, fusion.frame->function, fusion.frame->function->body);
    fusion.in_loop = take_census(fuser->arena, function, (IrBlock){loop, 1, 1});
    fusion.in_caller = take_census(fuser->arena, function, function->body);
    int own_mentions = fusion.steering ? 3 : 2;
    if (fusion.in_caller.mentions[generator->index] == own_mentions && is_worth_copying(&fusion))
        fuse(&fusion, &block.items[index], loop);
}

// From the end, so that a loop's body is done before the loop.
static void fuse_block(Caller *caller, IrBlock block)
{
    for (int i = block.count - 1; i >= 0; i--) {
        const IrStmt *stmt = block.items[i];
        if (is_call(stmt))
            try_fusion(caller, block, i);
        if (ir_is_plain(stmt))
            continue;
        caller->try_depth += stmt->kind == IR_TRY;
        fuse_block(caller, stmt->body);
        fuse_block(caller, stmt->otherwise);
        caller->try_depth -= stmt->kind == IR_TRY;
        VEC_EACH (j, stmt->cases)
            fuse_block(caller, stmt->cases.items[j].body);
    }
}

// False while that is still going on, as for a generator that loops over itself.
static bool fuse_function(Fuser *fuser, IrFunction *function)
{
    void **visit = pair_map_slot(fuser->arena, &fuser->visits, function, NULL);
    if (*visit)
        return *visit == function;
    *visit = fuser;
    fuse_block(&(Caller){fuser, function, 0, 0}, function->body);
    *pair_map_slot(fuser->arena, &fuser->visits, function, NULL) = function;
    return true;
}

static bool uses(const Instance *user, const Instance *used)
{
    VEC_EACH (i, user->uses) {
        if (user->uses.items[i] == used)
            return true;
    }
    return false;
}

static bool has_generators(const Lowering *lowering)
{
    VEC_EACH (i, lowering->reached) {
        if (lowering->reached.items[i]->resume)
            return true;
    }
    return false;
}

void lowering_fuse_generators(Lowering *lowering)
{
    if (!has_generators(lowering))
        return;
    Program *program = lowering->program;
    Class *cls = core_class(program, "generator");
    const Instance *advance =
        typed_instance(lowering, class_find_member(cls, "_advance", NULL)->function);
    const Instance *steer =
        typed_instance(lowering, class_find_member(cls, "_steer", NULL)->function);
    Class *stop = core_class(program, "StopIteration");
    Fuser fuser = {program->arena, &lowering->output, &advance->ir, &steer->ir,
                   .has_stops = class_has_tagged_instances(program, stop)};
    note_stopless(&fuser, fuser.advance);
    note_stopless(&fuser, fuser.steer);
    // The game ends there, whatever the text of the exception raises.
    note_stopless(&fuser,
                  &typed_instance(lowering, core_function(program, "report_exception"))->ir);
    for (int i = 0; advance->is_reached && i < lowering->reached.count; i++) {
        Instance *instance = lowering->reached.items[i];
        if (instance->ir.python_name && uses(instance, advance))
            fuse_function(&fuser, instance->resume ? instance->resume : &instance->ir);
    }
}
