/* Decides where a build's files go, and writes them. */
#include <glib/gi18n.h>

#include "asm/listing.h"
#include "base/file.h"
#include "build-private.h"
#include "image/symbol-file.h"
#include "isa/isa.h"
#include "link/link.h"
#include "obj/object-file.h"

static const char *const side_suffixes[OPTION_COUNT] = {
  [OPTION_LISTING] = "lst", [OPTION_MAP] = "map", [OPTION_SYM] = "sym"
};

static ObjFormat
get_object_format (const Build *build)
{
  const char *name = project_get (build->project, OPTION_FORMAT);
  const char *path = project_get (build->project, OPTION_OUTPUT);
  ObjFormat format = obj_format_from_name (name ? name : path ? file_suffix (path) : "");

  return !format && build->flags & BUILD_WITHOUT_LINKING ? OBJ_FORMAT_REL : format;
}

ImageFormat
build_get_image_format (const Build *build)
{
  const char *name = project_get (build->project, OPTION_FORMAT);
  const char *path = project_get (build->project, OPTION_OUTPUT);
  ImageFormat own = build->machine ? build->machine->format : IMAGE_FORMAT_NONE;
  ImageFormat named = path ? image_format_from_path (path) : IMAGE_FORMAT_NONE;

  if (get_object_format (build))
    return IMAGE_FORMAT_NONE;
  if (name)
    return image_format_from_name (name);

  /* A board that takes text records has no .bin of its own. */
  if (named && g_ascii_strcasecmp (file_suffix (path), "bin") == 0 && own
      && image_format_get_info (own)->cpu)
    return own;
  return named ? named : own ? own : IMAGE_FORMAT_S19;
}

static const char *
get_output_suffix (const Build *build)
{
  ObjFormat format = get_object_format (build);

  if (format)
    return obj_format_name (format);
  return image_format_get_info (build_get_image_format (build))->suffix;
}

char *
build_get_output_path (const Build *build, Option option)
{
  const Project *project = build->project;
  const char *main_path = project_get (project, OPTION_SOURCES);
  const char *suffix = option == OPTION_OUTPUT ? get_output_suffix (build) : side_suffixes[option];
  gboolean has_file = project_has_file (project);

  if (project_get (project, option))
    return g_strdup (project_get (project, option));
  if (!main_path || !suffix || (option != OPTION_OUTPUT && !has_file))
    return NULL;

  g_autofree char *stem = file_stem (main_path);
  g_autofree char *name =
      g_strconcat (has_file ? PROJECT_BUILD_FOLDER "/" : "", stem, ".", suffix, NULL);

  return file_join (project_get_folder (project), name);
}

static void
append_make_name (GString *out, const char *path)
{
  for (; *path; path++)
    {
      if (strchr (" \t#:$", *path))
        g_string_append_c (out, *path == '$' ? '$' : '\\');
      g_string_append_c (out, *path == '\n' ? '?' : *path);
    }
}

/* Each input also gets a rule of its own, so that make survives its removal. */
static GBytes *
make_depfile (const Build *build)
{
  g_autofree char *target = build_get_output_path (build, OPTION_OUTPUT);
  g_autoptr (GPtrArray) inputs = build_list_inputs (build, TRUE);
  GString *out = g_string_new (NULL);

  append_make_name (out, target);
  g_string_append_c (out, ':');
  for (guint i = 0; i < inputs->len; i++)
    append_make_name (g_string_append (out, " \\\n  "), inputs->pdata[i]);
  g_string_append_c (out, '\n');
  for (guint i = 1; i < inputs->len; i++)
    {
      append_make_name (out, inputs->pdata[i]);
      g_string_append (out, ":\n");
    }
  return g_string_free_to_bytes (out);
}

static GBytes *
make_listing (const Build *build)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < build->assemblies->len; i++)
    asm_listing_append (out, build->assemblies->pdata[i], build->program, build->diagnostics);
  return g_string_free_to_bytes (out);
}

/* Programs that name an entry point for their debugger begin with a jump to it. */
static void
check_entry_is_kept (Build *build, const Program *program, ImageFormat format)
{
  guint16 start = program_get_extent (program).start;
  const guint8 *operand = program->bytes + start + 1;

  if (format == IMAGE_FORMAT_COM && program->entry != start
      && isa_join_word (isa_get (program->cpu), operand[0], operand[1]) != program->entry)
    diagnostics_add (build->diagnostics, SEVERITY_WARNING, (SourcePos){ 0 },
                     _ ("a .com file is entered at $%04X, so begin it with a jump to the entry "
                        "point, $%04X"),
                     start, program->entry);
}

