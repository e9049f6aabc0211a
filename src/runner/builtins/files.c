// Files, all inside the save folder or, without one, in memory. An open file is held whole, and is
// written when it is closed.
#include "base/os.h"
#include "base/path.h"
#include "runner/builtins/builtins.h"

#include <string.h>

enum { MAX_OPEN_FILES = 32 };
enum { MODE_CLOSED, MODE_READ, MODE_WRITE, MODE_APPEND };

typedef struct {
    int mode;
    String *name;
    String *text; // to read
    int position;
    Array *pieces; // written
} OpenFile;

typedef struct OpenFiles {
    OpenFile open[MAX_OPEN_FILES];
    Struct *in_memory; // names to texts
    Struct *folders;   // in memory too
    Array *ini;
} OpenFiles;

static OpenFiles *files_of(Vm *vm)
{
    if (!vm->library->files) {
        vm->library->files = ARENA_NEW(vm->arena, OpenFiles);
        vm->library->files->in_memory = struct_create(vm);
        vm->library->files->folders = struct_create(vm);
        vm->library->files->ini = array_create(vm, 2);
    }
    return vm->library->files;
}

Array *files_ini(Vm *vm)
{
    return files_of(vm)->ini;
}

void files_mark(Vm *vm)
{
    const OpenFiles *files = vm->library->files;
    if (!files) {
        return;
    }
    heap_mark_struct(vm, files->in_memory);
    heap_mark_struct(vm, files->folders);
    heap_mark(vm, value_array(files->ini));
    for (int i = 0; i < MAX_OPEN_FILES; i++) {
        heap_mark(vm, value_string(files->open[i].name));
        heap_mark(vm, value_string(files->open[i].text));
        heap_mark(vm, value_array(files->open[i].pieces));
    }
}

// A link may lead out of the folder, so the nearest part of the path that exists is resolved.
static bool stays_inside(Arena *arena, const char *folder, const char *path)
{
    const char *existing = path_join(arena, folder, path);
    while (!os_exists(existing) && strlen(existing) > strlen(folder)) {
        existing = path_parent(arena, existing);
    }
    return path_inside(os_absolute_path(arena, folder), os_absolute_path(arena, existing));
}

