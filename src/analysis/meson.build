write_packed_runtime = executable(
  'write_packed_runtime',
  'write_packed_runtime.c',
  dependencies: native_frontend_dep,
  native: meson.is_cross_build(),
)
packed_tables = custom_target(output: 'packed_tables.c', command: [write_packed_runtime, '@OUTPUT@'])

analysis_lib = static_library(
  'analysis',
  'advice.c',
  'class_bases.c',
  'class_members.c',
  'class_uses.c',
  'class_values.c',
  'classes.c',
  'core.c',
  'exports.c',
  'facts.c',
  'fields.c',
  'game_objects.c',
  'generator_expressions.c',
  'hints.c',
  'initialisers.c',
  'module_files.c',
  'modules.c',
  'packed_runtime.c',
  'private_names.c',
  'program.c',
  'refusals.c',
  'scopes.c',
  'start_order.c',
  'symbols.c',
  'syntax.c',
  'types.c',
  packed_tables,
  dependencies: frontend_dep,
)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: frontend_dep)
