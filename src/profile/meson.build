profile_lib = static_library('profile', 'costs.c', 'report.c', 'unknowns.c', dependencies: base_dep)
profile_dep = declare_dependency(
  link_with: profile_lib,
  dependencies: [base_dep, compiler_dep, runner_dep],
)
