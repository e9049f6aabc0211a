# The folders of fixtures/programs/, whose programs must all pass.
program_groups = [
  'containers',
  'core',
  'differences',
  'language',
  'library',
  'memory',
  'modules',
  'numbers',
  'objects',
  'operations',
  'text',
]

# The sanitizers look at pygml's C, of which a quarter of the programs reach most.
sample = get_option('b_sanitize') == 'none' ? [] : ['--sample', '4']

run_programs = [files('run_programs.py'), '--pygml', pygml]
foreach group : program_groups
  # A built file keeps every public function, which takes too long for the large groups, and it has
  # no end at which to print an unfinished line, nor the Python that explains GameMaker's errors.
  is_built = group not in ['differences', 'modules', 'objects', 'operations']
  # HTML5 has no run of its own: it takes turns in each group's last.
  html5 = ['--mode=html5', '--in-turn']
  test(
    group,
    python,
    args: [run_programs, group, '--mode=right-to-left', is_built ? [] : html5, sample],
    suite: 'programs',
    is_parallel: false,
    timeout: 1800,
  )
  if is_built
    test(
      group + ' via a file',
      python,
      args: [run_programs, group, '--via-file', '--mode=left-to-right', html5],
      suite: ['programs', 'slow'],
      is_parallel: false,
      timeout: 1800,
    )
  endif
endforeach

# These create instances in their main block, which a built file leaves out.
test(
  'engine',
  python,
  args: [run_programs, 'engine'],
  suite: 'programs',
  is_parallel: false,
  timeout: 1800,
)

test('driver', python, args: files('test_driver.py'), suite: 'programs', timeout: 120)
