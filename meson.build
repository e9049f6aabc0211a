project(
  'pygml',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized'],
)

math_dep = meson.get_compiler('c').find_library('m', required: false)
threads_dep = dependency('threads')
python = find_program('python3', 'python', native: true)

subdir('grammar')
subdir('runtime-gml')
subdir('src')

pygml = executable(
  'pygml',
  cli_main,
  c_args: '-DPYGML_VERSION="@0@"'.format(meson.project_version()),
  dependencies: cli_dep,
  install: true,
)

if dependency('cmocka', required: get_option('tests')).found()
  subdir('tests')
elif not get_option('tests').disabled()
  warning('cmocka is not installed, so there are no tests')
endif
