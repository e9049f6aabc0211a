#include "analysis/module_files.h"

#include "analysis/packed_runtime.h"
#include "base/os.h"
#include "base/path.h"
#include "frontend/walk.h"

#include <string.h>

// The user's modules may have the names of the library's, which must still find each other.
static const char *module_key(Arena *arena, ModuleKind kind, const char *name)
{
    return kind == MODULE_LIBRARY ? text_format(arena, LIBRARY_MARK "%s", name) : name;
}

static Module *known_module(const Program *program, ModuleKind kind, const char *name)
{
    return map_get(&program->modules, module_key(program->arena, kind, name));
}

static Module *add_module(Program *program, Module model, const SyntaxTree *tree)
{
    Module *module = ARENA_NEW(program->arena, Module);
    *module = model;
    map_put(program->arena, &program->modules, module_key(program->arena, model.kind, model.name),
            module);
    module->source = tree ? tree->source : NULL;
    return module;
}

SyntaxTree *module_tree(const Program *program, const Module *module)
{
    return module->source ? map_get(&program->memory->trees, module->source->path) : NULL;
}

static Module *add_user_module(Program *program, Module model, const char *path)
{
    SyntaxTree *tree = path ? map_get(&program->memory->trees, path) : NULL;
    if (tree || !path)
        return add_module(program, model, tree);
    Arena *scratch = arena_create(); // the front end keeps a copy
    Str text = {0};
    OsError error = os_read_file(scratch, path, &text);
    if (error)
        diagnostics_report(program->diagnostics, "E0001", (Span){0}, "cannot read `%s`: %s", path,
                           error);
    else
        tree = program_parse(program, path, text.bytes ? text : str_from(""));
    arena_destroy(scratch);
    return add_module(program, model, tree);
}

// NULL if the library has no such file.
static const SyntaxTree *library_tree(Memory *memory, const char *path)
{
    SyntaxTree *tree = map_get(&memory->trees, path);
    if (!tree && (tree = unpack_file(memory->arena, path)))
        map_put(memory->arena, &memory->trees, tree->source->path, tree);
    return tree;
}

static Module *find_in_folder(Program *program, Module model, const char *folder,
                              const char *last_name)
{
    Module *known = known_module(program, model.kind, model.name);
    if (known)
        return known;
    Arena *arena = program->arena;
    const char *base = path_join(arena, folder, last_name);
    const char *package = path_join(arena, base, "__init__.py");
    const char *file = text_format(arena, "%s.py", base);
    if (model.kind == MODULE_LIBRARY) {
        const SyntaxTree *found = library_tree(program->memory, package);
        model.folder = found ? base : NULL;
        found = found ? found : library_tree(program->memory, file);
        return found ? add_module(program, model, found) : NULL;
    }
    if (os_exists(package)) {
        model.folder = base;
        return add_user_module(program, model, package);
    }
    return os_exists(file) ? add_user_module(program, model, file) : NULL;
}

// A folder with no __init__.py is a package too, if nothing else has its name.
static Module *find_bare_folder(Program *program, Module model, const char *folder,
                                const char *last_name)
{
    model.folder = path_join(program->arena, folder, last_name);
    return os_is_directory(model.folder) ? add_user_module(program, model, NULL) : NULL;
}

// CPython has these built in or loaded before it looks at the program's folder.
static bool cannot_be_hidden(const char *name)
{
    static const char *const names[] = {"abc", "gc", "itertools", "math", "sys", "time"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i]))
            return true;
    }
    return false;
}

static Module *find_top_level(Program *program, const char *name)
{
    Module library = {.kind = MODULE_LIBRARY, .name = name + (name[0] == LIBRARY_MARK[0])};
    if (library.name != name || cannot_be_hidden(name))
        return find_in_folder(program, library, LIBRARY_FOLDER, library.name);
    Module *module = known_module(program, MODULE_USER, name);
    module = module ? module : map_get(&program->unhidden_modules, name);
    Module user = {.kind = MODULE_USER, .name = name};
    NameVec folders = program->search_folders;
    for (int i = 0; !module && i < folders.count; i++)
        module = find_in_folder(program, user, folders.items[i], name);
    if (!module && (module = find_in_folder(program, library, LIBRARY_FOLDER, name)))
        map_put(program->arena, &program->unhidden_modules, module->name, module);
    for (int i = 0; !module && i < folders.count; i++)
        module = find_bare_folder(program, user, folders.items[i], name);
    return module;
}

Module *module_find_within(Program *program, const Module *package, const char *name)
{
    // The only part of `gm` that is compiled. The rest stands in for the engine.
    if (package == program->engine && text_equal(name, "net"))
        return find_in_folder(program, (Module){.kind = MODULE_LIBRARY, .name = "gm.net"},
                              "python/gm", name);
    if (!package || !package->folder)
        return NULL;
    const char *full_name = text_format(program->arena, "%s.%s", package->name, name);
    Module model = {.kind = package->kind, .name = full_name};
    model.parent = known_module(program, package->kind, package->name);
    Module *module = find_in_folder(program, model, package->folder, name);
    if (!module && package->kind == MODULE_USER)
        module = find_bare_folder(program, model, package->folder, name);
    return module;
}

Module *module_find(Program *program, const char *name)
{
    if (text_equal(name, "gm") || text_equal(name, LIBRARY_MARK "gm"))
        return program->engine;
    if (text_equal(name, "builtins"))
        return program->core;
    const char *dot = strrchr(name, '.');
    if (!dot)
        return find_top_level(program, name);
    const char *package = text_copy(program->arena, name, (size_t)(dot - name));
    return module_find_within(program, module_find(program, package), dot + 1);
}

