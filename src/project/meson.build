project_lib = static_library('project', 'json.c', 'xml.c', dependencies: base_dep)
project_dep = declare_dependency(link_with: project_lib, dependencies: base_dep)
