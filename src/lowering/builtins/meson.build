lowering_sources += files(
  'builtins.c',
  'checks.c',
  'copies.c',
  'formats.c',
  'intrinsics.c',
  'keys.c',
  'short_cuts.c',
  'specialisations.c',
  'text.c',
  'type_variables.c',
  'typed_calls.c',
)
