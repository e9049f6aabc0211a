test(
  'api',
  executable('test_runner', 'test_runner.c', dependencies: [runner_dep, unit_dep]),
  suite: 'runner',
)

foreach name : ['cases', 'compression', 'engine', 'network']
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'PYGML_PROGRAM': pygml.full_path()},
    depends: pygml,
    suite: 'runner',
    timeout: 300,
  )
endforeach

# Always compiled, so that it keeps up with what it calls; `./dev fuzz` links and runs it.
fuzzer_lib = static_library('fuzzer', 'fuzzer.c', dependencies: runner_dep)
if get_option('fuzz')
  executable(
    'fuzzer',
    link_whole: fuzzer_lib,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=os_socket_open'],
    dependencies: runner_dep,
  )
endif
