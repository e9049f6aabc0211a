// emit-json FILE MODE: builds the IR that FILE describes (see ir.py) and emits it. MODE `text`
// prints the GML; `run`, `run-left-to-right` and `run-joined` play it on the runner.
#include "base/os.h"
#include "cli/listing.h"
#include "emitter/emitter.h"
#include "ir/build.h"
#include "project/json.h"
#include "runner/runner.h"

#include <stdlib.h>
#include <string.h>

enum { OPS_LIMIT = 50000000 };

typedef struct {
    Arena *arena;
    const Source *python;
    Map functions;
    Map globals;
    IrFunction *function;
    Map variables;
    Map labels;
} Reader;

static const char *text_at(const Json *list, int index)
{
    return json_item(list, index)->string;
}

static bool has_head(const Json *list, const char *head)
{
    return text_equal(text_at(list, 0), head);
}

static void *find_or_add(Arena *arena, Map *map, const char *name, size_t size)
{
    if (!map_get(map, name))
        map_put(arena, map, name, arena_alloc(arena, size));
    return map_get(map, name);
}

static IrFunction *function_called(Reader *reader, const char *key)
{
    return key ? find_or_add(reader->arena, &reader->functions, key, sizeof(IrFunction)) : NULL;
}

static IrGlobal *global_called(Reader *reader, const char *name)
{
    IrGlobal *global = find_or_add(reader->arena, &reader->globals, name, sizeof(IrGlobal));
    global->name = name;
    return global;
}

static IrVariable *variable_called(Reader *reader, const char *name)
{
    IrVariable *variable = map_get(&reader->variables, name);
    if (!variable) {
        variable = find_or_add(reader->arena, &reader->variables, name, sizeof(IrVariable));
        *variable = (IrVariable){.name = *name == '%' ? NULL : name,
                                 .index = reader->function->variables.count};
        VEC_PUSH(reader->arena, reader->function->variables, variable);
    }
    return variable;
}

// Returns the index of the first argument.
static int read_operation(Reader *reader, const Json *json, IrExpr *expr)
{
    if (has_head(json, "number")) {
        *expr = (IrExpr){IR_NUMBER, .number = strtod(text_at(json, 1), NULL)};
    } else if (has_head(json, "string")) {
        *expr = (IrExpr){IR_STRING, .text = str_from(text_at(json, 1))};
    } else if (has_head(json, "call") || has_head(json, "reference") || has_head(json, "frame")) {
        expr->kind = has_head(json, "call")    ? IR_CALL
                     : has_head(json, "frame") ? IR_FRAME
                                               : IR_REFERENCE;
        expr->function = function_called(reader, text_at(json, 1));
    } else if (has_head(json, "field")) {
        *expr = (IrExpr){IR_FIELD, .slot = (int)json_item(json, 1)->number, .op = text_at(json, 2)};
        return 3;
    } else if (has_head(json, "gml")) {
        *expr = (IrExpr){IR_TEMPLATE, (Effect)json_item(json, 1)->number, .op = text_at(json, 2)};
        return 3;
    } else {
        *expr = (IrExpr){json_count(json) == 2 ? IR_UNARY : IR_BINARY, .op = text_at(json, 0)};
        return 1;
    }
    return 2;
}

static IrExpr *read_expr(Reader *reader, const Json *json)
{
    IrExpr *expr = arena_alloc(reader->arena, ir_expr_size(json_count(json)));
    if (json->kind == JSON_NULL)
        expr->kind = IR_UNDEFINED;
    else if (json->kind == JSON_BOOLEAN)
        *expr = (IrExpr){IR_BOOL, .number = json->boolean};
    else if (json->kind == JSON_NUMBER)
        *expr = (IrExpr){IR_NUMBER, .number = json->number};
    else if (json->kind == JSON_STRING && *json->string == '@')
        *expr = (IrExpr){IR_GLOBAL, .global = global_called(reader, json->string + 1)};
    else if (json->kind == JSON_STRING)
        *expr = (IrExpr){IR_VARIABLE, .variable = variable_called(reader, json->string)};
    else
        for (int i = read_operation(reader, json, expr); i < json_count(json); i++)
            expr->args[expr->count++] = read_expr(reader, json_item(json, i));
    return expr;
}

static IrBlock read_block(Reader *reader, const Json *json);

static void read_cases(Reader *reader, const Json *cases, IrStmt *stmt)
{
    for (int i = 0; i < json_count(cases); i++) {
        const Json *values = json_item(json_item(cases, i), 0);
        IrCase branch = {.body = read_block(reader, json_item(json_item(cases, i), 1))};
        for (int j = 0; j < json_count(values); j++)
            VEC_PUSH(reader->arena, branch.values, (int)json_item(values, j)->number);
        VEC_PUSH(reader->arena, stmt->cases, branch);
    }
}

static IrStmt *read_stmt(Reader *reader, const Json *json)
{
    IrStmt *stmt = ARENA_NEW(reader->arena, IrStmt);
    stmt->kind = (IrStmtKind)json_number(json, "kind", 0);
    stmt->line = (int)json_number(json, "line", 0);
    stmt->comment = json_string(json, "comment");
    if (json_string(json, "label"))
        map_put(reader->arena, &reader->labels, json_string(json, "label"), stmt);
    if (json_string(json, "construct"))
        stmt->construct = map_get(&reader->labels, json_string(json, "construct"));
    if (json_member(json, "value"))
        stmt->value = read_expr(reader, json_member(json, "value"));
    if (json_member(json, "target"))
        stmt->target = read_expr(reader, json_member(json, "target"));
    read_cases(reader, json_member(json, "cases"), stmt);
    stmt->body = read_block(reader, json_member(json, "body"));
    stmt->otherwise = read_block(reader, json_member(json, "otherwise"));
    return stmt;
}

