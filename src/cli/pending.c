// Lets the program link until the compiler lands. Delete this file then.
#include <stdio.h>
#include <stdlib.h>

void compiler_compile(void)
{
    fputs("error: the compiler is not written yet\n", stderr);
    exit(4);
}
