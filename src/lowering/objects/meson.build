lowering_sources += files(
  'attributes.c',
  'class_defs.c',
  'class_objects.c',
  'dispatch.c',
  'exceptions.c',
  'function_values.c',
  'generators.c',
  'members.c',
  'patterns.c',
  'type_tests.c',
)
