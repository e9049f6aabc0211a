# The counts do not depend on how pygml was compiled, so the sanitizers skip them.
foreach name, suites : {'operation_counts': ['bench', 'slow'], 'ranges': ['bench']}
  test(
    name.replace('_', ' '),
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'PYGML': pygml.full_path()},
    depends: pygml,
    suite: suites,
    timeout: 300,
  )
endforeach
