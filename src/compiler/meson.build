compiler_lib = static_library('compiler', 'compiler.c', dependencies: [lowering_dep, emitter_dep])
compiler_dep = declare_dependency(link_with: compiler_lib, dependencies: [lowering_dep, emitter_dep])
