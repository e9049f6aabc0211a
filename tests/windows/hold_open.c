// Holds a file open as an editor or a virus scanner might, until standard input ends.
#include <stdio.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 1;
    puts("holding");
    fflush(stdout);
    getchar();
    return fclose(file);
}