static GBytes *
make_result (Build *build, const Program *program)
{
  ObjFormat format = get_object_format (build);
  g_autoptr (GError) error = NULL;

  if (format)
    {
      g_autoptr (ObjModule) module =
          program ? link_program_to_module (program)
                  : obj_module_ref (((Assembly *) build->assemblies->pdata[0])->module);

      return obj_file_write (module, format, !(build->flags & BUILD_CLASSIC));
    }

  GBytes *image = image_write (program, build_get_image_format (build), &error);

  if (!image)
    build_fail (build, "%s", error->message);
  else if (program->segments.len > 0)
    check_entry_is_kept (build, program, build_get_image_format (build));
  return image;
}

static GBytes *
make_contents (Build *build, Option option)
{
  switch (option)
    {
    case OPTION_LISTING:
      return make_listing (build);
    case OPTION_MAP:
      return build->program ? map_file_write (build->program) : NULL;
    case OPTION_SYM:
      return build->program
                 ? sym_file_write (build->program)
                 : sym_file_write_module (((Assembly *) build->assemblies->pdata[0])->module);
    case OPTION_DEPFILE:
      return make_depfile (build);
    default:
      return make_result (build, build->program);
    }
}

/* It goes beside the image, unless that is sent to a device or a pipe. A .com file has no address
 * of its own, so beside one the runtime is Intel HEX. */
static void
add_pic_runtime (GArray *outputs, const Build *build)
{
  ImageFormat format = build_get_image_format (build);
  g_autofree char *image = build_get_output_path (build, OPTION_OUTPUT);

  if (g_file_test (image, G_FILE_TEST_EXISTS) && !g_file_test (image, G_FILE_TEST_IS_REGULAR))
    return;

  GBytes *contents = format ? image_write (build->pic_runtime, format, NULL) : NULL;
  const char *suffix = contents ? file_suffix (image) : "hex";
  g_autofree char *ending = g_strconcat ("-runtime", *suffix ? "." : "", suffix, NULL);
  Output output = { OPTION_OUTPUT, file_with_suffix (image, ending),
                    contents ? contents
                             : image_write (build->pic_runtime, IMAGE_FORMAT_IHEX, NULL) };

  g_array_append_val (outputs, output);
}

static void
output_clear (gpointer data)
{
  Output *output = data;

  g_free (output->path);
  g_clear_pointer (&output->contents, g_bytes_unref);
}

static gboolean
write_outputs (const Build *build, const GArray *outputs, GError **error)
{
  for (guint i = 0; i < outputs->len; i++)
    if (!build_check_output (build, outputs, i, error))
      return FALSE;

  g_autoptr (FileBatch) batch = file_batch_new ();

  for (guint i = 0; i < outputs->len; i++)
    {
      const Output *output = &g_array_index (outputs, Output, i);
      g_autofree char *folder = g_path_get_dirname (output->path);

      if ((project_has_file (build->project) && !file_make_folder (folder, error))
          || !file_batch_add (batch, output->path, g_bytes_get_data (output->contents, NULL),
                              g_bytes_get_size (output->contents), error))
        return FALSE;
    }
  return file_batch_commit (batch, error);
}

static void
add_output (GArray *outputs, Build *build, Option option)
{
  g_autofree char *path = build_get_output_path (build, option);
  Output output = { option, NULL, path ? make_contents (build, option) : NULL };

  if (output.contents)
    {
      output.path = g_steal_pointer (&path);
      g_array_append_val (outputs, output);
    }
}

gboolean
build_write_outputs (Build *build)
{
  static const Option results[] = { OPTION_OUTPUT, OPTION_SYM, OPTION_MAP, OPTION_DEPFILE };
  g_autoptr (GArray) outputs = g_array_new (FALSE, FALSE, sizeof (Output));
  g_autoptr (GError) error = NULL;

  g_array_set_clear_func (outputs, output_clear);
  for (guint i = 0; i < G_N_ELEMENTS (results) && build_succeeded (build); i++)
    add_output (outputs, build, results[i]);
  if (build->pic_runtime && build_succeeded (build))
    add_pic_runtime (outputs, build);
  if (build->flags & (BUILD_FOR_EDITOR | BUILD_WITH_LISTING) && build->assemblies->len > 0
      && g_file_test (project_get (build->project, OPTION_SOURCES), G_FILE_TEST_EXISTS))
    add_output (outputs, build, OPTION_LISTING);

  if (!write_outputs (build, outputs, &error))
    build_fail (build, "%s", error->message);
  return build_succeeded (build);
}
