compiler_stages = [expansion_dep, lowering_dep, ranges_dep, emitter_dep]
compiler_lib = static_library('compiler', 'compiler.c', dependencies: compiler_stages)
compiler_dep = declare_dependency(link_with: compiler_lib, dependencies: compiler_stages)
