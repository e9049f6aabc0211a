lowering_sources += files(
  'arithmetic.c',
  'comparisons.c',
  'cursors.c',
  'displays.c',
  'loops.c',
  'modular.c',
  'subscripts.c',
)
