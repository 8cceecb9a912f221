#include "targets.h"

#include <string.h>

#include "asm/listing.h"
#include "base/diagnostics-format.h"
#include "base/file.h"
#include "debug/command.h"
#include "image/disassembly.h"
#include "image/symbol-file.h"
#include "link/link.h"
#include "obj/object-file.h"
#include "project/launch.h"

#define INPUT_PATH "/input"
#define MOST_COMMANDS 40
#define MOST_CYCLES 20000

static const char *const other_targets[] = { "guess",   "rel",     "preobj",   "sym", "map",
                                             "machine", "project", "debugger", NULL };

static GBytes *
read_seed (const char *name)
{
  g_autofree char *path = g_build_filename (SEED_FOLDER, name, NULL);
  gsize length = 0;
  char *data = file_read (path, &length, NULL);

  g_assert_nonnull (data);
  return g_bytes_new_take (data, length);
}

static Build *
build_text (GBytes *text, const char *dialect, BuildFlags flags)
{
  g_autoptr (Project) project = project_new ("/");
  g_autoptr (SourceSet) sources = source_set_new ();

  source_set_override (sources, INPUT_PATH, text);
  project_set (project, OPTION_SOURCES, INPUT_PATH, NULL);
  project_set (project, OPTION_DIALECT, dialect, NULL);
  project_set (project, OPTION_MAX_CYCLES, G_STRINGIFY (MOST_CYCLES), NULL);
  /* The length picks a setting, so that one target covers both. */
  project_set (project, OPTION_PIC, g_bytes_get_size (text) % 8 == 7 ? "true" : NULL, NULL);
  return build_new (project, sources, flags, NULL);
}

static Build *
build_sample (BuildFlags flags)
{
  g_autoptr (GBytes) text = read_seed ("newas09");

  return build_text (text, "newas09", flags);
}

static gboolean
read_source (const char *dialect, GBytes *text)
{
  g_autoptr (Build) build = build_text (
      text, dialect,
      g_bytes_get_size (text) % 2 ? BUILD_FOR_EDITOR | BUILD_WITH_TESTS : BUILD_WITH_LISTING);
  g_autoptr (GString) listing = g_string_new (NULL);

  g_free (diagnostics_format (build->diagnostics, build->sources, DIAGNOSTIC_STYLE_PERCENT));
  asm_listing_append (listing, build->assemblies->pdata[0], build->program, build->diagnostics);
  return build_succeeded (build);
}

static gboolean
read_object (ObjFormat format, const guint8 *data, gsize length, Diagnostics *diagnostics)
{
  g_autoptr (ObjModule) module =
      obj_file_parse (INPUT_PATH, format, data, length, NULL, diagnostics);

  if (!module)
    return FALSE;

  g_autoptr (Program) program = link_modules (&module, 1, &(LinkOptions){ 0 }, diagnostics);

  g_bytes_unref (map_file_write (program));
  g_bytes_unref (obj_file_write (module, OBJ_FORMAT_REL, TRUE));
  g_bytes_unref (obj_file_write (module, OBJ_FORMAT_PREOBJ, TRUE));
  return TRUE;
}

static gboolean
read_image (ImageFormat format, const guint8 *data, gsize length, Diagnostics *diagnostics)
{
  g_autoptr (Program) program = image_parse (INPUT_PATH, data, length, &format, 0x100, diagnostics);

  if (!program)
    return FALSE;
  program->cpu = length % 2 ? CPU_6809 : CPU_8085;
  g_string_free (disassembly_format (program), TRUE);
  return TRUE;
}

static gboolean
read_symbols (const guint8 *data, gsize length, Diagnostics *diagnostics)
{
  g_autoptr (Program) program = program_new ("input", CPU_UNSTATED);

  return symbol_file_parse (INPUT_PATH, data, length, program, diagnostics);
}

static gboolean
read_machine (SourceFile *file, Diagnostics *diagnostics)
{
  g_autoptr (MachineDescription) description =
      machine_description_parse (file, CPU_DEFAULT, diagnostics);
  g_autoptr (Machine) machine = description ? machine_new (description, NULL, NULL) : NULL;

  if (machine)
    machine_run (machine, MOST_CYCLES);
  return machine != NULL;
}

static gboolean
read_project (SourceFile *file, Diagnostics *diagnostics)
{
  project_free (project_parse ("/", file, diagnostics));
  return diagnostics_count_errors (diagnostics) == 0;
}

static gboolean
read_commands (SourceFile *file, Diagnostics *diagnostics)
{
  g_autoptr (Build) build = build_sample (BUILD_TO_RUN);
  g_autoptr (Debugger) debugger = build_new_debugger (build, diagnostics);
  g_autoptr (GString) replies = g_string_new (NULL);
  g_auto (GStrv) lines = g_strsplit (file->text, "\n", MOST_COMMANDS);
  CommandContext context = { debugger, build->sources, file->length % 2 };

  for (char **line = lines; *line; line++)
    command_run (&context, *line, replies);
  return !strstr (replies->str, "error");
}

gboolean
fuzz_run_target (const char *name, const guint8 *data, gsize length)
{
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, length);

  if (asm_dialect_find (name) || g_str_equal (name, "guess"))
    return read_source (asm_dialect_find (name) ? name : NULL, bytes);
  if (obj_format_from_name (name))
    return read_object (obj_format_from_name (name), data, length, diagnostics);
  if (image_format_from_name (name))
    return read_image (image_format_from_name (name), data, length, diagnostics);
  if (g_str_equal (name, "sym") || g_str_equal (name, "map"))
    return read_symbols (data, length, diagnostics);

  g_autoptr (SourceFile) file = source_file_new (INPUT_PATH, data, length, NULL);

  if (!file)
    return FALSE;
  if (g_str_equal (name, "machine"))
    return read_machine (file, diagnostics);
  if (g_str_equal (name, "project"))
    return read_project (file, diagnostics);
  return read_commands (file, diagnostics);
}

char **
fuzz_list_targets (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; asm_dialect_get (i); i++)
    g_strv_builder_add (names, asm_dialect_get_name (asm_dialect_get (i)));
  for (ImageFormat format = IMAGE_FORMAT_NONE + 1; format < IMAGE_FORMAT_COUNT; format++)
    g_strv_builder_add (names, image_format_get_info (format)->name);
  g_strv_builder_addv (names, (const char **) other_targets);
  return g_strv_builder_end (names);
}

GBytes *
fuzz_make_seed (const char *name)
{
  g_autoptr (Build) build = build_sample (BUILD_DEFAULT);

  if (obj_format_from_name (name))
    return obj_file_write (build->program->modules.items[0].object, obj_format_from_name (name),
                           TRUE);
  if (image_format_from_name (name))
    {
      build->program->cpu = image_format_get_info (image_format_from_name (name))->cpu;
      return image_write (build->program, image_format_from_name (name), NULL);
    }
  if (g_str_equal (name, "sym"))
    return sym_file_write (build->program);
  if (g_str_equal (name, "map"))
    return map_file_write (build->program);
  return read_seed (g_str_equal (name, "guess") ? "motorola" : name);
}
