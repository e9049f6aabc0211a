cmocka_dep = dependency('cmocka')

# Meson has malloc fill every block, which for the runner's stack takes 30 times as long as a small
# program does. ASan finds the same mistakes.
add_test_setup('quick', env: {'MALLOC_PERTURB_': '0'}, is_default: true)

subdir('base')

subdir('frontend')

subdir('analysis')

subdir('emitter')

subdir('project')

subdir('runner')

subdir('fuzz')

subdir('cli')

subdir('objects')

subdir('library')

subdir('net')

subdir('generator')

subdir('bench')

subdir('golden')

subdir('programs')
