foreach name : ['listing', 'render']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [cli_dep, unit_dep])
  test(name, program, suite: 'cli')
endforeach

# test_build.py and test_run.py join this list when the compiler is there to pass them.
foreach name : ['usage']
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'PYGML_PROGRAM': pygml.full_path()},
    depends: pygml,
    suite: 'cli',
    timeout: 120,
  )
endforeach
