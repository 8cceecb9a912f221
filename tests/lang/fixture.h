/* A project in the test's folder, built as the editor builds it. */
#pragma once

#include "lang/index.h"
#include "support/support.h"

typedef struct
{
  Build *build;
  LangIndex *index;
} Fixture;

static inline void
fixture_clear (Fixture *fixture)
{
  lang_index_free (fixture->index);
  build_unref (fixture->build);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

static inline void
write_file (const char *name, const char *text)
{
  g_free (support_write (name, text, -1));
}

/* SETTINGS are the lines of the project file. */
static inline Fixture
fixture_build (const char *settings)
{
  g_autofree char *text = g_strconcat ("[project]\n", settings, NULL);
  g_autofree char *path = support_write (PROJECT_FILE_NAME, text, -1);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  g_autoptr (Project) project = project_open (folder, diagnostics);
  Build *build = build_new (project, NULL, BUILD_FOR_EDITOR, NULL);

  support_assert_clean (diagnostics);
  return (Fixture){ build, lang_index_new (build) };
}

static inline Fixture
fixture_build_source (const char *dialect, const char *source)
{
  g_autofree char *settings = g_strdup_printf ("sources=main.s\ndialect=%s\n", dialect);

  write_file ("main.s", source);
  return fixture_build (settings);
}

static inline SourcePos
place (const char *name, guint line, guint column)
{
  g_autofree char *path = support_path (name);

  return (SourcePos){ g_intern_string (path), line, column };
}

static inline void
assert_holds (const char *text, const char *part)
{
  if (!strstr (text, part))
    g_error ("“%s” is not in:\n%s", part, text);
}
