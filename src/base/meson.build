base_lib = static_library(
  'base',
  'arena.c',
  'diagnostics.c',
  'map.c',
  'source.c',
  'text.c',
  include_directories: src_include,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: math_dep,
)
