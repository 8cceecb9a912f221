/* Searches a project's files by their text and by the names in them. */
#include "search.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "format.h"

#define FOLDER_DEPTH_LIMIT 8
#define SEARCHED_SIZE_LIMIT (32 * 1024 * 1024)
#define NAMES_SHOWN 100

typedef struct
{
  const char *name;
  SourcePos pos;
  int penalty;
} Name;

static void
match_clear (gpointer data)
{
  g_free (((LangMatch *) data)->title);
}

static GArray *
matches_new (void)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (LangMatch));

  g_array_set_clear_func (matches, match_clear);
  return matches;
}

static void
add_match (GArray *matches, SourcePos pos, char *title)
{
  g_array_append_vals (matches, &(LangMatch){ pos, title }, 1);
}

/* BUDGET counts down the names looked at, so that a huge tree cannot hold the window up. */
static void
add_folder (GPtrArray *files, GHashTable *seen, const char *folder, guint depth, guint *budget)
{
  g_autoptr (GPtrArray) names = file_list_folder (folder);

  for (guint i = 0; *budget > 0 && i < names->len; i++)
    {
      g_autofree char *path = file_join (folder, names->pdata[i]);
      GStatBuf status;

      --*budget;
      if (g_stat (path, &status) != 0)
        continue;
      if (S_ISREG (status.st_mode) && status.st_size <= SEARCHED_SIZE_LIMIT)
        {
          if (g_hash_table_add (seen, (gpointer) g_intern_string (path)))
            g_ptr_array_add (files, (gpointer) g_intern_string (path));
        }
      else if (S_ISDIR (status.st_mode) && depth > 0
               && !g_str_equal (names->pdata[i], PROJECT_BUILD_FOLDER)
               && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        add_folder (files, seen, path, depth - 1, budget);
    }
}

GPtrArray *
lang_list_files (const Project *project, const LangIndex *index)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const GPtrArray *read = index ? source_set_get_paths (index->build->sources) : NULL;
  GPtrArray *files = g_ptr_array_new ();
  guint budget = LANG_SEARCH_LIMIT;

  for (guint i = 0; read && i < read->len; i++)
    if (g_hash_table_add (seen, read->pdata[i]))
      g_ptr_array_add (files, read->pdata[i]);

  /* A lone file's folder may be anything, a home folder even. */
  add_folder (files, seen, project_get_folder (project),
              project_has_file (project) ? FOLDER_DEPTH_LIMIT : 0, &budget);
  return files;
}

static void
search_file (GArray *matches, const SourceFile *file, const char *text, gboolean minds_case)
{
  const char *line = file->text, *found;
  guint number = 1;

  while (matches->len < LANG_SEARCH_LIMIT
         && (found = minds_case ? strstr (line, text) : strcasestr (line, text)))
    {
      const char *end = strchr (line, '\n');

      for (; end < found; end = strchr (line, '\n'), number++)
        line = end + 1;
      add_match (matches, (SourcePos){ file->path, number++, found - line + 1 },
                 lang_quote (line, end - line));
      line = end + 1;
    }
}

GArray *
lang_search_text (SourceSet *sources, const GPtrArray *files, const char *text,
                  const Cancel *cancel)
{
  g_autofree char *lower = g_ascii_strdown (text, -1);
  GArray *matches = matches_new ();

  for (guint i = 0; *text && i < files->len && !cancel_is_requested (cancel); i++)
    {
      const SourceFile *file = source_set_load (sources, files->pdata[i], NULL);

      if (file)
        search_file (matches, file, text, !g_str_equal (lower, text));
    }
  return matches;
}

GArray *
lang_search_references (const LangIndex *index, LangSymbol symbol)
{
  g_autoptr (GArray) places = lang_find_references (index, symbol);
  GArray *matches = matches_new ();

  for (guint i = 0; i < MIN (places->len, LANG_SEARCH_LIMIT); i++)
    {
      SourcePos pos = g_array_index (places, LangPlace, i).pos;

      add_match (matches, pos, lang_quote_line (index, pos));
    }
  return matches;
}

/* Each break between the letters costs more than any extra length. Returns -1 for no match. */
static int
rate_name (const char *name, const char *query)
{
  const char *at = strcasestr (name, query);
  int breaks = at ? at != name : 2;

  if (!at)
    for (at = name; *query; query++, at++)
      {
        const char *expected = at;

        while (*at && g_ascii_tolower (*at) != g_ascii_tolower (*query))
          at++;
        if (!*at)
          return -1;
        breaks += at != expected;
      }
  return breaks * 256 + MIN (strlen (name), 255);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return ((const Name *) a)->penalty - ((const Name *) b)->penalty;
}

static void
offer_name (GArray *names, const char *name, SourcePos pos, const char *query)
{
  Name offered = { name, pos, *query ? rate_name (name, query) : 0 };

  if (offered.penalty >= 0)
    g_array_append_val (names, offered);
}

GArray *
lang_search_names (const LangIndex *index, const GPtrArray *files, const char *query)
{
  g_autoptr (GArray) symbols = lang_list_symbols (index, NULL);
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (Name));
  GArray *matches = matches_new ();

  for (guint i = 0; i < files->len; i++)
    {
      const char *path = files->pdata[i], *slash = strrchr (path, '/');

      offer_name (names, slash ? slash + 1 : path, (SourcePos){ path }, query);
    }
  for (guint i = 0; i < symbols->len; i++)
    {
      const AsmDefinition *definition = g_array_index (symbols, LangSymbol, i).definition;

      offer_name (names, definition->name, definition->pos, query);
    }
  g_array_sort (names, compare_names);
  for (guint i = 0; i < MIN (names->len, NAMES_SHOWN); i++)
    {
      const Name *name = &g_array_index (names, Name, i);

      add_match (matches, name->pos, text_make_printable (name->name, -1));
    }
  return matches;
}
