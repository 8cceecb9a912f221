fuzz_dep = declare_dependency(
  link_with: static_library('fuzz-targets', 'targets.c', dependencies: engine_dep,
    c_args: '-DSEED_FOLDER="@0@"'.format(meson.current_source_dir() / 'seeds')),
  dependencies: support_dep,
)
