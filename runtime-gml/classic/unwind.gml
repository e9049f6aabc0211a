// The state of exceptions and of recursion. The emitter writes the code that keeps it.

#define _py_start_handlers
// How many try blocks are active. With none, an exception is reported where it is raised.
global._py_handlers = 0;
return 0;

#define _py_start_unwinding
// While an exception is on its way to a handler, each caller sees the flag and returns.
global._py_unwinding = false;
global._py_thrown = undefined;
return 0;

#define _py_start_depth
// How many calls of functions that can recurse are active.
global._py_depth = 0;
return 0;

#define _py_start_depth_limit
// Only for a program that changes it.
global._py_depth_limit = 1000;
return 0;
