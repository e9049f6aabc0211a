test(
  'readers',
  executable('test_readers', 'test_readers.c', dependencies: [project_dep, cmocka_dep]),
  suite: 'project',
)

# pygml with a compiler that makes whatever bundle a test describes, and a disk that fails on cue.
fault_args = []
foreach call : ['write', 'rename', 'mkdir', 'remove', 'fsync']
  fault_args += '-Wl,--wrap=' + call
endforeach
has_faults = (
  host_machine.system() == 'linux' and meson.get_compiler('c').has_link_argument(fault_args[0])
)
pygml_scripted = executable(
  'pygml-scripted',
  cli_main,
  'scripted_compiler.c',
  has_faults ? ['faults.c'] : [],
  c_args: '-DPYGML_VERSION="scripted"',
  link_args: has_faults ? fault_args : [],
  dependencies: cli_dep,
)

project_tests = {
  'build': [],
  'refusals': [],
  'crashes': [],
  'host': [],
  'samples': [],
  'workflow': [],
  'objects': [],
  'boundary': [],
  'object_refusals': [],
  'game': [],
  'gm_package': [],
  'validators': ['slow'],
}
foreach name, suites : project_tests
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {
      'PYGML_PROGRAM': pygml.full_path(),
      'PYGML_SCRIPTED': pygml_scripted.full_path(),
      'PYGML_FAULTS': has_faults.to_string(),
    },
    depends: [pygml, pygml_scripted],
    suite: ['project'] + suites,
    timeout: 600,
  )
endforeach
