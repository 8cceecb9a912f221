#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "error.h"

static void
set_read_error (GError **error, const char *path)
{
  int code = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
               _("cannot read “%s”: %s"), path, g_strerror (code));
}

static char *
read_open_file (int fd, const char *path, gsize *out_length, GError **error)
{
  struct stat status;

  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode))
    {
      error_set (error, PSECT_ERROR_INVALID, _("“%s” is not an ordinary file"), path);
      return NULL;
    }
  if (status.st_size > FILE_SIZE_LIMIT)
    {
      error_set (error, PSECT_ERROR_LIMIT,
                 _("“%s” is past the size limit of %d MiB"), path, FILE_SIZE_LIMIT >> 20);
      return NULL;
    }

  g_autofree char *data = g_malloc (status.st_size + FILE_PADDING);
  gssize length = 0;

  for (gssize count = 1; length < status.st_size && count > 0; length += count)
    if ((count = read (fd, data + length, status.st_size - length)) < 0)
      {
        set_read_error (error, path);
        return NULL;
      }
  memset (data + length, 0, FILE_PADDING);
  *out_length = length;
  return g_steal_pointer (&data);
}

char *
file_read (const char *path, gsize *out_length, GError **error)
{
  /* g_file_get_contents() would wait on a pipe and read /dev/zero for ever. */
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

  if (fd < 0)
    {
      set_read_error (error, path);
      return NULL;
    }

  char *data = read_open_file (fd, path, out_length, error);

  close (fd);
  return data;
}

gboolean
file_replace (const char *path, gconstpointer data, gsize length, GError **error)
{
  struct stat status;
  gboolean exists = stat (path, &status) == 0;

  /* Renaming over /dev/null or a pipe would destroy it, so those are written in place. */
  return g_file_set_contents_full (path, data ? data : "", length,
                                   exists && !S_ISREG (status.st_mode)
                                       ? G_FILE_SET_CONTENTS_NONE
                                       : G_FILE_SET_CONTENTS_CONSISTENT,
                                   exists ? status.st_mode & 0777 : 0666, error);
}

gboolean
file_is_same (const char *path, const char *other)
{
  struct stat a, b;

  return stat (path, &a) == 0 && stat (other, &b) == 0 && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}

char *
file_join (const char *folder, const char *name)
{
  while (g_str_has_prefix (name, "./"))
    name += 2;
  if (g_path_is_absolute (name) || g_str_equal (folder, "."))
    return g_strdup (name);
  if (g_path_is_absolute (folder))
    return g_canonicalize_filename (name, folder);
  return g_build_filename (folder, name, NULL);
}

static const char *
find_name (const char *path)
{
  const char *slash = strrchr (path, '/');

  return slash ? slash + 1 : path;
}

const char *
file_suffix (const char *path)
{
  const char *name = find_name (path);
  const char *dot = strrchr (name, '.');

  return dot && dot > name ? dot + 1 : "";
}

char *
file_stem (const char *path)
{
  const char *name = find_name (path);
  const char *suffix = file_suffix (path);

  return *suffix ? g_strndup (name, suffix - 1 - name) : g_strdup (name);
}
