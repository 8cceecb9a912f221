#include "install.h"

#include <libintl.h>
#include <locale.h>

char *
install_program_path (const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *self = g_file_read_link ("/proc/self/exe", &error);

  if (!self)
    g_error ("%s", error->message);

  g_autofree char *folder = g_path_get_dirname (self);

  return g_canonicalize_filename (name, folder);
}

char *
install_share_path (const char *relative)
{
  g_autofree char *name = g_build_filename ("..", "share", relative, NULL);

  return install_program_path (name);
}

void
install_init_locale (void)
{
  g_autofree char *folder = install_share_path ("locale");

  /* Each category is a file to load, and the commands need only these. GTK sets the rest. */
  setlocale (LC_CTYPE, "");
  setlocale (LC_MESSAGES, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
