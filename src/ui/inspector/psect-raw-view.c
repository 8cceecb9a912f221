#include "psect-raw-view.h"

#include "table-view.h"

/* The table's rows, which it owns. */
typedef struct
{
  InspectionTable *raw;
  VECTOR (ObjOrigin) marked;
} Rows;

struct _PsectRawView
{
  AdwBin parent_instance;

  PsectTable *view;
  Rows *rows;
  guint selected;
};

G_DEFINE_FINAL_TYPE (PsectRawView, psect_raw_view, ADW_TYPE_BIN)

static guint origins_selected_signal;

static void
rows_clear (gpointer data)
{
  Rows *rows = data;

  inspection_table_free (rows->raw);
  vector_clear (&rows->marked);
}

static void
rows_unref (gpointer rows)
{
  g_rc_box_release_full (rows, rows_clear);
}

static gboolean
is_marked (const Rows *rows, guint row)
{
  vector_foreach (origin, &rows->marked)
    if (row != PSECT_TABLE_NO_ROW && inspection_raw_row_is_in (rows->raw, row, origin))
      return TRUE;
  return FALSE;
}

static void
fill_cell (PsectCell *cell, guint row, guint column, gpointer data)
{
  const Rows *rows = data;

  table_view_fill_cell (cell, row, column, rows->raw);
  cell->css_class = is_marked (rows, row) ? "marked" : NULL;
}

static void
show_rows (PsectRawView *self, Rows *rows)
{
  self->rows = rows;
  psect_table_set_rows (self->view, rows->raw->items.len, fill_cell, rows, rows_unref);
}

static void
on_row_selected (PsectRawView *self, guint row)
{
  const GArray *origins = self->rows->raw->inspection->origins;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (ObjOrigin));

  /* Refreshing the marks from inside this signal makes the selection announce itself again. */
  if (row == self->selected)
    return;
  self->selected = row;
  for (guint i = 0; i < origins->len; i++)
    if (inspection_raw_row_is_in (self->rows->raw, row, &g_array_index (origins, ObjOrigin, i)))
      g_array_append_val (found, g_array_index (origins, ObjOrigin, i));
  g_signal_emit (self, origins_selected_signal, 0, found);
}

void
psect_raw_view_set_object (PsectRawView *self, const Inspection *inspection)
{
  Rows *rows = g_rc_box_new0 (Rows);

  rows->raw = inspection_table_new_raw (inspection);
  if (!self->view || self->rows->raw->kind != rows->raw->kind)
    {
      self->view = table_view_new (rows->raw);
      g_signal_connect_object (self->view, "row-selected", G_CALLBACK (on_row_selected), self,
                               G_CONNECT_SWAPPED);
      adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
    }
  show_rows (self, rows);
}

void
psect_raw_view_mark (PsectRawView *self, const InspectionItem *item)
{
  Rows *rows = self->rows;
  const GArray *origins = rows->raw->inspection->origins;

  rows->marked.len = 0;
  for (guint i = 0; item && i < origins->len; i++)
    if (inspection_item_is_from (item, &g_array_index (origins, ObjOrigin, i)))
      *vector_push (&rows->marked) = g_array_index (origins, ObjOrigin, i);
  show_rows (self, g_rc_box_acquire (rows));
  if (!item || is_marked (rows, psect_table_get_selected (self->view)))
    return;

  guint last = self->selected = PSECT_TABLE_NO_ROW;

  for (guint row = 0; row < rows->raw->items.len; row++)
    if (is_marked (rows, row))
      {
        self->selected = MIN (self->selected, row);
        last = row;
      }

  /* The last first, so that all of them come into view. */
  psect_table_select (self->view, last);
  psect_table_select (self->view, self->selected);
}

static void
psect_raw_view_class_init (PsectRawViewClass *klass)
{
  origins_selected_signal =
      g_signal_new ("origins-selected", PSECT_TYPE_RAW_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
psect_raw_view_init (PsectRawView *self)
{
  self->selected = PSECT_TABLE_NO_ROW;
}
