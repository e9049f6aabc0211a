unicode_tables = custom_target(
  input: 'make_unicode_tables.py',
  output: 'unicode_tables.h',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
)

frontend_lib = static_library(
  'frontend',
  'blocks.c',
  'decode.c',
  'displays.c',
  'explain.c',
  'expressions.c',
  'frontend.c',
  'grammar.c',
  'headers.c',
  'indentation.c',
  'numbers.c',
  'parser.c',
  'patterns.c',
  'reporter.c',
  'scan.c',
  'signatures.c',
  'statements.c',
  'strings.c',
  'token.c',
  'tokenize.c',
  'unicode.c',
  'walk.c',
  unicode_tables,
  dependencies: [base_dep, grammar_dep],
)
frontend_dep = declare_dependency(link_with: frontend_lib, dependencies: base_dep)
