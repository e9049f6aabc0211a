lowering_sources += files(
  'builtins.c',
  'checks.c',
  'intrinsics.c',
  'specialisations.c',
  'text.c',
  'type_variables.c',
  'typed_calls.c',
)
