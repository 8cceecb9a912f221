# Each folder is a static library that uses only those listed before it.
layers = ['base', 'isa', 'obj', 'image', 'asm', 'link', 'cpu', 'machine', 'debug', 'project', 'lang']

engine_dep = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [glib_dep, jansson_dep],
)
foreach layer : layers
  sources = []
  subdir(layer)
  if sources.length() > 0
    engine_dep = declare_dependency(
      link_with: static_library(layer, sources, dependencies: engine_dep),
      dependencies: engine_dep,
    )
  endif
endforeach

subdir('cli')
cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: engine_dep),
  dependencies: engine_dep,
)
commands = [
  executable('psect', 'cli/psect.c', 'cli/cli-prompt-exec.c', dependencies: cli_dep, install: true),
  # Loading libedit would slow every build, so only this twin has it.
  executable('psect-terminal', 'cli/psect.c', 'cli/cli-prompt.c',
    dependencies: [cli_dep, dependency('libedit')], install: true),
]
foreach name : ['as09', 'ld09', 'rommod68']
  commands += executable(name, 'cli' / name + '.c', dependencies: cli_dep, install: true)
endforeach

if get_option('gui')
  subdir('ui')
  if ui_sources.length() > 0
    ui_dep = declare_dependency(
      link_whole: static_library('ui', ui_sources, dependencies: [engine_dep, ui_deps]),
      dependencies: [engine_dep, ui_deps],
    )
    executable('psect-window', 'ui/main.c', dependencies: ui_dep, install: true)
  endif
endif
