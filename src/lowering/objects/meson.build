lowering_sources += files(
  'attributes.c',
  'class_defs.c',
  'class_objects.c',
  'dispatch.c',
  'exceptions.c',
  'function_values.c',
  'generators.c',
  'members.c',
  'object_intrinsics.c',
  'patterns.c',
  'reflection.c',
  'type_tests.c',
)
