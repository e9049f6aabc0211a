network_sources = files(
  'declarations.c',
  'packers.c',
  'replicated.c',
  'requests.c',
  'shapes.c',
)
