sources = files(
  'build.c',
  'check-pic.c',
  'compare.c',
  'inputs.c',
  'launch.c',
  'option.c',
  'outputs.c',
  'project-file.c',
  'project.c',
  'propose.c',
  'runtime.c',
  'template.c',
)
