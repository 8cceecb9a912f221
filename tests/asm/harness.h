/* Assembles and links source text, and checks tables of cases. */
#pragma once

#include "asm/asm.h"
#include "link/link.h"
#include "support/support.h"

/* A source that gives these bytes. */
typedef struct
{
  const char *source;
  const char *bytes;
} Good;

/* A source whose first error is on this line, and has these words. */
typedef struct
{
  const char *source;
  guint line;
  const char *words;
} Bad;

static inline AsmOptions
options_for (const char *dialect)
{
  return (AsmOptions){ .dialect = dialect ? asm_dialect_find (dialect) : NULL };
}

static inline Assembly *
assemble_as (const char *name, const char *source, const AsmOptions *options)
{
  g_autoptr (SourceSet) sources = source_set_new ();
  g_autoptr (GBytes) text = g_bytes_new (source, strlen (source));
  g_autofree char *path = support_path (name);

  source_set_override (sources, path, text);
  return asm_assemble (sources, path, options);
}

static inline Assembly *
assemble (const char *source, const AsmOptions *options)
{
  return assemble_as ("main.s", source, options);
}

/* Puts .text at $0100. */
static inline Program *
link_cleanly (ObjModule *const *modules, guint count)
{
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  LinkOptions options = { 0 };
  Program *program = link_modules (modules, count, &options, diagnostics);

  support_assert_clean (diagnostics);
  return program;
}

/* From the first byte to the last, as "86 01". Free the result. */
static inline char *
format_bytes (const Program *program)
{
  AddressRange extent = program_get_extent (program);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < extent.size; i++)
    g_string_append_printf (text, i ? " %02x" : "%02x", program->bytes[extent.start + i]);
  return g_string_free (text, FALSE);
}

/* The bytes, or else the diagnostics. Free the result. */
static inline char *
build_text (const char *source, const AsmOptions *options)
{
  g_autoptr (Assembly) assembly = assemble (source, options);

  if (diagnostics_count_errors (assembly->diagnostics) > 0)
    return support_format_diagnostics (assembly->diagnostics, NULL, DIAGNOSTIC_STYLE_GNU);

  g_autoptr (Program) program = link_cleanly (&assembly->module, 1);

  return format_bytes (program);
}

static inline void
check_good (const AsmOptions *options, const Good *cases, gsize count)
{
  for (const Good *each = cases; each < cases + count; each++)
    {
      g_autofree char *result = build_text (each->source, options);

      if (g_str_equal (result, each->bytes))
        continue;
      g_test_fail_printf ("unexpected bytes");
      g_test_message ("%s\ngives %s\nnot   %s", each->source, result, each->bytes);
    }
}

static inline const Diagnostic *
find_first_error (const Assembly *assembly)
{
  for (guint i = 0; i < diagnostics_count (assembly->diagnostics); i++)
    if (diagnostics_get (assembly->diagnostics, i)->severity == SEVERITY_ERROR)
      return diagnostics_get (assembly->diagnostics, i);
  return NULL;
}

static inline void
check_bad (const AsmOptions *options, const Bad *cases, gsize count)
{
  for (const Bad *each = cases; each < cases + count; each++)
    {
      g_autoptr (Assembly) assembly = assemble (each->source, options);
      const Diagnostic *first = find_first_error (assembly);
      g_autofree char *all = support_format_diagnostics (assembly->diagnostics, assembly->sources,
                                                         DIAGNOSTIC_STYLE_GNU);

      if (first && first->pos.line == each->line && strstr (all, each->words))
        continue;
      g_test_fail_printf ("unexpected diagnostics");
      g_test_message ("%.300s\nshould say “%s” on line %u, but says:\n%.600s", each->source,
                      each->words, each->line, all);
    }
}

#define CHECK_GOOD(dialect, cases)                                                                 \
  check_good ((AsmOptions[]){ options_for (dialect) }, cases, G_N_ELEMENTS (cases))
#define CHECK_BAD(dialect, cases)                                                                  \
  check_bad ((AsmOptions[]){ options_for (dialect) }, cases, G_N_ELEMENTS (cases))
