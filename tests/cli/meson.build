foreach name : ['listing', 'render']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [cli_dep, unit_dep])
  test(name, program, suite: 'cli')
endforeach

foreach name : ['build', 'limits', 'run', 'selftest', 'text', 'usage']
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'PYGML_PROGRAM': pygml.full_path()},
    depends: pygml,
    suite: 'cli',
    timeout: 600,
  )
endforeach
