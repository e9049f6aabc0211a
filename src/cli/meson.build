cli_lib = static_library(
  'cli',
  'command_build.c',
  'command_check.c',
  'command_init.c',
  'command_run.c',
  'command_selftest.c',
  'command_trace.c',
  'command_watch.c',
  'console.c',
  'excerpt.c',
  'help.c',
  'input.c',
  'listing.c',
  'options.c',
  'output.c',
  'render.c',
  'traceback.c',
  dependencies: base_dep,
)
cli_dep = declare_dependency(
  link_with: cli_lib,
  dependencies: [base_dep, compiler_dep, profile_dep, project_dep, runner_dep],
)

cli_main = files('main.c')
