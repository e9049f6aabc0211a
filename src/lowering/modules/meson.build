lowering_sources += files(
  'imports.c',
)
