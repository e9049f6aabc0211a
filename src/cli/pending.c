// Lets the program link while a stage is missing: these weak symbols come last in the link, so a
// real definition wins. Delete this file once every stage has landed.
#include <stdio.h>
#include <stdlib.h>

#define PENDING(name)                                           \
    __attribute__((weak)) void name(void)                       \
    {                                                           \
        fputs("error: " #name " is not written yet\n", stderr); \
        exit(4);                                                \
    }

PENDING(compiler_compile)
PENDING(project_open)
PENDING(project_close)
PENDING(project_target)
PENDING(project_python_folder)
PENDING(project_has_python)
PENDING(project_host)
PENDING(project_write)
PENDING(project_check)
PENDING(runner_create)
PENDING(runner_destroy)
PENDING(runner_add_project)
PENDING(runner_add_bundle)
PENDING(runner_run)

__attribute__((weak)) int project_find(void)
{
    return 0;
}
