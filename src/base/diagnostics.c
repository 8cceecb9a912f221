#include "diagnostics.h"

#include <glib/gi18n.h>

struct _Diagnostics
{
  GPtrArray *items;
  Diagnostic *dropped; /* the last one past a limit, kept while its maker adds notes */
  guint errors;
};

static void
note_clear (gpointer data)
{
  g_free (((DiagnosticNote *) data)->message);
}

static void
fix_clear (gpointer data)
{
  DiagnosticFix *fix = data;

  g_free (fix->label);
  g_free (fix->option);
  g_free (fix->text);
  g_clear_pointer (&fix->places, g_array_unref);
}

static Diagnostic *
diagnostic_new (Severity severity, SourcePos pos, char *message)
{
  Diagnostic *diagnostic = g_atomic_rc_box_new (Diagnostic);

  *diagnostic = (Diagnostic){
    .severity = severity,
    .pos = pos,
    .message = message,
    .notes = g_array_new (FALSE, FALSE, sizeof (DiagnosticNote)),
    .fixes = g_array_new (FALSE, FALSE, sizeof (DiagnosticFix)),
  };
  g_array_set_clear_func (diagnostic->notes, note_clear);
  g_array_set_clear_func (diagnostic->fixes, fix_clear);
  return diagnostic;
}

static void
diagnostic_clear (gpointer data)
{
  Diagnostic *diagnostic = data;

  g_free (diagnostic->message);
  g_array_unref (diagnostic->notes);
  g_array_unref (diagnostic->fixes);
}

static void
diagnostic_unref (gpointer diagnostic)
{
  g_atomic_rc_box_release_full (diagnostic, diagnostic_clear);
}

Diagnostics *
diagnostics_new (void)
{
  Diagnostics *list = g_new0 (Diagnostics, 1);

  list->items = g_ptr_array_new_with_free_func (diagnostic_unref);
  return list;
}

void
diagnostics_free (Diagnostics *list)
{
  g_ptr_array_unref (list->items);
  g_clear_pointer (&list->dropped, diagnostic_unref);
  g_free (list);
}

static void
append (Diagnostics *list, Diagnostic *diagnostic)
{
  gboolean is_error = diagnostic->severity == SEVERITY_ERROR;

  /* Warnings are counted apart, so that they can never hide an error. */
  if (is_error ? diagnostics_is_full (list) : list->items->len - list->errors >= DIAGNOSTICS_LIMIT)
    {
      g_clear_pointer (&list->dropped, diagnostic_unref);
      list->dropped = diagnostic;
      return;
    }
  g_ptr_array_add (list->items, diagnostic);
  list->errors += is_error;
  if (list->errors == DIAGNOSTICS_LIMIT)
    {
      Diagnostic *last = diagnostic_new (
          SEVERITY_ERROR, diagnostic->pos,
          g_strdup_printf (_ ("stopping at the limit of %d errors"), DIAGNOSTICS_LIMIT));

      last->order = G_MAXUINT32;
      g_ptr_array_add (list->items, last);
      list->errors++;
    }
}

Diagnostic *
diagnostics_add_valist (Diagnostics *list, Severity severity, SourcePos pos, const char *format,
                        va_list args)
{
  Diagnostic *diagnostic = diagnostic_new (severity, pos, g_strdup_vprintf (format, args));

  append (list, diagnostic);
  return diagnostic;
}

Diagnostic *
diagnostics_add (Diagnostics *list, Severity severity, SourcePos pos, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  Diagnostic *diagnostic = diagnostics_add_valist (list, severity, pos, format, args);
  va_end (args);
  return diagnostic;
}

void
diagnostics_add_failure (Diagnostics *list, const char *path, const GError *error)
{
  diagnostics_error (list, (SourcePos){ g_intern_string (path) }, "%s", error->message);
}

void
diagnostics_copy (Diagnostics *list, const Diagnostics *from)
{
  for (guint i = 0; i < from->items->len; i++)
    append (list, g_atomic_rc_box_acquire (from->items->pdata[i]));
}

void
diagnostics_take (Diagnostics *list, Diagnostics *from)
{
  diagnostics_copy (list, from);
  g_ptr_array_set_size (from->items, 0);
  from->errors = 0;
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  guint32 first = (*(Diagnostic *const *) a)->order, second = (*(Diagnostic *const *) b)->order;

  return (first > second) - (first < second);
}

void
diagnostics_sort (Diagnostics *list)
{
  g_ptr_array_sort (list->items, compare_order);
}

guint
diagnostics_count (const Diagnostics *list)
{
  return list->items->len;
}

guint
diagnostics_count_errors (const Diagnostics *list)
{
  return list->errors;
}

const Diagnostic *
diagnostics_get (const Diagnostics *list, guint index)
{
  return g_ptr_array_index (list->items, index);
}

gboolean
diagnostics_is_full (const Diagnostics *list)
{
  return list->errors >= DIAGNOSTICS_LIMIT;
}

void
diagnostic_add_note (Diagnostic *diagnostic, SourcePos pos, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  DiagnosticNote note = { pos, g_strdup_vprintf (format, args) };
  va_end (args);
  g_array_append_val (diagnostic->notes, note);
}

void
diagnostic_add_edit (Diagnostic *diagnostic, SourcePos pos, guint32 length, const char *text,
                     const char *label_format, ...)
{
  DiagnosticFix fix = { .text = g_strdup (text), .pos = pos, .length = length };
  va_list args;

  va_start (args, label_format);
  fix.label = g_strdup_vprintf (label_format, args);
  va_end (args);
  g_array_append_val (diagnostic->fixes, fix);
}

void
diagnostic_add_setting (Diagnostic *diagnostic, const char *option, const char *value,
                        const char *label_format, ...)
{
  DiagnosticFix fix = { .option = g_strdup (option), .text = g_strdup (value) };
  va_list args;

  va_start (args, label_format);
  fix.label = g_strdup_vprintf (label_format, args);
  va_end (args);
  g_array_append_val (diagnostic->fixes, fix);
}
