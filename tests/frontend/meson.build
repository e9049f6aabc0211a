dump_tree = executable('dump_tree', 'dump_tree.c', dependencies: frontend_dep)
