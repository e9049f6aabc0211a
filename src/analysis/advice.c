#include "analysis/advice.h"

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    const char *name;
    const char *remedy;
} Advice;

static const Advice gml_habits[] = {
    {"true", "write `True`"},
    {"false", "write `False`"},
    {"null", "write `None`"},
    {"other", "take the other instance as a parameter, as a `@collision` method does"},
    {"self", "add `self` as the method's first parameter"},
};

static const Advice refused_builtins[] = {
    {"eval", "there is no Python compiler in the game; look functions up in a dict instead"},
    {"exec", "there is no Python compiler in the game; look functions up in a dict instead"},
    {"compile", "there is no Python compiler in the game; look functions up in a dict instead"},
    {"complex", "keep the two parts in a tuple or a class of your own"},
    {"__import__", "use an `import` statement"},
    {"breakpoint", "set a breakpoint in the generated GML, in GameMaker's debugger"},
    {"help", "read the docstring with `__doc__`"},
    {"aiter", "use a generator"},
    {"anext", "use a generator"},
    {"ExceptionGroup", "raise one exception that holds a list of the others"},
    {"BaseExceptionGroup", "raise one exception that holds a list of the others"},
    {"__annotations__", "annotations are not kept at run time; list the names yourself"},
    {"__builtins__", "name the built-in directly"},
};

static const Advice missing_modules[] = {
    {"threading", "a game has one thread; spread the work over frames with a generator"},
    {"multiprocessing", "a game has one thread; spread the work over frames with a generator"},
    {"concurrent", "a game has one thread; spread the work over frames with a generator"},
    {"asyncio", "use generators, and advance them in a `step` event"},
    {"cmath", "keep the two parts of a complex number in a tuple or a class of your own"},
    {"os", "use the engine's `file_*` and `directory_*` functions"},
    {"pathlib", "use the engine's `file_*` and `filename_*` functions"},
    {"datetime", "use the engine's `date_*` functions"},
    {"socket", "use the engine's `network_*` functions"},
    {"hashlib", "use the engine's `md5_string_utf8` or `sha1_string_utf8`"},
    {"base64", "use the engine's `base64_encode` and `base64_decode`"},
    {"pickle", "use `json`"},
    {"logging", "use `print`"},
    {"re", "use the methods of `str`"},
    {"doctest", "run the tests under CPython"},
    {"unittest", "run the tests under CPython"},
    {"pytest", "run the tests under CPython"},
    {"timeit", "use `time.perf_counter` or the engine's `get_timer`"},
    {"queue", "use `collections.deque` or `heapq`"},
    {"array", "use a list, a `Grid` or the engine's `buffer_*` functions"},
    {"decimal", "use floats, or ints of a smaller unit"},
    {"fractions", "use floats, or ints of a smaller unit"},
    {"numpy", "use lists, a `Grid` or the engine's `matrix_*` functions"},
    {"csv", "use `str.split` or `json`"},
    {"configparser", "use the engine's `ini_*` functions"},
    {"urllib", "use the engine's `http_*` functions"},
    {"http", "use the engine's `http_*` functions"},
    {"requests", "use the engine's `http_*` functions"},
    {"zlib", "use the engine's `buffer_compress` or `zip_unzip`"},
    {"gzip", "use the engine's `buffer_compress` or `zip_unzip`"},
    {"colorsys", "use the engine's `make_colour_hsv` and `colour_get_*`"},
    {"webbrowser", "use the engine's `url_open`"},
    {"pygame", "use the engine's `draw_*` functions"},
    {"tkinter", "use the engine's `draw_*` functions"},
    {"turtle", "use the engine's `draw_*` functions"},
    {"shutil", "use the engine's `file_copy` and `file_find_first`"},
    {"glob", "use the engine's `file_copy` and `file_find_first`"},
    {"time.localtime", "use the engine's `date_*` functions"},
    {"time.gmtime", "use the engine's `date_*` functions"},
    {"time.strftime", "use the engine's `date_*` functions"},
    {"time.ctime", "use the engine's `date_*` functions"},
    {"time.asctime", "use the engine's `date_*` functions"},
    {"time.mktime", "use the engine's `date_*` functions"},
    {"time.time_ns", "it would pass 2**53; use `time.time()`"},
    {"random.SystemRandom", "use `random.Random()`"},
    {"sys.getsizeof", "there is no Python interpreter in the game"},
    {"sys.modules", "there is no Python interpreter in the game"},
};

static const char *find_remedy(const Advice *table, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (text_equal(table[i].name, name))
            return table[i].remedy;
    }
    return NULL;
}

const char *advice_on_habit(const char *name)
{
    return find_remedy(gml_habits, COUNT_OF(gml_habits), name);
}

const char *advice_on_builtin(const char *name)
{
    return find_remedy(refused_builtins, COUNT_OF(refused_builtins), name);
}

const char *advice_on_import(const char *name)
{
    return find_remedy(missing_modules, COUNT_OF(missing_modules), name);
}
