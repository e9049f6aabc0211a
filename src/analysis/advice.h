// What to do instead, for names that people reach for and pygml lacks. NULL if there is no advice.
#ifndef PYGML_ADVICE_H
#define PYGML_ADVICE_H

// A name from GML, such as `true`.
const char *advice_on_habit(const char *name);
const char *advice_on_builtin(const char *name);

// A top-level module, or `module.name`.
const char *advice_on_import(const char *name);

#endif
