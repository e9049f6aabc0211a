# Under the sanitizers, each program takes several times as long.
seeds = get_option('b_sanitize') == 'none' ? '0:80' : '80:100'
test(
  'programs',
  python,
  args: ['-B', files('run_generated.py'), seeds, '--pygml', pygml],
  suite: 'generator',
  timeout: 900,
)

foreach name : ['generator', 'mutations']
  test(
    name,
    python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'PYGML_PROGRAM': pygml.full_path()},
    depends: pygml,
    suite: 'generator',
    timeout: 900,
  )
endforeach
