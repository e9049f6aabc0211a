emit_json = executable('emit-json', 'emit_json.c', dependencies: [emitter_dep, cli_dep])

foreach name : ['output', 'random']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {'PYGML_EMIT_JSON': emit_json.full_path()},
    depends: emit_json,
    suite: 'emitter',
    timeout: 300,
  )
endforeach

foreach name : ['containers', 'improvements', 'memory', 'profile']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {'PYGML': pygml.full_path()},
    depends: pygml,
    suite: 'emitter',
    timeout: 600,
  )
endforeach
