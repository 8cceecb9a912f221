/* Modules in files. Either format holds any module. */
#pragma once

#include "base/diagnostics.h"
#include "obj/module.h"

typedef enum
{
  OBJ_FORMAT_NONE,
  OBJ_FORMAT_REL,
  OBJ_FORMAT_PREOBJ,
} ObjFormat;

/* From "rel" or "preobj" in any letter case, so from a suffix too; else OBJ_FORMAT_NONE. */
ObjFormat obj_format_from_name (const char *name);

/* Both return NULL, with an error at the line or offset, if the file is not sound. */
ObjModule *obj_file_parse (const char *path, ObjFormat format, const guint8 *data, gsize length,
                           Diagnostics *diagnostics);
ObjModule *obj_file_read (const char *path, Diagnostics *diagnostics);

/* Without WITH_LINES, a .rel file holds added records only where the program needs them. */
GBytes *obj_file_write (const ObjModule *module, ObjFormat format, gboolean with_lines);

/* A module that has no code and says that NAME is at ADDRESS. */
ObjModule *obj_module_new_rom (const char *name, guint16 address);
