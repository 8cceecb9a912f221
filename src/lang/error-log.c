/* Finds the source lines that a listing's errors speak of. */
#include "error-log.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define PLACE_PATTERN "^\\s*" ERROR_LOG_MARK "\\s*(?:(\\d+)(?::|\\s)|(.+?):(\\d+):(?:(\\d+):)?)"

gboolean
error_log_is_marked (const char *line)
{
  return g_str_has_prefix (line + strspn (line, " \t\f"), ERROR_LOG_MARK);
}

static const char *
find_in (const char *folder, const char *name)
{
  g_autofree char *path = file_join (folder, name);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_intern_string (path) : NULL;
}

/* NAME.lst is the listing of NAME, or of a source called NAME with a suffix. */
static const char *
find_listed_source (const char *log_path, const char *folder, const Project *project)
{
  static const char *const suffixes[] = { "", ".s", ".asm", ".S", ".ASM" };
  const char *const *sources = project_get_list (project, OPTION_SOURCES);
  g_autofree char *stem = file_stem (log_path);

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *name = g_strconcat (stem, suffixes[i], NULL);
      const char *path = find_in (folder, name);

      if (path && path != log_path)
        return path;
    }
  for (guint i = 0; sources[i]; i++)
    {
      g_autofree char *source_stem = file_stem (sources[i]);

      if (g_str_equal (source_stem, stem))
        return g_intern_string (sources[i]);
    }
  return g_intern_string (sources[0]);
}

static guint
fetch_number (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return digits ? MIN (strtoul (digits, NULL, 10), G_MAXINT) : 0;
}

SourcePos
error_log_find_source (const char *line, const char *log_path, const Project *project)
{
  g_autoptr (GRegex) pattern = g_regex_new (PLACE_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *folder = g_path_get_dirname (log_path);

  if (!g_regex_match (pattern, line, 0, &match))
    return (SourcePos){ 0 };
  if (fetch_number (match, 1) > 0)
    return (SourcePos){ find_listed_source (log_path, folder, project), fetch_number (match, 1) };

  g_autofree char *name = g_match_info_fetch (match, 2);
  const char *path = name ? find_in (folder, name) : NULL;

  if (name && !path)
    path = find_in (project_get_folder (project), name);
  return (SourcePos){ path, fetch_number (match, 3), fetch_number (match, 4) };
}
