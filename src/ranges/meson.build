ranges_lib = static_library(
  'ranges',
  'address_map.c',
  'cells.c',
  'containers.c',
  'estimate.c',
  'families.c',
  'interval.c',
  'operations.c',
  'ranges.c',
  'relations.c',
  'rewrite.c',
  'state.c',
  'survey.c',
  'walk.c',
  dependencies: ir_dep,
)
ranges_dep = declare_dependency(link_with: ranges_lib, dependencies: ir_dep)
