lowering_sources += files(
  'copying.c',
  'imports.c',
)
