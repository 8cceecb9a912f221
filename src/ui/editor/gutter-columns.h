/* The columns that stand beside a source file's lines. */
#pragma once

#include "psect-editor-view.h"

typedef enum
{
  GUTTER_BREAKPOINTS, /* and the line that is about to run */
  GUTTER_CODE,        /* address, bytes and cycles */
  GUTTER_HEAT,
  GUTTER_HINTS, /* a problem, or a macro call that can be opened */
  GUTTER_COLUMN_COUNT,
} GutterColumnId;

/* Adds a column to VIEW's gutter, which owns the result. */
GtkWidget *gutter_column_insert (PsectEditorView *view, GutterColumnId id);
