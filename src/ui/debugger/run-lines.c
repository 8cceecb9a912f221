/* Follows a run's lines through later edits. */
#include "run-lines.h"

/* The workspace's table of LineShifts by path, which is there once there has been a run. */
#define KEY "run-lines"

static void
free_shifts (gpointer shifts)
{
  vector_clear ((LineShifts *) shifts);
  g_free (shifts);
}

static LineShifts *
find_shifts (PsectWorkspace *workspace, const char *path)
{
  GHashTable *files = g_object_get_data (G_OBJECT (workspace), KEY);

  return files ? g_hash_table_lookup (files, path) : NULL;
}

void
run_lines_reset (PsectWorkspace *workspace)
{
  g_object_set_data_full (G_OBJECT (workspace), KEY,
                          g_hash_table_new_full (NULL, NULL, NULL, free_shifts),
                          (GDestroyNotify) g_hash_table_unref);
}

void
run_lines_shift (PsectWorkspace *workspace, const char *path, LineShift shift)
{
  GHashTable *files = g_object_get_data (G_OBJECT (workspace), KEY);
  LineShifts *shifts = find_shifts (workspace, path);

  if (!files)
    return;
  if (!shifts)
    g_hash_table_insert (files, (gpointer) path, shifts = g_new0 (LineShifts, 1));
  *vector_push (shifts) = shift;
}

SourcePos
run_lines_follow (PsectWorkspace *workspace, SourcePos pos)
{
  const LineShifts *shifts = find_shifts (workspace, pos.path);

  if (shifts)
    vector_foreach (shift, shifts)
      pos.line = line_shift_follow (*shift, pos.line);
  return pos;
}

SourcePos
run_lines_trace (PsectWorkspace *workspace, SourcePos pos)
{
  const LineShifts *shifts = find_shifts (workspace, pos.path);

  if (shifts)
    pos.line = line_shifts_trace (shifts, pos.line);
  return pos;
}
