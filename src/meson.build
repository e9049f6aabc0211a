# A folder a stage, in dependency order.
src_include = include_directories('.')

subdir('base')

subdir('frontend')

subdir('ir')

subdir('analysis')

subdir('expansion')

subdir('lowering')

subdir('emitter')

subdir('ranges')

subdir('compiler')

subdir('project')

subdir('runner')

subdir('profile')

subdir('cli')
