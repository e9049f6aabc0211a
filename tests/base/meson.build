unit_dep = declare_dependency(dependencies: cmocka_dep, include_directories: '.')

foreach name : ['api', 'memory', 'os', 'path', 'text']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [base_dep, unit_dep])
  test(name, program, suite: 'base')
endforeach
