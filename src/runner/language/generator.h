// From a function's tree to its instructions. Temporaries are taken like a stack, and given back
// at the end of the expression or statement that took them.
#ifndef PYGML_RUNNER_GENERATOR_H
#define PYGML_RUNNER_GENERATOR_H

#include "base/map.h"
#include "runner/language/program.h"

typedef struct Enclosure Enclosure;

typedef struct {
    Program *program;
    Vm *vm;
    const Definition *definition;
    Function *function;
    Map locals;    // name to Local
    Map statics;   // name to any non-NULL pointer
    int next_slot; // the first free temporary
    int line;
    int cost;                  // incurred, and not yet given to an instruction
    int fold_depth;            // of enum members that depend on others
    ProfileLine *profile_line; // in force at this point, or NULL if that is not known
    Enclosure *enclosure;      // the innermost loop, switch or try
} Generator;

typedef struct {
    int slot;
    bool is_declared; // by this point in the text
} Local;

// Jumps that wait for their target.
typedef VEC(int) Jumps;

enum { ANY_SLOT = -1 };

// Settles a function's parameters, which its callers need to know. Call it for all, then compile.
void generator_lay_out(Program *program, const Definition *definition);
void generator_compile(Program *program, const Definition *definition);

// generator.c
#define REFUSE(generator, ...) \
    vm_invalid((generator)->vm, (generator)->function->unit, (generator)->line, __VA_ARGS__)
// The result is valid until the next instruction is emitted.
Instruction *emit(Generator *generator, Opcode opcode, int a, int b, int c);
Instruction *emit_jump(Generator *generator, Jumps *jumps, Opcode opcode, int b, int c);
void emit_move(Generator *generator, int to, int from);
// Where the next instruction will be, as the target of a jump.
int label(Generator *generator);
void land_jumps(Generator *generator, const Jumps *jumps, int target);
int take_slots(Generator *generator, int count);
int constant(Generator *generator, Value value);
// NULL unless the name is a local variable here.
const Local *find_local(Generator *generator, const Symbol *name);
// N for `argumentN`, else -1.
int argument_number(const Symbol *name);
bool is_named(const Node *node, const char *name);

// generate_expression.c
// An unset value unless the expression is a constant.
Value fold(Generator *generator, const Node *node);
// Gives an operand that holds the value: a constant, a local variable or a temporary.
int generate_operand(Generator *generator, const Node *node);
// The same, safe from what evaluating `later` may do to local variables.
int generate_operand_before(Generator *generator, const Node *node, const Node *later);
void generate_into(Generator *generator, const Node *node, int slot);
void generate_branch(Generator *generator, const Node *condition, bool when, Jumps *jumps);
void generate_method(Generator *generator, const Node *node, int bound, int slot);
void emit_binary(Generator *generator, Operator operation, int slot, int left, int right);

// generate_call.c
// Evaluates the nodes into consecutive slots, in the order of arguments. Gives the first slot.
int generate_list(Generator *generator, const Node *first, const NodeVec *rest);
// `slot` may be ANY_SLOT if the value is not wanted.
void generate_call(Generator *generator, const Node *node, CallStyle style, int slot);
void emit_builtin(Generator *generator, const char *name, int slot, int first, int count);

// generate_place.c
void generate_read(Generator *generator, const Node *node, int slot);
void generate_assignment(Generator *generator, const Node *node, const Node *value);
// A compound assignment, ++ or --. `slot` may be ANY_SLOT.
void generate_update(Generator *generator, const Node *node, int slot);

// Call with an operand that is about to be stored or passed on.
void generate_sharing(Generator *generator, const Node *node, int operand);

// generate_statement.c
void generate_statement(Generator *generator, const Node *node);

#endif
