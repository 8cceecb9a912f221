sources = files(
  'breakpoint.c', 'checks.c', 'command-show.c', 'command.c', 'debugger.c', 'edit.c', 'expression.c',
  'history.c', 'observer.c', 'operation.c', 'place.c', 'profile.c', 'question.c', 'replay.c', 'reverse.c',
  'stack.c', 'timeline.c', 'unit-test.c', 'walk.c',
)
