foreach name : ['listing', 'render']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [cli_dep, unit_dep])
  test(name, program, suite: 'cli')
endforeach
