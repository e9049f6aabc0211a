# The makers' npm packages hold the C sources. Debian's libtree-sitter is too old for this grammar.
fs = import('fs')
library_dir = 'node_modules/tree-sitter/vendor/tree-sitter/lib'
python_dir = 'node_modules/tree-sitter-python/src'

if not fs.exists(library_dir / 'src/lib.c') or not fs.exists(python_dir / 'parser.c')
  npm = find_program('npm')
  run_command(npm, 'ci', '--ignore-scripts', '--prefix', meson.current_source_dir(), check: true)
endif

grammar_settings = {
  'sources': [library_dir / 'src/lib.c', python_dir / 'parser.c', python_dir / 'scanner.c'],
  'include_directories': include_directories(library_dir / 'include', library_dir / 'src'),
  # This is not the code under test, and instrumenting it would take a minute.
  'c_args': ['-D_DEFAULT_SOURCE', '-w', '-g0', '-fno-sanitize=all'],
}
grammar_include = include_directories(library_dir / 'include', is_system: true)

grammar_lib = static_library(
  'grammar',
  override_options: ['werror=false', 'optimization=2'],
  kwargs: grammar_settings,
)
grammar_dep = declare_dependency(link_with: grammar_lib, include_directories: grammar_include)

# The build itself parses the runtime's Python.
if meson.is_cross_build()
  native_grammar_lib = static_library(
    'native_grammar',
    native: true,
    override_options: ['werror=false', 'optimization=0'],
    kwargs: grammar_settings,
  )
  native_grammar_dep = declare_dependency(
    link_with: native_grammar_lib,
    include_directories: grammar_include,
  )
endif

grammar_licences = {
  'tree-sitter': files('node_modules/tree-sitter/LICENSE'),
  'tree-sitter-python': files('node_modules/tree-sitter-python/LICENSE'),
  'unicode': files(library_dir / 'src/unicode/LICENSE'),
}
