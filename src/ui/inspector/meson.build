ui_sources += files(
  'inspector-part.c',
  'load-job.c',
  'psect-comparison-page.c',
  'psect-inspector-page.c',
  'psect-raw-view.c',
  'psect-sections.c',
  'psect-story.c',
  'source-link.c',
  'story.c',
  'table-view.c',
)
ui_sources += gnome.compile_resources('inspector-resources', 'inspector.gresource.xml',
  c_name: 'inspector')
