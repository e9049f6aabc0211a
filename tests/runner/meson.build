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
