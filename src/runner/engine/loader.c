#include "runner/engine/loader.h"

#include "base/path.h"

void loader_check(Loader *loader)
{
    if (loader->diagnostics.error_count > 0) {
        const Diagnostic *first = loader->diagnostics.list.items[0];
        const Source *source = first->span.source;
        vm_invalid(loader->vm, source ? source->path : loader->files.folder,
                   source ? span_line(first->span) : 0, "%s", first->message);
    }
}

const Source *loader_find(Loader *loader, const char *path)
{
    const Source *source = files_read(&loader->files, path);
    loader_check(loader);
    return source;
}

const Source *loader_read(Loader *loader, const char *path)
{
    const Source *source = loader_find(loader, path);
    if (!source) {
        vm_invalid(loader->vm, files_locate(&loader->files, path), 0,
                   "the project lacks this file");
    }
    return source;
}

Function *loader_add_code(Loader *loader, const char *title, Str code)
{
    return code.length ? program_add_event(loader->program, title, code) : NULL;
}

void world_load_project(Program *program, const char *path)
{
    Vm *vm = program->vm;
    Loader loader = {.program = program, .vm = vm, .diagnostics = {.arena = vm->arena}};
    loader.files = (Files){
        .arena = vm->arena,
        .diagnostics = &loader.diagnostics,
        .folder = path_parent(vm->arena, path),
    };
    (vm->is_classic ? load_gmx : load_yyp)(&loader, path_name(path));
}
