lowering_sources += files(
  'arithmetic.c',
  'comparisons.c',
  'cursors.c',
  'displays.c',
  'loops.c',
  'modular.c',
  'number_comparisons.c',
  'subscripts.c',
  'tuple_comparisons.c',
)