// Import statements

const char *import_source_name(Program *program, const Module *importer, const Stmt *stmt)
{
    const char *name = stmt->import.module;
    if (!stmt->import.level && importer->kind == MODULE_USER)
        return name;
    if (!stmt->import.level) {
        bool is_core = text_equal(name, "core") || text_starts_with(name, "core.");
        return is_core ? "builtins" : module_key(program->arena, MODULE_LIBRARY, name);
    }
    const Module *package = importer->folder ? importer : importer->parent;
    for (int level = 1; package && level < stmt->import.level; level++)
        package = package->parent;
    if (!package)
        return NULL;
    const char *key = module_key(program->arena, package->kind, package->name);
    return name ? text_format(program->arena, "%s.%s", key, name) : key;
}

typedef struct {
    Walker walker;
    Program *program;
    Module *module;
    ModuleFound found;
} ImportFinder;

static Module *note_found(const ImportFinder *finder, Module *module)
{
    return finder->found ? finder->found(finder->program, module) : module;
}

static void find_imports(Walker *walker, Stmt *stmt)
{
    const ImportFinder *finder = (ImportFinder *)walker;
    Program *program = finder->program;
    if (stmt->kind == STMT_IMPORT) {
        VEC_EACH (i, stmt->import.aliases)
            note_found(finder, module_find(program, stmt->import.aliases.items[i].name));
    } else if (stmt->kind == STMT_IMPORT_FROM) {
        const char *name = import_source_name(program, finder->module, stmt);
        const Module *source = name ? note_found(finder, module_find(program, name)) : NULL;
        VEC_EACH (i, stmt->import.aliases)
            note_found(finder,
                       module_find_within(program, source, stmt->import.aliases.items[i].name));
    } else if (finder->module->kind == MODULE_USER && !stmt->lacks_import) {
        walk_stmt_children(walker, stmt);
    }
}

void module_find_imports(Program *program, Module *importer, Stmt *stmt, ModuleFound found)
{
    ImportFinder finder = {{walk_ignore_expr, find_imports}, program, importer, found};
    find_imports(&finder.walker, stmt);
}

// The modules that the user named

static void add_search_folder(Program *program, const char *folder)
{
    VEC_EACH (i, program->search_folders) {
        if (text_equal(program->search_folders.items[i], folder))
            return;
    }
    VEC_PUSH(program->arena, program->search_folders, folder);
}

static void report_name_clash(Program *program, const char *path, const char *name)
{
    diagnostics_report(program->diagnostics, "E0201", (Span){0},
                       "`%s` would be a second module named `%s`", path, name)
        ->help = "rename one of the two files";
}

static void find_given_file(Program *program, const char *path)
{
    const char *name = path_stem(program->arena, path);
    Module *module = known_module(program, MODULE_USER, name);
    if (module && !(module->source && os_is_same_file(module->source->path, path))) {
        report_name_clash(program, path, name);
        return;
    }
    if (!module) {
        Module model = {.kind = MODULE_USER, .name = name, .is_main = program->is_run};
        module = add_user_module(program, model, path);
    }
    module->is_given = true;
}

static void find_given_folder(Program *program, const char *folder, const char *prefix)
{
    Arena *arena = program->arena;
    NameVec names = {0};
    OsError error = os_list_directory(arena, folder, &names);
    if (error)
        diagnostics_report(program->diagnostics, "E0001", (Span){0}, "cannot read `%s`: %s", folder,
                           error);
    VEC_EACH (i, names) {
        const char *name = names.items[i];
        const char *path = path_join(arena, folder, name);
        if (name[0] == '.' || text_equal(name, "__pycache__") || text_equal(name, "__init__.py"))
            continue;
        if (os_is_directory(path)) {
            if (!strchr(name, '.') && !os_exists(path_join(arena, path, "pyvenv.cfg")))
                find_given_folder(program, path, text_format(arena, "%s%s.", prefix, name));
            continue;
        }
        if (!text_ends_with(name, ".py"))
            continue;
        const char *module_name = text_format(arena, "%s%s", prefix, path_stem(arena, name));
        Module *module = module_find(program, module_name);
        if (module && module->kind == MODULE_USER)
            module->is_given = true;
        else
            diagnostics_report(program->diagnostics, "E0202", (Span){0},
                               "`%s` cannot be a module of that name", path)
                ->help = "rename the file";
    }
}

void modules_find_given(Program *program, NameVec paths)
{
    Arena *arena = program->arena;
    VEC_EACH (i, paths) {
        const char *path = paths.items[i];
        add_search_folder(program, os_is_directory(path) ? path : path_parent(arena, path));
    }
    VEC_EACH (i, paths) {
        const char *path = paths.items[i];
        if (!os_is_directory(path))
            find_given_file(program, path);
        else if (program->is_run)
            find_given_file(program, path_join(arena, path, "main.py"));
        else
            find_given_folder(program, path, "");
    }
    VEC_EACH (i, program->modules.entries) {
        Module *module = program->modules.entries.items[i].value;
        const SyntaxTree *tree = module->kind == MODULE_USER ? module_tree(program, module) : NULL;
        for (int j = 0; tree && j < tree->body.count; j++)
            module_find_imports(program, module, tree->body.items[j], NULL);
    }
}
