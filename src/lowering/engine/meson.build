lowering_sources += files(
  'engine.c',
  'entries.c',
  'objects.c',
)
