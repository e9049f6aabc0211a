lowering_sources = files(
  'annotations.c',
  'arguments.c',
  'assignments.c',
  'blocks.c',
  'calls.c',
  'expressions.c',
  'functions.c',
  'fusion.c',
  'globals.c',
  'instances.c',
  'keywords.c',
  'lowering.c',
  'names.c',
  'narrowing.c',
  'probes.c',
  'sites.c',
  'stars.c',
  'statements.c',
  'values.c',
)
subdir('builtins')
subdir('engine')
subdir('modules')
subdir('objects')
subdir('operations')

lowering_lib = static_library('lowering', lowering_sources, dependencies: [analysis_dep, ir_dep])
lowering_dep = declare_dependency(link_with: lowering_lib, dependencies: [analysis_dep, ir_dep])
