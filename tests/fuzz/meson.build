# Always compiled, so that it keeps up with what it calls; `./dev fuzz` links and runs it.
fuzzer_lib = static_library('fuzzer', 'fuzzer.c', dependencies: [frontend_dep, runner_dep])
if get_option('fuzz')
  executable(
    'fuzzer',
    link_whole: fuzzer_lib,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=os_socket_open,--wrap=os_read_file'],
    dependencies: [frontend_dep, runner_dep],
  )
endif
