gnome = import('gnome')

ui_deps = [
  dependency('gtk4', version: '>= 4.8'),
  dependency('gtksourceview-5'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('libpanel-1'),
  dependency('vte-2.91-gtk4'),
  cc.find_library('m'),
]

ui_sources = []

# Each part adds its files and its resources to `ui_sources`.
foreach part : ['editor', 'inspector', 'map', 'debugger', 'screen']
  if import('fs').exists(part / 'meson.build')
    subdir(part)
  endif
endforeach
