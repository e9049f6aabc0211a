test(
  'golden files',
  python,
  args: [files('run_golden.py'), '--pygml', pygml],
  suite: 'golden',
  timeout: 300,
)
