foreach name : ['facts', 'scopes', 'types']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    dependencies: [analysis_dep, unit_dep],
  )
  test(name, program, suite: 'analysis')
endforeach
