# What is installed beside the program.
data_dir = get_option('datadir')
licence_dir = data_dir / 'doc/pygml/licenses'

install_data('../LICENSE', rename: 'pygml.txt', install_dir: licence_dir, install_tag: 'doc')
foreach name, path : grammar_licences
  install_data(path, rename: name + '.txt', install_dir: licence_dir, install_tag: 'doc')
endforeach
if get_option('runtime_licence') != ''
  install_data(
    get_option('runtime_licence'),
    rename: 'c-runtime.txt',
    install_dir: licence_dir,
    install_tag: 'doc',
  )
endif

if not meson.is_cross_build()
  custom_target(
    'manual',
    output: ['pygml.1', 'pygml.bash', '_pygml', 'pygml.fish'],
    command: [python, files('../tools/manual.py'), pygml, '@OUTDIR@'],
    install: true,
    install_dir: [
      get_option('mandir') / 'man1',
      data_dir / 'bash-completion/completions',
      data_dir / 'zsh/site-functions',
      data_dir / 'fish/vendor_completions.d',
    ],
    install_tag: 'man',
  )
endif

if get_option('wheel')
  # pygml writes the package's types itself, so a cross build needs a native pygml on the PATH.
  native_pygml = meson.is_cross_build() ? find_program('pygml', native: true) : pygml
  custom_target(
    'gm',
    output: 'gm',
    command: [python, files('../tools/make_gm_package.py'), native_pygml, '@OUTDIR@'],
    install: true,
    install_dir: import('python').find_installation(pure: true).get_install_dir(),
    install_tag: 'python-runtime',
  )
endif

if not meson.is_subproject()
  meson.add_dist_script(python, files('../tools/add_grammar.py'))
endif
