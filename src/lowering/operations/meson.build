lowering_sources += files(
  'arithmetic.c',
  'comparisons.c',
  'cursors.c',
  'dict_cursor.c',
  'displays.c',
  'loops.c',
  'modular.c',
  'number_comparisons.c',
  'numbers.c',
  'subscripts.c',
  'text_cursor.c',
  'tuple_comparisons.c',
)
