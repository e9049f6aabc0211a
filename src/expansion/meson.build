subdir('network')

expansion_lib = static_library(
  'expansion',
  'abstract_classes.c',
  'caches.c',
  'constructors.c',
  'dataclass_fields.c',
  'dataclasses.c',
  'enum_members.c',
  'enums.c',
  'erasure.c',
  'expansion.c',
  'exports.c',
  'imports.c',
  'int_enums.c',
  'named_tuples.c',
  'namespaces.c',
  'ordering.c',
  'outlines.c',
  'records.c',
  'referents.c',
  'shortcuts.c',
  'snippets.c',
  'survey.c',
  network_sources,
  dependencies: frontend_dep,
)
expansion_dep = declare_dependency(link_with: expansion_lib, dependencies: frontend_dep)