// The path within the save folder.
static Symbol *confined(const Call *call, const String *name)
{
    Vm *vm = call->vm;
    Arena *arena = arena_create();
    char *given = text_copy(arena, name->bytes, (size_t)name->size);
    for (char *at = given; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    given += text_starts_with(given, SAVE_FOLDER_NAME) ? strlen(SAVE_FOLDER_NAME) : 0;
    Symbol *path = symbol_from(vm, path_normalize(arena, given));
    bool is_inside = !path_is_absolute(path->text) && !strchr(path->text, ':') &&
                     !text_equal(path->text, "..") && !text_starts_with(path->text, "../");
    if (is_inside && vm->options.save_folder) {
        is_inside = stays_inside(arena, vm->options.save_folder, path->text);
    }
    arena_destroy(arena);
    if (!is_inside) {
        vm_error(vm, "%s: `%s` is outside the save folder", call->function->name, name->bytes);
    }
    return path;
}

String *file_load(const Call *call, const String *name)
{
    Vm *vm = call->vm;
    const Symbol *path = confined(call, name);
    if (!vm->options.save_folder) {
        const Value *text = struct_lookup(files_of(vm)->in_memory, path);
        vm_charge_bytes(vm, text ? (size_t)text->string->size : 0);
        return text ? text->string : NULL;
    }
    Arena *arena = arena_create();
    const char *file = path_join(arena, vm->options.save_folder, path->text);
    Str text = {0};
    bool is_read =
        os_is_file(file) && !os_read_file(arena, file, &text) && text.length <= MAX_STRING_SIZE;
    String *string = is_read ? string_create(vm, text.bytes, text.length) : NULL;
    vm_charge_bytes(vm, text.length);
    arena_destroy(arena);
    return string;
}

bool file_save(const Call *call, const String *name, const char *bytes, size_t size)
{
    Vm *vm = call->vm;
    const Symbol *path = confined(call, name);
    vm_charge_bytes(vm, size);
    if (!vm->options.save_folder) {
        struct_set(vm, files_of(vm)->in_memory, path,
                   bytes ? value_string(string_create(vm, bytes, size)) : (Value){0});
        return true;
    }
    Arena *arena = arena_create();
    const char *file = path_join(arena, vm->options.save_folder, path->text);
    bool is_done = bytes ? !os_make_directories(arena, path_parent(arena, file)) &&
                               !os_write_file(arena, file, (Str){bytes, size}, OS_FILE_PLAIN)
                         : os_is_file(file) && !os_remove(arena, file);
    arena_destroy(arena);
    return is_done;
}

static Value builtin_file_exists(const Call *call)
{
    return value_bool(file_load(call, argument_string(call, 0)));
}

static Value builtin_file_delete(const Call *call)
{
    const String *name = argument_string(call, 0);
    return value_bool(file_load(call, name) && file_save(call, name, NULL, 0));
}

// The variant is 1 for file_rename.
static Value builtin_file_copy(const Call *call)
{
    const String *from = argument_string(call, 0);
    const String *to = argument_string(call, 1);
    const String *text = file_load(call, from);
    bool is_copied = text && confined(call, from) != confined(call, to) &&
                     file_save(call, to, text->bytes, (size_t)text->size);
    return value_bool(is_copied && (!variant(call) || file_save(call, from, NULL, 0)));
}

static bool any_is_inside(const Struct *paths, const char *folder)
{
    for (uint32_t i = 0; i <= paths->mask; i++) {
        Field field = paths->fields[i];
        const char *rest =
            field.value.type == VALUE_UNSET ? NULL : path_inside(folder, field.name->text);
        if (rest && (*rest || field.value.type != VALUE_STRING)) {
            return true;
        }
    }
    return false;
}

// The variant is 1 for directory_create.
static Value builtin_directory_exists(const Call *call)
{
    Vm *vm = call->vm;
    const Symbol *path = confined(call, argument_string(call, 0));
    if (!vm->options.save_folder) {
        OpenFiles *files = files_of(vm);
        if (variant(call)) {
            struct_set(vm, files->folders, path, value_bool(true));
        }
        return value_bool(text_equal(path->text, ".") ||
                          any_is_inside(files->folders, path->text) ||
                          any_is_inside(files->in_memory, path->text));
    }
    Arena *arena = arena_create();
    const char *folder = path_join(arena, vm->options.save_folder, path->text);
    bool exists = variant(call) ? !os_make_directories(arena, folder) : os_is_directory(folder);
    arena_destroy(arena);
    return value_bool(exists);
}

// The variant is the mode, or MODE_CLOSED to read the argument itself.
static Value builtin_file_text_open(const Call *call)
{
    Vm *vm = call->vm;
    OpenFile file = {variant(call) ? variant(call) : MODE_READ, .name = argument_string(call, 0)};
    file.text = variant(call) ? file_load(call, file.name) : file.name;
    file.pieces = array_create(vm, 0);
    if (file.mode == MODE_APPEND && file.text) {
        array_push(vm, file.pieces, value_string(file.text));
    } else if (file.mode == MODE_READ ? !file.text : !file_save(call, file.name, "", 0)) {
        return value_real(-1);
    }
    if (file.mode == MODE_READ && text_starts_with(file.text->bytes, "\xEF\xBB\xBF")) {
        file.position = 3;
    }
    for (int id = 1; id < MAX_OPEN_FILES; id++) {
        if (files_of(vm)->open[id].mode == MODE_CLOSED) {
            files_of(vm)->open[id] = file;
            return value_real(id);
        }
    }
    vm_error(vm, "cannot open another file: %d are open", MAX_OPEN_FILES - 1);
}

static OpenFile *slot_of(const Call *call)
{
    int id = argument_int(call, 0);
    return &files_of(call->vm)->open[id > 0 && id < MAX_OPEN_FILES ? id : 0];
}

// `mode` is MODE_CLOSED for any.
static OpenFile *file_of(const Call *call, int mode)
{
    int id = argument_int(call, 0);
    OpenFile *file = slot_of(call);
    if (file->mode == MODE_CLOSED || (mode && (mode == MODE_READ) != (file->mode == MODE_READ))) {
        vm_error(call->vm, "%s: file %d is not open for that", call->function->name, id);
    }
    return file;
}

static Value builtin_file_text_close(const Call *call)
{
    if (slot_of(call)->mode == MODE_CLOSED && !call->vm->is_classic) {
        return value_bool(false);
    }
    OpenFile *slot = file_of(call, MODE_CLOSED);
    OpenFile file = *slot;
    *slot = (OpenFile){0};
    if (file.mode == MODE_READ) {
        return value_bool(true);
    }
    size_t start = text_begin(call->vm);
    for (int i = 0; i < file.pieces->count; i++) {
        text_add_value(call->vm, file.pieces->items[i]);
    }
    const String *text = text_end(call->vm, start);
    return value_bool(file_save(call, file.name, text->bytes, (size_t)text->size));
}

enum { WRITE_STRING, WRITE_REAL, WRITE_LINE_END };

static Value builtin_file_text_write(const Call *call)
{
    Vm *vm = call->vm;
    size_t start = text_begin(vm);
    if (variant(call) == WRITE_REAL) {
        text_add_format(vm, " %f", argument_real(call, 1));
    } else {
        text_add(vm, variant(call) == WRITE_STRING ? argument_text(call, 1)->bytes : "\r\n");
    }
    array_push(vm, file_of(call, MODE_WRITE)->pieces, value_string(text_end(vm, start)));
    return value_real(0);
}

// The variant is 1 for file_text_readln, which takes the line's end too.
static Value builtin_file_text_read_string(const Call *call)
{
    OpenFile *file = file_of(call, MODE_READ);
    const char *first = file->text->bytes + file->position;
    size_t size = strcspn(first, "\r\n");
    size_t taken = size;
    if (variant(call)) {
        size += first[size] == '\r';
        size += first[size] == '\n';
        taken = size + (size == 0 && file->position < file->text->size); // a NUL
    }
    file->position += (int)taken;
    vm_charge_bytes(call->vm, size);
    return value_string(string_create(call->vm, first, size));
}

static Value builtin_file_text_read_real(const Call *call)
{
    OpenFile *file = file_of(call, MODE_READ);
    double real = 0;
    file->position += (int)real_parse(call->vm, file->text->bytes + file->position, &real);
    return value_real(real);
}

static Value builtin_file_text_eof(const Call *call)
{
    const OpenFile *file = file_of(call, MODE_READ);
    return value_bool(file->position >= file->text->size);
}

static Value builtin_file_text_eoln(const Call *call)
{
    const OpenFile *file = file_of(call, MODE_READ);
    return value_bool(strcspn(file->text->bytes + file->position, "\r\n") == 0);
}

const Builtin file_builtins[] = {
    BUILTIN(file_exists),
    BUILTIN(file_delete),
    BUILTIN(directory_exists),
    {"directory_create", builtin_directory_exists, 1},
    BUILTIN(file_copy),
    {"file_rename", builtin_file_copy, 1},
    {"file_text_open_read", builtin_file_text_open, MODE_READ},
    {"file_text_open_write", builtin_file_text_open, MODE_WRITE},
    {"file_text_open_append", builtin_file_text_open, MODE_APPEND},
    {"file_text_open_from_string", builtin_file_text_open, MODE_CLOSED},
    BUILTIN(file_text_close),
    {"file_text_write_string", builtin_file_text_write, WRITE_STRING},
    {"file_text_write_real", builtin_file_text_write, WRITE_REAL},
    {"file_text_writeln", builtin_file_text_write, WRITE_LINE_END},
    BUILTIN(file_text_read_string),
    {"file_text_readln", builtin_file_text_read_string, 1},
    BUILTIN(file_text_read_real),
    BUILTIN(file_text_eof),
    BUILTIN(file_text_eoln),
    {0},
};
