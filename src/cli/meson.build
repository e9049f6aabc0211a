# Until every stage has landed, pending.c stands in for those that have not.
stage_deps = [
  get_variable('compiler_dep', []),
  get_variable('project_dep', []),
  get_variable('runner_dep', []),
  declare_dependency(link_with: static_library('pending', 'pending.c')),
]

cli_lib = static_library(
  'cli',
  'command_build.c',
  'command_check.c',
  'command_init.c',
  'command_run.c',
  'command_watch.c',
  'console.c',
  'excerpt.c',
  'help.c',
  'input.c',
  'listing.c',
  'options.c',
  'output.c',
  'render.c',
  dependencies: base_dep,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: [base_dep, stage_deps])

cli_main = files('main.c')
