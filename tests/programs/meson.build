# The folders of fixtures/programs/ whose programs must all pass.
program_groups = [
  'containers',
  'core',
  'differences',
  'engine',
  'memory',
  'numbers',
  'text',
]

# The sanitizers look at pygml's C, to which the order of GML arguments makes little difference.
orders = get_option('b_sanitize') == 'none' ? [] : ['--order', 'right-to-left']

run_programs = [files('run_programs.py'), '--pygml', pygml]
foreach group : program_groups
  test(
    group,
    python,
    args: [run_programs, group, orders],
    suite: 'programs',
    is_parallel: false,
    timeout: 600,
  )
  test(
    group + ' via a file',
    python,
    args: [run_programs, group, '--via-file', '--order', 'right-to-left'],
    suite: ['programs', 'slow'],
    is_parallel: false,
    timeout: 600,
  )
endforeach

test('driver', python, args: files('test_driver.py'), suite: 'programs', timeout: 120)
