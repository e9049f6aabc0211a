cmocka_dep = dependency('cmocka')

subdir('base')

subdir('frontend')

subdir('emitter')

subdir('project')

subdir('runner')

subdir('cli')

subdir('golden')

subdir('programs')
