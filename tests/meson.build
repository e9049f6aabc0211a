cmocka_dep = dependency('cmocka')

subdir('base')

subdir('frontend')

subdir('emitter')

subdir('project')

subdir('runner')
