# Every .gml, .py, .pyi and .tsv file under this folder goes into the binary; there is no list.
embedded_table = custom_target(
  'embedded_table',
  output: 'embedded_table.c',
  depfile: 'embedded_table.d',
  command: [python, files('../tools/embed.py'), meson.current_source_dir(), '@OUTPUT@', '@DEPFILE@'],
)
