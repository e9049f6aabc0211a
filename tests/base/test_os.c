// The POSIX side of os.h. Each test runs in an empty folder of its own.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "base/os.h"
#include "base/path.h"
#include "unit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOLDER_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)

static int enter_folder(void **state)
{
    char name[] = "os-test-XXXXXX";
    unit_set_up(state);
    return mkdtemp(name) ? chdir(name) : -1;
}

static void remove_tree(Arena *arena, const char *path)
{
    NameVec names = {0};
    if (os_is_directory(path))
        assert_null(os_list_directory(arena, path, &names));
    VEC_EACH (i, names)
        remove_tree(arena, path_join(arena, path, names.items[i]));
    assert_null(os_remove(arena, path));
}

static int leave_folder(void **state)
{
    const char *folder = os_absolute_path(ARENA, ".");
    assert_int_equal(chdir(".."), 0);
    remove_tree(ARENA, folder);
    return unit_tear_down(state);
}

static void put(Arena *arena, const char *path, const char *text)
{
    assert_null(os_write_file(arena, path, str_from(text), OS_FILE_PLAIN));
}

static const char *contents(Arena *arena, const char *path)
{
    Str text;
    assert_null(os_read_file(arena, path, &text));
    return text.bytes;
}

static const char *listing(Arena *arena)
{
    NameVec names = {0};
    assert_null(os_list_directory(arena, ".", &names));
    Buffer text = {.arena = arena};
    VEC_EACH (i, names)
        buffer_format(&text, "%s;", names.items[i]);
    return buffer_str(&text).bytes;
}

