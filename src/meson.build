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
