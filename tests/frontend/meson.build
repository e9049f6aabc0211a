test_tree = executable('test_tree', 'test_tree.c', dependencies: [frontend_dep, unit_dep])
test('tree', test_tree, suite: 'frontend')

dump_tree = executable('dump_tree', 'dump_tree.c', dependencies: frontend_dep)
foreach name : ['files', 'mutations', 'syntax', 'standard_library']
  test(
    name,
    python,
    args: files('test_' + name + '.py'),
    env: {'DUMP_TREE': dump_tree.full_path()},
    depends: dump_tree,
    suite: name == 'standard_library' ? ['frontend', 'slow'] : 'frontend',
    timeout: 600,
  )
endforeach
