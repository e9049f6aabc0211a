base_sources = files(
  'api.c',
  'arena.c',
  'diagnostics.c',
  'embedded.c',
  'map.c',
  'os.c',
  'os_sockets.c',
  'pair_map.c',
  'path.c',
  'source.c',
  'text.c',
)

base_lib = static_library(
  'base',
  base_sources,
  is_windows ? ['os_windows_files.c', 'os_windows_process.c'] : 'os_posix.c',
  embedded_table,
  include_directories: src_include,
  dependencies: threads_dep,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: [math_dep, threads_dep, sockets_dep],
)
