test(
  'static classes',
  python,
  args: ['-B', files('test_static_classes.py')],
  env: {'PYGML_PROGRAM': pygml.full_path(), 'PYTHONPATH': meson.current_source_dir() / '../cli'},
  depends: pygml,
  suite: 'objects',
  timeout: 300,
)

test(
  'bystanders',
  python,
  args: ['-B', files('test_bystanders.py')],
  env: {'PYGML_PROGRAM': pygml.full_path(), 'PYTHONPATH': meson.current_source_dir() / '../cli'},
  depends: pygml,
  suite: 'objects',
  timeout: 300,
)
