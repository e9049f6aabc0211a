base_lib = static_library(
  'base',
  'api.c',
  'arena.c',
  'diagnostics.c',
  'embedded.c',
  'map.c',
  'os.c',
  'os_sockets.c',
  is_windows ? ['os_windows_files.c', 'os_windows_process.c'] : 'os_posix.c',
  'path.c',
  'source.c',
  'text.c',
  embedded_table,
  include_directories: src_include,
  dependencies: threads_dep,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: [math_dep, threads_dep, sockets_dep],
)
