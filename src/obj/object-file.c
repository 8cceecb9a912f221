#include "object-file.h"

#include "base/file.h"
#include "object-format.h"

static const char *const format_names[] = {
  [OBJ_FORMAT_REL] = "rel", [OBJ_FORMAT_PREOBJ] = "preobj"
};

ObjFormat
obj_format_from_name (const char *name)
{
  for (ObjFormat format = OBJ_FORMAT_REL; format < G_N_ELEMENTS (format_names); format++)
    if (g_ascii_strcasecmp (name, format_names[format]) == 0)
      return format;
  return OBJ_FORMAT_NONE;
}

const char *
obj_format_name (ObjFormat format)
{
  return format_names[format];
}

/* Takes FILE, or else ERROR. */
static ObjModule *
parse_records (const char *path, SourceFile *file, GError *error, GArray *origins,
               Diagnostics *diagnostics)
{
  g_autoptr (SourceFile) records = file;
  g_autoptr (GError) failure = error;

  if (records)
    return rel_read (records, origins, diagnostics);
  diagnostics_error (diagnostics, (SourcePos){ g_intern_string (path) }, "%s", failure->message);
  return NULL;
}

ObjModule *
obj_file_trace (const char *path, ObjFormat format, const guint8 *data, gsize length,
                GArray *origins, Diagnostics *diagnostics)
{
  if (format == OBJ_FORMAT_PREOBJ)
    return preobj_read (path, data, length, origins, diagnostics);

  GError *error = NULL;
  SourceFile *file = source_file_new (path, data, length, &error);

  return parse_records (path, file, error, origins, diagnostics);
}

ObjModule *
obj_file_parse (const char *path, ObjFormat format, const guint8 *data, gsize length,
                Diagnostics *diagnostics)
{
  return obj_file_trace (path, format, data, length, NULL, diagnostics);
}

ObjModule *
obj_file_read (const char *path, Diagnostics *diagnostics)
{
  GError *error = NULL;
  gsize length = 0;
  g_autofree char *data = file_read (path, &length, &error);

  if (data && obj_format_from_name (file_suffix (path)) == OBJ_FORMAT_PREOBJ)
    return preobj_read (path, (const guint8 *) data, length, NULL, diagnostics);

  SourceFile *file =
      data ? source_file_new_take (path, g_steal_pointer (&data), length, &error) : NULL;

  return parse_records (path, file, error, NULL, diagnostics);
}

GBytes *
obj_file_write (const ObjModule *module, ObjFormat format, gboolean with_lines)
{
  return format == OBJ_FORMAT_PREOBJ ? preobj_write (module, with_lines)
                                     : rel_write (module, with_lines);
}

ObjModule *
obj_module_new_rom (const char *name, guint16 address)
{
  ObjModule *module = obj_module_new (name, CPU_UNSTATED);

  module->is_rom = TRUE;
  module->entry_offset = address;
  return module;
}
