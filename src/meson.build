# A folder a stage, in dependency order.
src_include = include_directories('.')

subdir('base')

subdir('frontend')

subdir('project')

subdir('runner')

subdir('cli')