static unsigned permissions(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static void any_bytes_round_trip(void **state)
{
    enum { SIZE = 200000 };
    char *bytes = arena_alloc(ARENA, SIZE);
    for (int i = 0; i < SIZE; i++)
        bytes[i] = (char)(i % 251);
    const char *longest_name = text_format(ARENA, "%0255d", 1);
    assert_null(os_write_file(ARENA, longest_name, (Str){bytes, SIZE}, OS_FILE_PLAIN));
    Str text;
    assert_null(os_read_file(ARENA, longest_name, &text));
    assert_true(str_equal(text, (Str){bytes, SIZE}));
}

static void failures_give_a_reason(void **state)
{
    Str text;
    NameVec names = {0};
    put(ARENA, "file", "");
    assert_string_equal(os_read_file(ARENA, "absent", &text), "No such file or directory");
    assert_non_null(os_read_file(ARENA, ".", &text));
    assert_non_null(os_write_file(ARENA, "absent/a", str_from("x"), OS_FILE_PLAIN));
    assert_non_null(os_write_file(ARENA, ".", str_from("x"), OS_FILE_PLAIN));
    assert_non_null(os_list_directory(ARENA, "file", &names));
    assert_non_null(os_make_directories(ARENA, "file/a"));
    assert_null(os_remove(ARENA, "absent"));
    assert_string_equal(listing(ARENA), "file;");
}

static void rewriting_keeps_permissions_and_links(void **state)
{
    put(ARENA, "real", "old");
    assert_int_equal(chmod("real", 0640), 0);
    assert_int_equal(symlink("real", "link"), 0);
    put(ARENA, "link", "new");
    assert_string_equal(contents(ARENA, "real"), "new");
    assert_true(os_is_same_file("link", "real"));
    assert_int_equal(permissions("real"), 0640);
    assert_null(os_write_file(ARENA, "real", str_from("#!"), OS_FILE_EXECUTABLE));
    assert_int_equal(permissions("real"), 0750);
}

static void a_write_that_does_not_fit_loses_nothing(void **state)
{
    put(ARENA, "file", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    signal(SIGXFSZ, SIG_IGN);
    OsError error = os_write_file(ARENA, "file", str_from("much too long"), OS_FILE_PLAIN);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_non_null(error);
    assert_string_equal(contents(ARENA, "file"), "old");
    assert_string_equal(listing(ARENA), "file;");
}

static void staged_files_wait_for_their_commit(void **state)
{
    OsStagedFile kept;
    OsStagedFile dropped;
    assert_null(os_stage_file(ARENA, "kept", str_from("1"), OS_FILE_PLAIN, &kept));
    assert_null(os_stage_file(ARENA, "dropped", str_from("2"), OS_FILE_PLAIN, &dropped));
    assert_false(os_exists("kept"));
    assert_null(os_commit_file(ARENA, &kept));
    os_discard_file(ARENA, &dropped);
    assert_string_equal(listing(ARENA), "kept;");
    assert_string_equal(contents(ARENA, "kept"), "1");
}

static void folders_are_made_and_listed_in_order(void **state)
{
    assert_null(os_make_directories(ARENA, "b/c/d/"));
    assert_null(os_make_directories(ARENA, "b/c"));
    put(ARENA, "a", "");
    put(ARENA, "Z", "");
    assert_string_equal(listing(ARENA), "Z;a;b;");
    assert_true(os_is_directory("b/c/d") && !os_is_file("b/c/d"));
    assert_string_equal(os_absolute_path(ARENA, "b/../new"),
                        path_join(ARENA, os_absolute_path(ARENA, "."), "new"));
}

static void stamps_follow_changes(void **state)
{
    assert_int_equal(os_stamp("file"), 0);
    put(ARENA, "file", "a");
    uint64_t stamp = os_stamp("file");
    assert_int_equal(os_stamp("file"), stamp);
    put(ARENA, "file", "b");
    assert_int_not_equal(os_stamp("file"), stamp);
}

static bool is_locked(void)
{
    int folder = open(".", O_RDONLY);
    bool is_free = flock(folder, LOCK_EX | LOCK_NB) == 0;
    close(folder);
    return !is_free;
}

static void a_lock_dies_with_its_process(void **state)
{
    OsLock lock;
    assert_null(os_lock(ARENA, ".", &lock));
    assert_true(is_locked());
    os_unlock(&lock);
    assert_false(is_locked());

    pid_t child = fork();
    if (child == 0) {
        os_lock(ARENA, ".", &lock);
        raise(SIGSTOP);
        _exit(0);
    }
    waitpid(child, NULL, WUNTRACED);
    bool was_locked = is_locked();
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    assert_true(was_locked);
    assert_false(is_locked());
    assert_string_equal(listing(ARENA), "");
}

static int descend(int depth)
{
    volatile char frame[1 << 16];
    frame[0] = 1;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

static void use_64_megabytes(void *depth)
{
    *(int *)depth = descend(1000);
}

static void the_large_stack_is_large(void **state)
{
    (void)state;
    int depth = 0;
    assert_null(os_run_on_large_stack(use_64_megabytes, &depth));
    assert_int_equal(depth, 1000);
}

static void the_executable_is_found(void **state)
{
    assert_string_equal(path_name(os_executable_path(ARENA)), "test_os");
}

static void only_numbers_and_localhost_are_parsed_as_hosts(void **state)
{
    (void)state;
    OsAddress address = {0};
    assert_true(os_parse_host("localhost", &address) && os_is_loopback(address));
    assert_true(os_parse_host("127.8.0.3", &address) && os_is_loopback(address));
    assert_true(os_parse_host("128.0.0.1", &address) && !os_is_loopback(address));
    assert_true(os_parse_host("0.0.0.0", &address) && !os_is_loopback(address));
    assert_false(os_parse_host("127.0.0.1.invalid", &address));
    assert_false(os_parse_host("127.0.0.256", &address));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(any_bytes_round_trip),
        FOLDER_TEST(failures_give_a_reason),
        FOLDER_TEST(rewriting_keeps_permissions_and_links),
        FOLDER_TEST(a_write_that_does_not_fit_loses_nothing),
        FOLDER_TEST(staged_files_wait_for_their_commit),
        FOLDER_TEST(folders_are_made_and_listed_in_order),
        FOLDER_TEST(stamps_follow_changes),
        FOLDER_TEST(a_lock_dies_with_its_process),
        UNIT_TEST(the_large_stack_is_large),
        UNIT_TEST(the_executable_is_found),
        UNIT_TEST(only_numbers_and_localhost_are_parsed_as_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
