ir_lib = static_library('ir', 'build.c', 'pack.c', dependencies: base_dep)
ir_dep = declare_dependency(link_with: ir_lib, dependencies: base_dep)
