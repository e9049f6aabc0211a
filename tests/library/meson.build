foreach name : ['built_ins', 'costs', 'manuals', 'refusals', 'reports', 'table']
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'PYGML_PROGRAM': pygml.full_path(), 'PYTHONPATH': meson.current_source_dir() / '../cli'},
    depends: pygml,
    suite: 'library',
    timeout: 300,
  )
endforeach
