ui_deps = [
  dependency('gtk4', version: '>= 4.8'),
  dependency('gtksourceview-5'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('libpanel-1'),
  dependency('vte-2.91-gtk4'),
  cc.find_library('m'),
]

ui_sources = files(
  'appearance.c',
  'build-actions.c',
  'build-job.c',
  'commands.c',
  'folder-list.c',
  'opening.c',
  'page-actions.c',
  'parts.c',
  'paths.c',
  'popover.c',
  'psect-application.c',
  'psect-dock.c',
  'psect-file-actions.c',
  'psect-menu-button.c',
  'psect-new-project-window.c',
  'psect-option-row.c',
  'psect-page.c',
  'psect-preferences.c',
  'psect-problem-row.c',
  'psect-problem.c',
  'psect-problems-panel.c',
  'psect-problems.c',
  'psect-project-tree.c',
  'psect-proposal-bar.c',
  'psect-settings-window.c',
  'psect-status-bar.c',
  'psect-table-model.c',
  'psect-table.c',
  'psect-tabs.c',
  'psect-welcome.c',
  'psect-window.c',
  'psect-workbench.c',
  'psect-workspace.c',
  'recent.c',
  'saving.c',
  'settings.c',
  'state.c',
  'toolkit.c',
  'widgets.c',
  'workspace-builds.c',
)
ui_sources += gnome.compile_resources('frame-resources', 'frame.gresource.xml', c_name: 'frame',
  source_dir: meson.project_source_root() / 'data/desktop')

# Each part adds its files and its resources to `ui_sources`.
foreach part : ['editor', 'inspector', 'map', 'debugger', 'screen']
  subdir(part)
endforeach
