#include "diagnostics-format.h"

#include <glib/gi18n.h>

#include "text.h"

/* A quoted line is cut to this many bytes on each side of the caret. */
#define QUOTE_REACH 120

/* Editors match these words, so they are not translated. */
static const char *const severity_names[] = { "note", "warning", "error" };

typedef struct
{
  const char *text; /* NULL if the line cannot be had */
  gsize length;
  gsize caret;
  guint column; /* in characters, as people and editors count */
} Quote;

static Quote
find_quote (SourcePos pos, SourceSet *sources)
{
  SourceFile *file =
      sources && pos.path && pos.line ? source_set_load (sources, pos.path, NULL) : NULL;
  Quote quote = { .column = MAX (pos.column, 1) };

  quote.text = file ? source_file_get_line (file, pos.line, &quote.length) : NULL;
  if (quote.text)
    {
      quote.caret = MIN (quote.column - 1, quote.length);
      if (g_utf8_validate_len (quote.text, quote.caret, NULL))
        quote.column = g_utf8_strlen (quote.text, quote.caret) + 1;
    }
  return quote;
}

static void
append_printable (GString *out, const char *text, gssize length)
{
  g_autofree char *printable = text_make_printable (text, length);

  g_string_append (out, printable);
}

static void
append_quote (GString *out, const Quote *quote, guint32 underlined)
{
  gsize start = quote->caret > QUOTE_REACH ? quote->caret - QUOTE_REACH : 0;
  gsize end = MIN (quote->length, quote->caret + QUOTE_REACH);
  g_autofree char *before = text_make_printable (quote->text + start, quote->caret - start);
  g_autofree char *marked =
      text_make_printable (quote->text + quote->caret, MIN (underlined, end - quote->caret));

  g_string_append (out, "    ");
  append_printable (out, quote->text + start, end - start);
  g_string_append (out, "\n    ");
  for (const char *p = before; *p; p = g_utf8_next_char (p))
    g_string_append_c (out, *p == '\t' ? '\t' : ' ');
  g_string_append_c (out, '^');
  for (glong i = g_utf8_strlen (marked, -1); i > 1; i--)
    g_string_append_c (out, '~');
  g_string_append_c (out, '\n');
}

static void
append_message (GString *out, Severity severity, SourcePos pos, guint32 underlined,
                const char *message, SourceSet *sources, DiagnosticStyle style)
{
  Quote quote = find_quote (pos, sources);

  if (style == DIAGNOSTIC_STYLE_PERCENT)
    g_string_append (out, "%% ");
  append_printable (out, pos.path ? pos.path : "psect", -1);
  if (pos.line)
    g_string_append_printf (out, ":%u:%u", pos.line, quote.column);
  g_string_append_printf (out, ": %s: ", severity_names[severity]);
  append_printable (out, message, -1);
  g_string_append_c (out, '\n');
  if (quote.text)
    append_quote (out, &quote, underlined);
}

static json_t *
message_to_json (SourcePos pos, const char *message, SourceSet *sources)
{
  return json_pack ("{so si si so}", "file", text_to_json (pos.path), "line", pos.line, "column",
                    find_quote (pos, sources).column, "message", text_to_json (message));
}

json_t *
diagnostic_to_json (const Diagnostic *diagnostic, SourceSet *sources)
{
  json_t *object = message_to_json (diagnostic->pos, diagnostic->message, sources);
  json_t *notes = json_array (), *fixes = json_array ();

  for (guint i = 0; i < diagnostic->notes->len; i++)
    {
      const DiagnosticNote *note = &g_array_index (diagnostic->notes, DiagnosticNote, i);

      json_array_append_new (notes, message_to_json (note->pos, note->message, sources));
    }
  for (guint i = 0; i < diagnostic->fixes->len; i++)
    {
      const DiagnosticFix *fix = &g_array_index (diagnostic->fixes, DiagnosticFix, i);
      json_t *item = message_to_json (fix->pos, fix->label, sources);

      json_object_update_new (item, json_pack ("{si so so}", "length", fix->length, "option",
                                               text_to_json (fix->option), "text",
                                               text_to_json (fix->text)));
      json_array_append_new (fixes, item);
    }
  json_object_update_new (object,
                          json_pack ("{ss so so}", "severity", severity_names[diagnostic->severity],
                                     "notes", notes, "fixes", fixes));
  return object;
}

void
diagnostic_format (GString *out, const Diagnostic *diagnostic, SourceSet *sources,
                   DiagnosticStyle style)
{
  if (style == DIAGNOSTIC_STYLE_JSON)
    {
      json_auto_t *object = diagnostic_to_json (diagnostic, sources);
      g_autofree char *line = json_dumps (object, JSON_COMPACT);

      g_string_append_printf (out, "%s\n", line);
      return;
    }
  append_message (out, diagnostic->severity, diagnostic->pos, diagnostic->length,
                  diagnostic->message, sources, style);
  for (guint i = 0; i < diagnostic->fixes->len; i++)
    {
      g_string_append_printf (out, "    %s ", _ ("fix:"));
      append_printable (out, g_array_index (diagnostic->fixes, DiagnosticFix, i).label, -1);
      g_string_append_c (out, '\n');
    }
  for (guint i = 0; i < diagnostic->notes->len; i++)
    {
      const DiagnosticNote *note = &g_array_index (diagnostic->notes, DiagnosticNote, i);

      append_message (out, SEVERITY_NOTE, note->pos, 0, note->message, sources, style);
    }
}
