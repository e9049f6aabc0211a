foreach name : ['codec', 'arena', 'server', 'client']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {'PYGML_PROGRAM': pygml.full_path()},
    depends: pygml,
    suite: 'net',
    timeout: 600,
  )
endforeach
