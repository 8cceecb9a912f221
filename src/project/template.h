/* The projects that come with Psect: templates to start from and examples to explore. Each is a
 * folder whose project file has a [template] group with a `title` and a `summary`. */
#pragma once

#include <glib.h>

#define TEMPLATE_DEFAULT "hello"

typedef struct
{
  char *name;
  char *title; /* translated, like the summary */
  char *summary;
  char *folder;
  gboolean is_example;
} Template;

/* Every Template, starting with the default and those named after it. Unref the result. */
GPtrArray *template_list (void);

/* Their names. Free with g_strfreev(). */
char **template_list_names (void);

/* Copies the template or example NAME into FOLDER, which must be new or empty. */
gboolean template_create (const char *name, const char *folder, GError **error);
