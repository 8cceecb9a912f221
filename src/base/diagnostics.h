/* Mistakes in a user's program, collected as data. */
#pragma once

#include "base/source.h"

/* Past this many, one last error says so and the rest are dropped. */
#define DIAGNOSTICS_LIMIT 1000

typedef enum
{
  SEVERITY_NOTE,
  SEVERITY_WARNING,
  SEVERITY_ERROR,
} Severity;

typedef struct
{
  SourcePos pos;
  char *message;
} DiagnosticNote;

/* Either an edit, which puts TEXT in place of LENGTH bytes at POS, or a change of the project's
 * OPTION to TEXT. */
typedef struct
{
  char *label; /* says what it does: "use “lbne”" */
  char *option;
  char *text;
  SourcePos pos;
  guint32 length;
  GArray *places; /* NULL, or each SourcePos in POS's file that gets the edit, in order */
} DiagnosticFix;

typedef struct
{
  Severity severity;
  SourcePos pos;
  guint32 length; /* bytes to underline; may be 0 */
  guint32 order;  /* the key of diagnostics_sort() */
  char *message;  /* starts in lower case and has no full stop */
  GArray *notes;  /* DiagnosticNote */
  GArray *fixes;  /* DiagnosticFix */
} Diagnostic;

typedef struct _Diagnostics Diagnostics;

Diagnostics *diagnostics_new (void);
void diagnostics_free (Diagnostics *list);

/* The list owns the result, which is never NULL. */
Diagnostic *diagnostics_add (Diagnostics *list, Severity severity, SourcePos pos,
                             const char *format, ...) G_GNUC_PRINTF (4, 5);
Diagnostic *diagnostics_add_valist (Diagnostics *list, Severity severity, SourcePos pos,
                                    const char *format, va_list args) G_GNUC_PRINTF (4, 0);

#define diagnostics_error(list, pos, ...) diagnostics_add (list, SEVERITY_ERROR, pos, __VA_ARGS__)

/* Adds ERROR's message as an error in the file PATH as a whole. */
void diagnostics_add_failure (Diagnostics *list, const char *path, const GError *error);

/* Both add everything in FROM to the end of LIST. The second leaves FROM empty. */
void diagnostics_copy (Diagnostics *list, const Diagnostics *from);
void diagnostics_take (Diagnostics *list, Diagnostics *from);

/* Sorts by `order`, keeping equals as they are. */
void diagnostics_sort (Diagnostics *list);

guint diagnostics_count (const Diagnostics *list);
guint diagnostics_count_errors (const Diagnostics *list);
const Diagnostic *diagnostics_get (const Diagnostics *list, guint index);

/* Whether the limit is reached, so that more work would be wasted. */
gboolean diagnostics_is_full (const Diagnostics *list);

void diagnostic_add_note (Diagnostic *diagnostic, SourcePos pos, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void diagnostic_add_edit (Diagnostic *diagnostic, SourcePos pos, guint32 length, const char *text,
                          const char *label_format, ...) G_GNUC_PRINTF (5, 6);
void diagnostic_add_setting (Diagnostic *diagnostic, const char *option, const char *value,
                             const char *label_format, ...) G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Diagnostics, diagnostics_free)
