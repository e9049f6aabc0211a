project(
  'pygml',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'c_std=c11',
    'warning_level=2',
    'werror=true',
    'buildtype=debugoptimized',
    # Nothing is a shared library, and -fPIC would keep GCC from inlining any public function.
    'b_staticpic=false',
  ],
)

is_windows = host_machine.system() == 'windows'
if is_windows
  # C99's printf and strtod, which print and read the same digits as on Linux.
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', language: 'c')
  add_project_link_arguments('-static', language: 'c')
endif

# A fused multiply-add would round differently from GameMaker and from CPython.
add_project_arguments('-ffp-contract=off', language: 'c')

# Once it has inlined a test for NULL, GCC takes the same text for NULL in any later format.
add_project_arguments(
  meson.get_compiler('c').get_supported_arguments('-Wno-format-overflow'),
  language: 'c',
)

math_dep = meson.get_compiler('c').find_library('m', required: false)
threads_dep = is_windows ? declare_dependency() : dependency('threads')
sockets_dep = declare_dependency(link_args: is_windows ? ['-lws2_32'] : [])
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

subdir('packaging')

if dependency('cmocka', required: get_option('tests')).found()
  subdir('tests')
elif not get_option('tests').disabled()
  warning('cmocka is not installed, so there are no tests')
endif
