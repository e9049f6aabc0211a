# A folder a stage, in dependency order.
src_include = include_directories('.')

subdir('base')

subdir('frontend')

subdir('emitter')

subdir('project')

subdir('runner')

subdir('cli')
