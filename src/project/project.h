/* What to build and how. The command line, the project file and the settings dialog all set the
 * same options, by the same names. */
#pragma once

#include "base/diagnostics.h"

#define PROJECT_FILE_NAME "psect.project"
#define PROJECT_BUILD_FOLDER "build"

typedef enum
{
  OPTION_SOURCES,
  OPTION_CPU,
  OPTION_DIALECT,
  OPTION_PRAGMA,
  OPTION_INCLUDE_DIR,
  OPTION_DEFINE,
  OPTION_INCLUDE,
  OPTION_LIBRARY_DIR,
  OPTION_AT,
  OPTION_PLACE,
  OPTION_OUTPUT,
  OPTION_FORMAT,
  OPTION_LISTING,
  OPTION_MAP,
  OPTION_SYM,
  OPTION_DEPFILE,
  OPTION_COMPARE,
  OPTION_MACHINE,
  OPTION_ROM,
  OPTION_LOAD_AT,
  OPTION_LOADER,
  OPTION_LENGTH,
  OPTION_PIC,
  OPTION_PIC_RUNTIME,
  OPTION_MAX_CYCLES,
  OPTION_CHECKS,
  OPTION_STATS,
  OPTION_SCREEN,
  OPTION_COUNT,
} Option;

typedef struct
{
  const char *name;        /* the long option, and the key in the project file */
  char letter;             /* the short option, or 0 */
  const char *placeholder; /* NULL for a switch, whose values are "true" and "false" */
  const char *description; /* to be translated */
  gboolean is_list;
  gboolean is_path;
} OptionInfo;

const OptionInfo *option_get_info (Option option);
gboolean option_from_name (const char *name, Option *out_option);

/* The names that OPTION takes, or NULL if it is not a choice. Free with g_strfreev(). */
char **option_list_choices (Option option);

typedef struct _Project Project;

/* A project with no file, whose relative paths start at FOLDER ("." for the commands). */
Project *project_new (const char *folder);

/* Reads FOLDER's project file. After an error, the project holds what could be read. */
Project *project_open (const char *folder, Diagnostics *diagnostics);

/* Settings for a FOLDER of source that has no project file: its main file, CPU and dialect.
 * Returns NULL if it finds no source. It assembles, so keep it off the main loop. */
Project *project_propose (const char *folder);

/* For handing to another thread. */
Project *project_copy (const Project *project);
void project_free (Project *project);

/* Writes the project file, keeping its comments. */
gboolean project_save (Project *project, GError **error);

const char *project_get_folder (const Project *project);
gboolean project_has_file (const Project *project);

/* Checks TEXT and stores it. A list's items are separated by ";". NULL or "" unsets it. */
gboolean project_set (Project *project, Option option, const char *text, GError **error);

/* Adds one item to a list, or sets any other option. */
gboolean project_add (Project *project, Option option, const char *item, GError **error);

/* What project_set() would take, or NULL if unset. Free the result. */
char *project_get_text (const Project *project, Option option);

/* Paths in these come joined to the project's folder. The list is never NULL. */
const char *project_get (const Project *project, Option option);
const char *const *project_get_list (const Project *project, Option option);
guint64 project_get_number (const Project *project, Option option, guint64 fallback);
gboolean project_get_switch (const Project *project, Option option, gboolean fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Project, project_free)
