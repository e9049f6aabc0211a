test(
  'golden files',
  python,
  args: [files('run_golden.py'), '--pygml', pygml],
  suite: 'golden',
  timeout: 300,
)

test('readme', python, args: [files('test_readme.py'), pygml], suite: 'golden', timeout: 120)