// `rest_is_else` spells an else-if chain that JSON would nest too deeply.
static IrBlock read_block(Reader *reader, const Json *json)
{
    IrBlock block = {0};
    IrBlock *end = &block;
    for (int i = 0; i < json_count(json); i++) {
        IrStmt *stmt = read_stmt(reader, json_item(json, i));
        VEC_PUSH(reader->arena, *end, stmt);
        if (json_boolean(json_item(json, i), "rest_is_else", false))
            end = &stmt->otherwise;
    }
    return block;
}

static void read_function(Reader *reader, const Json *json)
{
    IrFunction *function = reader->function = function_called(reader, json->key);
    reader->variables = (Map){0};
    function->name = json_string(json, "name") ? json_string(json, "name") : json->key;
    function->claim = (NameClaim)json_number(json, "claim", NAME_PUBLIC);
    function->module = json_string(json, "module");
    function->python_name = json_string(json, "python_name");
    function->docstring = json_string(json, "docstring");
    function->origin.source = function->python_name ? reader->python : NULL;
    function->is_entry = json_boolean(json, "is_entry", false);
    function->counts_depth = json_boolean(json, "counts_depth", false);
    function->never_returns = json_boolean(json, "never_returns", false);
    function->is_generator = json_boolean(json, "is_generator", false);
    function->parameter_count = json_count(json_member(json, "parameters"));
    for (int i = 0; i < function->parameter_count; i++)
        variable_called(reader, text_at(json_member(json, "parameters"), i));
    for (int i = 0; i < json_count(json_member(json, "inputs")); i++) {
        IrVariable *input = variable_called(reader, text_at(json_member(json, "inputs"), i));
        VEC_PUSH(reader->arena, function->frame_inputs, input);
    }
    function->body = read_block(reader, json_member(json, "body"));
}

static IrProgram read_program(Reader *reader, const Json *json)
{
    Arena *arena = reader->arena;
    IrProgram program = {json_boolean(json, "is_modern", false) ? TARGET_MODERN : TARGET_CLASSIC,
                         .is_run_by_caller = json_boolean(json, "is_run_by_caller", true)};
    VEC_PUSH(arena, program.modules, "main");
    VEC_PUSH(arena, program.modules, "other");
    for (int i = 0; i < json_count(json_member(json, "globals")); i++) {
        const Json *initial = json_item(json_member(json, "globals"), i);
        global_called(reader, initial->key)->initial = read_expr(reader, initial);
    }
    for (int i = 0; i < json_count(json_member(json, "functions")); i++) {
        read_function(reader, json_item(json_member(json, "functions"), i));
        if (reader->function->is_entry)
            VEC_PUSH(arena, program.entries, reader->function);
    }
    program.init = map_get(&reader->functions, "init");
    program.recursion_error = map_get(&reader->functions, "too_deep");
    return program;
}

static int run(Arena *arena, const Bundle *bundle, const char *mode)
{
    bool is_other_order = text_equal(mode, "run-left-to-right");
    RunnerOptions options = {bundle->target, is_other_order,
                             is_other_order && bundle->target == TARGET_CLASSIC,
                             .ops_limit = OPS_LIMIT};
    Runner *runner = runner_create(&options);
    if (text_equal(mode, "run-joined"))
        runner_add_script(runner, "joined", listing_write(arena, bundle));
    else
        runner_add_bundle(runner, bundle);
    int status = runner_run(runner, "py_init").exit_code;
    runner_destroy(runner);
    return status;
}

static int emit(Arena *arena, const char *path, const char *mode)
{
    Str text;
    if (os_read_file(arena, path, &text))
        return EXIT_FAILURE;
    Diagnostics diagnostics = {.arena = arena};
    Reader reader = {arena, .python = source_create(arena, "main.py", str_from("\n"))};
    const Json *json = json_parse(arena, &diagnostics, source_create(arena, path, text));
    IrProgram program = read_program(&reader, json);
    Emitter *emitter = json ? emitter_compile(arena, &diagnostics, &program) : NULL;
    const Bundle *bundle = emitter ? emitter_finish(emitter) : NULL;
    VEC_EACH (i, diagnostics.list)
        fprintf(stderr, "%s: %s\n", diagnostics.list.items[i]->code,
                diagnostics.list.items[i]->message);
    if (!bundle)
        return EXIT_FAILURE;
    if (!text_equal(mode, "text"))
        return run(arena, bundle, mode);
    fputs(listing_write(arena, bundle).bytes, stdout);
    return EXIT_SUCCESS;
}

typedef struct {
    char **arguments;
    int status;
} Job;

static void do_job(void *context)
{
    Job *job = context;
    Arena *arena = arena_create();
    job->status = emit(arena, job->arguments[1], job->arguments[2]);
    arena_destroy(arena);
}

int main(int argc, char **argv)
{
    Job job = {argv, EXIT_FAILURE};
    if (argc == 3)
        os_run_on_large_stack(do_job, &job);
    return job.status;
}
