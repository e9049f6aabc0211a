cmocka_dep = dependency('cmocka')

subdir('base')

subdir('frontend')

subdir('project')

subdir('runner')
