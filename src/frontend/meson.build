unicode_tables = custom_target(
  input: 'make_unicode_tables.py',
  output: 'unicode_tables.h',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
)

frontend_sources = files(
  'assembly.c',
  'blocks.c',
  'check_patterns.c',
  'check_placement.c',
  'check_scopes.c',
  'compounds.c',
  'decode.c',
  'displays.c',
  'explain.c',
  'expressions.c',
  'frontend.c',
  'grammar.c',
  'headers.c',
  'indentation.c',
  'numbers.c',
  'packing.c',
  'parser.c',
  'patterns.c',
  'reporter.c',
  'scan.c',
  'shapes.c',
  'signatures.c',
  'statements.c',
  'strings.c',
  'token.c',
  'tokenize.c',
  'unicode.c',
  'walk.c',
)

frontend_lib = static_library(
  'frontend',
  frontend_sources,
  unicode_tables,
  dependencies: [base_dep, grammar_dep],
)
frontend_dep = declare_dependency(link_with: frontend_lib, dependencies: base_dep)

# For a program that runs during the build.
native_frontend_dep = frontend_dep
if meson.is_cross_build()
  native_frontend_dep = declare_dependency(
    sources: [frontend_sources, unicode_tables, base_sources, files('../base/os_posix.c'), embedded_table],
    include_directories: [src_include, include_directories('.')],
    dependencies: [
      native_grammar_dep,
      dependency('threads', native: true),
      meson.get_compiler('c', native: true).find_library('m', required: false),
    ],
  )
endif
