support_sources = files(
  'random-module.c',
  'support.c',
)

support_dep = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: engine_dep),
  include_directories: include_directories('..'),
  dependencies: engine_dep,
)
