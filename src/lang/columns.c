/* Moves between a line's fields, and lines them up. */
#include "columns.h"

#include <string.h>

#define BLANKS " \t"

/* The fields that have a stop, in its order. */
typedef struct
{
  AsmRange label;
  AsmRange stopped[LANG_STOP_COUNT];
} Fields;

static Fields
split (const LangSyntax *syntax, const char *line)
{
  AsmFields fields = asm_syntax_split (syntax->rules, line, strlen (line), 0);

  return (Fields){ fields.label, { fields.operation, fields.operand, fields.comment } };
}

static guint
next_tab_stop (const LangColumns *columns, guint column)
{
  return column + columns->tab_width - column % columns->tab_width;
}

static guint
measure (const LangColumns *columns, const char *line, gsize offset)
{
  guint column = 0;

  for (const char *at = line; at < line + offset; at = g_utf8_next_char (at))
    column = *at == '\t' ? next_tab_stop (columns, column) : column + 1;
  return column;
}

/* The blanks that lead from column FROM to column TO: at least one. */
static char *
make_blanks (const LangColumns *columns, guint from, guint to)
{
  GString *blanks = g_string_new (NULL);

  to = MAX (to, from + 1);
  for (; columns->uses_tabs && from < to; from = next_tab_stop (columns, from))
    g_string_append_c (blanks, '\t');
  for (; from < to; from++)
    g_string_append_c (blanks, ' ');
  return g_string_free (blanks, FALSE);
}

static gsize
skip_blanks_back (const char *line, gsize offset)
{
  while (offset > 0 && strchr (BLANKS, line[offset - 1]))
    offset--;
  return offset;
}

/* Resizes the gap around OFFSET so that it ends in column TO. */
static LangEdit
fit_gap (const LangColumns *columns, const char *line, gsize offset, guint to)
{
  gsize start = skip_blanks_back (line, offset);

  return (LangEdit){ start, offset + strspn (line + offset, BLANKS),
                     make_blanks (columns, measure (columns, line, start), to) };
}

/* Opens the column after the last one in use. */
static LangEdit
extend (const Fields *fields, const LangColumns *columns, const char *line, gsize cursor)
{
  guint column = measure (columns, line, cursor);
  gboolean is_in_gap = skip_blanks_back (line, cursor) < cursor;
  guint stop = LANG_STOP_COUNT;

  while (stop > 0 && fields->stopped[stop - 1].length == 0)
    stop--;
  while (stop < LANG_STOP_COUNT && is_in_gap && columns->stops[stop] <= column)
    stop++;
  return fit_gap (columns, line, cursor,
                  stop < LANG_STOP_COUNT ? columns->stops[stop] : next_tab_stop (columns, column));
}

static gboolean
is_operation (const LangSyntax *syntax, const char *word, gsize length)
{
  return asm_syntax_is_instruction (syntax->rules, word, length)
         || asm_syntax_describe_directive (syntax->rules, word, length);
}

LangEdit
lang_next_column (const LangSyntax *syntax, const LangColumns *columns, const char *line,
                  gsize cursor)
{
  Fields fields = split (syntax, line);
  const AsmRange *comment = &fields.stopped[LANG_STOP_COUNT - 1];
  gsize first_length = strcspn (line, BLANKS);

  if (cursor == 0 && first_length > 0 && is_operation (syntax, line, first_length))
    return fit_gap (columns, line, 0, columns->stops[0]);
  if (comment->length > 0 && cursor >= comment->start)
    {
      guint column = measure (columns, line, cursor);

      return (LangEdit){ cursor, cursor,
                         make_blanks (columns, column, next_tab_stop (columns, column)) };
    }
  for (guint i = 0; i < LANG_STOP_COUNT; i++)
    {
      AsmRange field = fields.stopped[i];

      if (field.length == 0 || field.start <= cursor)
        continue;

      /* From within a word Tab only moves; from its end, as after typing it, it also aligns. */
      if (cursor + strspn (line + cursor, BLANKS) < field.start)
        return (LangEdit){ field.start, field.start };
      return fit_gap (columns, line, cursor, columns->stops[i]);
    }
  return extend (&fields, columns, line, MAX (cursor, skip_blanks_back (line, strlen (line))));
}

LangEdit
lang_previous_column (const LangSyntax *syntax, const char *line, gsize cursor)
{
  Fields fields = split (syntax, line);
  gsize start = 0, text_end = skip_blanks_back (line, strlen (line));

  if (cursor > text_end)
    return (LangEdit){ text_end, strlen (line), g_strdup ("") };
  for (guint i = 0; i < LANG_STOP_COUNT; i++)
    if (fields.stopped[i].length > 0 && fields.stopped[i].start < cursor)
      start = fields.stopped[i].start;
  return (LangEdit){ start, start };
}

LangEdit
lang_break_line (const LangSyntax *syntax, const LangColumns *columns, const char *line,
                 gsize cursor)
{
  Fields fields = split (syntax, line);
  AsmRange operation = fields.stopped[0];
  gsize start = skip_blanks_back (line, cursor);
  guint column = 0;

  /* The whole line moves down, as it is. */
  if (start == 0 && line[strspn (line, BLANKS)])
    return (LangEdit){ 0, cursor, g_strdup_printf ("\n%.*s", (int) cursor, line) };

  if (operation.length > 0)
    column = measure (columns, line, operation.start);
  else if (fields.label.length > 0)
    column = columns->stops[0];

  g_autofree char *indentation = column > 0 ? make_blanks (columns, 0, column) : NULL;

  return (LangEdit){ start, cursor + strspn (line + cursor, BLANKS),
                     g_strconcat ("\n", indentation, NULL) };
}

gssize
lang_find_comment_mark (const LangSyntax *syntax, const char *line)
{
  AsmRange comment = split (syntax, line).stopped[LANG_STOP_COUNT - 1];

  return comment.length > 0 && comment.start == strspn (line, BLANKS)
                 && g_ascii_ispunct (line[comment.start])
             ? (gssize) comment.start
             : -1;
}
