#include "project/setup.h"

#include "base/path.h"
#include "project/stubs.h"

#include <string.h>

static const char main_module[] =
    "from gm import *\n"
    "\n"
    "\n"
    "class Mover(GameObject):\n"
    "    \"\"\"Place this object in a room, and steer it with the arrow keys.\"\"\"\n"
    "\n"
    "    def create(self) -> None:\n"
    "        self.pace = 4\n"
    "\n"
    "    def step(self) -> None:\n"
    "        self.x += self.pace * (keyboard_check(vk_right) - keyboard_check(vk_left))\n"
    "        self.y += self.pace * (keyboard_check(vk_down) - keyboard_check(vk_up))\n"
    "\n"
    "    def draw(self) -> None:\n"
    "        draw_circle(self.x, self.y, 16, False)\n";

static const char pyright_settings[] = "{\n"
                                       "  \"extraPaths\": [\"" STUBS_FOLDER "\", \"python\"],\n"
                                       "  \"pythonVersion\": \"3.11\",\n"
                                       "  \"reportWildcardImportFromLibrary\": \"none\"\n"
                                       "}\n";

static const char mypy_settings[] =
    "[mypy]\n"
    "files = python\n"
    "mypy_path = $MYPY_CONFIG_FILE_DIR/" STUBS_FOLDER ", $MYPY_CONFIG_FILE_DIR/python\n"
    "python_version = 3.11\n"
    "check_untyped_defs = True\n";

static const char pytest_settings[] = "[pytest]\n"
                                      "pythonpath = python " STUBS_FOLDER "\n";

typedef struct {
    Project *project;
    SetupFiles *files;
} Setup;

static bool file_mentions(Setup *setup, const char *path, const char *text)
{
    const Source *source = files_read(&setup->project->files, path);
    return source && strstr(source->text.bytes, text);
}

// `advice` is for an existing file that knows nothing of pygml.
static void offer(Setup *setup, const char *path, const char *text, const char *advice)
{
    Project *project = setup->project;
    const char *located = files_locate(&project->files, path);
    SetupFile file = {.path = path, .is_new = !os_exists(located)};
    if (!file.is_new && !file_mentions(setup, path, "pygml"))
        file.advice = advice;
    OsError error = file.is_new
                        ? os_make_directories(project->arena, path_parent(project->arena, located))
                        : NULL;
    if (file.is_new && !error)
        error = os_write_file(project->arena, located, str_from(text),
                              path_has_extension(path, ".sh") ? OS_FILE_EXECUTABLE : OS_FILE_PLAIN);
    if (error)
        diagnostics_report(project->diagnostics, "E0610", (Span){0}, "cannot write `%s`: %s",
                           located, error);
    else
        VEC_PUSH(project->arena, *setup->files, file);
}

// A file of the tool's own would hide the user's section in a shared one.
static void offer_settings(Setup *setup, const char *tool, const char *path, const char *text,
                           const char *key)
{
    Arena *arena = setup->project->arena;
    const char *advice =
        text_format(arena, "add `" STUBS_FOLDER "` and `python` to %s's `%s`", tool, key);
    const char *const shared[][2] = {{"pyproject.toml", "[tool."},
                                     {"setup.cfg", "["},
                                     {"setup.cfg", "[tool:"},
                                     {"tox.ini", "["}};
    for (int i = 0; i < COUNT_OF(shared); i++)
        if (file_mentions(setup, shared[i][0], text_format(arena, "%s%s", shared[i][1], tool)))
            path = shared[i][0];
    offer(setup, path, text, advice);
}

// Hooks

static const char *escape(Arena *arena, const char *text, char special, const char *replacement)
{
    Buffer escaped = {.arena = arena};
    for (; *text; text++) {
        if (*text == special)
            buffer_add(&escaped, replacement);
        else
            buffer_add_char(&escaped, *text);
    }
    return buffer_str(&escaped).bytes;
}

// The folder, so that the hook outlives a rename; the file only if the folder holds others.
static const char *hook_operand(const Project *project)
{
    Diagnostics ignored = {.arena = project->arena};
    const char *file = NULL;
    bool is_alone =
        project_find(project->arena, &ignored, project->files.folder, &file) == PROJECT_FOUND;
    return is_alone ? "." : path_name(project->file);
}

// The IDE may not have the user's PATH, so a hook for this system also knows where pygml is now.
static const char *fallback_program(Arena *arena, bool is_for_windows)
{
    const char *path = os_executable_path(arena);
    if (!path || (path[0] != '/') != is_for_windows)
        return "pygml";
    if (is_for_windows)
        return escape(arena, escape(arena, path, '%', "%%"), '/', "\\");
    return escape(arena, path, '\'', "'\\''");
}

// GameMaker starts a hook in some other folder.
static void offer_shell_hook(Setup *setup, const char *path)
{
    Arena *arena = setup->project->arena;
    const char *operand = text_format(arena, "\"$(dirname \"$0\")\"/'%s'",
                                      escape(arena, hook_operand(setup->project), '\'', "'\\''"));
    const char *text =
        text_format(arena,
                    "#!/bin/sh\n"
                    "# Compiles python/ into the project. Set PYGML to choose the program.\n"
                    "pygml=${PYGML:-$(command -v pygml)}\n"
                    "[ -n \"$pygml\" ] || pygml='%s'\n"
                    "\"$pygml\" build %s || exit 1\n",
                    fallback_program(arena, false), operand);
    offer(setup, path, text, text_format(arena, "add the line: pygml build %s || exit 1", operand));
}

static void offer_batch_hook(Setup *setup, const char *path, const char *on_failure)
{
    Arena *arena = setup->project->arena;
    const char *operand =
        text_format(arena, "\"%%~dp0%s\"", escape(arena, hook_operand(setup->project), '%', "%%"));
    const char *text = text_format(
        arena,
        "@echo off\r\n"
        "rem Compiles python\\ into the project. Set PYGML to choose the program.\r\n"
        "setlocal\r\n"
        "if not defined PYGML for %%%%P in (pygml.exe) do set \"PYGML=%%%%~$PATH:P\"\r\n"
        "if not defined PYGML set \"PYGML=%s\"\r\n"
        "\"%%PYGML%%\" build %s\r\n"
        "if not %%errorlevel%% == 0 %s\r\n",
        fallback_program(arena, true), operand, on_failure);
    offer(setup, path, text,
          text_format(arena, "add the line: pygml build %s || exit /b 1", operand));
}

bool project_set_up(Project *project, SetupFiles *files)
{
    int errors_before = project->diagnostics->error_count;
    Setup setup = {project, files};
    if (!project_has_python(project))
        offer(&setup, "python/main.py", main_module, NULL);
    if (project_target(project) == TARGET_MODERN) {
        offer_batch_hook(&setup, "pre_project_step.bat", "exit /b 1");
        offer_shell_hook(&setup, "pre_project_step.sh");
    } else {
        // Started by a double click, its window would close before the errors could be read.
        offer_batch_hook(&setup, "build.bat", "(pause & exit /b 1)");
    }
    offer_settings(&setup, "pyright", "pyrightconfig.json", pyright_settings, "extraPaths");
    offer_settings(&setup, "mypy", "mypy.ini", mypy_settings, "mypy_path");
    offer_settings(&setup, "pytest", "pytest.ini", pytest_settings, "pythonpath");

    SetupFile package = {STUBS_FOLDER "/gm/",
                         !os_exists(files_locate(&project->files, STUBS_FOLDER)), NULL};
    if (stubs_write(project))
        VEC_PUSH(project->arena, *files, package);
    return project->diagnostics->error_count == errors_before;
}
