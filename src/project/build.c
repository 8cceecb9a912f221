#include <glib/gi18n.h>

#include "base/file.h"
#include "build-private.h"
#include "isa/isa.h"
#include "link/link.h"

typedef struct
{
  Build *build;
  const AsmOptions *options;
} LibrarySearch;

static Build *
build_alloc (const Project *project, SourceSet *sources, BuildFlags flags)
{
  Build *build = g_atomic_rc_box_new0 (Build);

  build->project = project_copy (project);
  build->flags = flags;
  build->sources = sources ? source_set_ref (sources) : source_set_new ();
  build->diagnostics = diagnostics_new ();
  build->assemblies = g_ptr_array_new_with_free_func ((GDestroyNotify) assembly_free);
  return build;
}

Build *
build_ref (Build *build)
{
  return g_atomic_rc_box_acquire (build);
}

static void
build_clear (gpointer data)
{
  Build *build = data;

  g_clear_pointer (&build->program, program_unref);
  g_clear_pointer (&build->rom, program_unref);
  g_clear_pointer (&build->pic_runtime, program_unref);
  g_clear_pointer (&build->machine, machine_description_unref);
  g_ptr_array_unref (build->assemblies);
  diagnostics_free (build->diagnostics);
  source_set_unref (build->sources);
  project_free (build->project);
}

void
build_unref (Build *build)
{
  g_atomic_rc_box_release_full (build, build_clear);
}

gboolean
build_succeeded (const Build *build)
{
  return diagnostics_count_errors (build->diagnostics) == 0;
}

guint16
build_get_origin (const Build *build)
{
  guint16 usual = LINK_DEFAULT_ORIGIN;

  if (build->load.kind == LOADER_BASE)
    usual = 0;
  else if (build->machine && build->machine->has_origin)
    usual = build->machine->origin;
  return project_get_number (build->project, OPTION_AT, usual);
}

/* A machine that takes either CPU is opened again once the inputs have shown which. */
static gboolean
open_machine (Build *build)
{
  const char *name = project_get (build->project, OPTION_MACHINE);
  const char *folder = project_is_argument (build->project, OPTION_MACHINE)
                           ? NULL
                           : project_get_folder (build->project);

  if (build->machine && (build->machine->cpu || !build->cpu))
    return TRUE;
  g_clear_pointer (&build->machine, machine_description_unref);
  build->machine = machine_description_open (name ? name : MACHINE_DEFAULT, folder, build->cpu,
                                             build->diagnostics);
  return build->machine != NULL;
}

/* Takes the CPU from the options, the machine or the format. */
static gboolean
read_target (Build *build)
{
  const Project *project = build->project;
  const char *cpu = project_get (project, OPTION_CPU);
  const char *loader = project_get (project, OPTION_LOADER);

  if (loader)
    loader_from_name (loader, &build->load.kind);
  build->load.has_address = project_get (project, OPTION_LOAD_AT) != NULL;
  build->load.address = project_get_number (project, OPTION_LOAD_AT, 0);
  build->load.length = project_get_number (project, OPTION_LENGTH, 0);

  build->cpu = cpu ? isa_from_name (cpu)->kind : CPU_UNSTATED;
  if (project_get (project, OPTION_MACHINE))
    {
      if (!open_machine (build))
        return FALSE;
      if (build->cpu && build->machine->cpu != build->cpu)
        return !build_fail (build, _ ("the machine “%s” has a %s, not a %s"), build->machine->name,
                            isa_get (build->machine->cpu)->name, cpu);
      build->cpu = build->machine->cpu;
    }

  ImageFormat format = build_get_image_format (build);

  if (!build->cpu && format)
    build->cpu = image_format_get_info (format)->cpu;
  return TRUE;
}

static ObjModule *
find_in_runtime_library (const char *name, CpuKind cpu, gpointer data)
{
  const LibrarySearch *search = data;

  if (!open_machine (search->build))
    return NULL;

  g_autofree char *path = machine_description_find_runtime (search->build->machine, cpu, name);
  AsmOptions options = { .cpu = cpu,
                         .include_folders = search->options->include_folders,
                         .pic = search->options->pic,
                         .pic_runtime = search->options->pic_runtime };

  return path ? build_assemble_library (search->build, path, &options) : NULL;
}

static gboolean
psect_has_bytes (const GPtrArray *modules, Psect psect)
{
  for (guint i = 0; i < modules->len; i++)
    vector_foreach (chunk, &((ObjModule *) modules->pdata[i])->chunks)
      if (chunk->psect == psect)
        return TRUE;
  return FALSE;
}

static void
place_psects (const Build *build, const GPtrArray *modules, guint16 shift, LinkOptions *options)
{
  options->is_placed[PSECT_TEXT] = TRUE;
  options->places[PSECT_TEXT] = build_get_origin (build) + shift;
  for (const char *const *item = project_get_list (build->project, OPTION_PLACE); *item; item++)
    {
      Psect psect = PSECT_TEXT;
      guint16 address = 0;

      /* Like an `org` that only names variables, a placed psect with no bytes stays put. */
      option_parse_place (*item, &psect, &address, NULL);
      options->is_placed[psect] = TRUE;
      options->places[psect] = address + (shift && psect_has_bytes (modules, psect) ? shift : 0);
    }
}

static gboolean
needs_only_bytes (const Build *build)
{
  static const Option needy[] = { OPTION_MAP, OPTION_SYM, OPTION_COMPARE };

  for (guint i = 0; i < G_N_ELEMENTS (needy); i++)
    if (project_get (build->project, needy[i]))
      return FALSE;
  return build->flags == BUILD_ONLY_TO_WRITE && build_get_image_format (build);
}

static void
link_build (Build *build, const GPtrArray *modules, const AsmOptions *asm_options)
{
  const Project *project = build->project;
  gboolean is_classic = (build->flags & BUILD_CLASSIC) != 0;
  g_autofree char *home =
      g_path_get_dirname (is_classic ? "." : project_get (project, OPTION_SOURCES));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, home);
  g_strv_builder_addv (builder, (const char **) project_get_list (project, OPTION_LIBRARY_DIR));

  g_auto (GStrv) folders = g_strv_builder_end (builder);
  LibrarySearch search = { build, asm_options };
  LinkOptions options = { .folders = (const char *const *) folders,
                          .find_module = is_classic ? NULL : find_in_runtime_library,
                          .find_module_data = &search,
                          .sources = build->sources,
                          .cancel = asm_options->cancel };

  options.omit_lines = options.omit_symbols = needs_only_bytes (build);
  place_psects (build, modules, asm_options->origin_shift, &options);

  /* A program that is loaded elsewhere is checked there, by its loader. */
  if (project_get (project, OPTION_MACHINE) && !build->load.has_address
      && !asm_options->origin_shift)
    {
      options.memory = build->machine->memory.items;
      options.memory_count = build->machine->memory.len;
      options.machine_name = build->machine->name;
    }

  /* After errors in the source the link is only for show: its own errors would be echoes. */
  g_autoptr (Diagnostics) echoes = diagnostics_new ();

  build->program = link_modules ((ObjModule *const *) modules->pdata, modules->len, &options,
                                 build_succeeded (build) ? build->diagnostics : echoes);
}

static void
assemble_and_link (Build *build, const Variation *variation, const Cancel *cancel)
{
  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func (g_free);
  AsmOptions options;

  build_fill_asm_options (build, variation, cancel, &options, owned);

  g_autoptr (GPtrArray) modules = build_read_modules (build, &options);

  if (build->flags & BUILD_WITHOUT_LINKING)
    return;

  /* The default machine has no say in what is written, but through its runtime library. */
  gboolean needs_machine = build->machine || !(build->flags & BUILD_ONLY_TO_WRITE);

  if ((!needs_machine || open_machine (build)) && modules)
    link_build (build, modules, &options);
}

Build *
build_new_variation (const Build *build, const Variation *variation, const Cancel *cancel)
{
  Build *other = build_alloc (build->project, build->sources,
                              build->flags & (BUILD_WITH_TESTS | BUILD_CHECK_PIC));

  other->cpu = build->cpu;
  other->load = build->load;
  other->machine = build->machine ? machine_description_ref (build->machine) : NULL;
  assemble_and_link (other, variation, cancel);
  return other;
}

static void
check_program (Build *build, const Cancel *cancel)
{
  gboolean is_copied = build->flags & BUILD_TO_RUN && build->load.kind == LOADER_COPY;

  if (project_get (build->project, OPTION_COMPARE) && !(build->flags & BUILD_WITH_TESTS))
    build_compare (build, cancel);
  if (is_copied || build->flags & BUILD_CHECK_PIC)
    build_check_pic (build, cancel);
}

static void
prepare_to_run (Build *build)
{
  const char *rom = project_get (build->project, OPTION_ROM);

  if (!build->cpu)
    build->cpu = CPU_DEFAULT;
  if (!open_machine (build))
    return;
  if (rom)
    build->rom = machine_read_rom (build->machine, rom, build->diagnostics);
  build->load.runtime = build->pic_runtime;
  if (build->program)
    loader_check (build->machine, build->program, &build->load, build->diagnostics);
}

Build *
build_new (const Project *project, SourceSet *sources, BuildFlags flags, const Cancel *cancel)
{
  Build *build = build_alloc (project, sources, flags);
  const char *const *inputs = project_get_list (project, OPTION_SOURCES);

  if (!read_target (build))
    return build;

  if (!inputs[0])
    {
      if (!(flags & BUILD_TO_RUN)
          || (project_has_file (project) && !project_get (project, OPTION_ROM)))
        build_fail (build, _ ("the project names no sources"));
    }
  else if (flags & BUILD_FROM_IMAGE
           || (flags & BUILD_TO_RUN && !inputs[1] && build_is_image (build, inputs[0])))
    build_read_image (build, inputs[0]);
  else
    {
      assemble_and_link (build, &(Variation){ 0 }, cancel);
      if (build->program && build_succeeded (build) && !cancel_is_requested (cancel))
        check_program (build, cancel);
    }

  if (cancel_is_requested (cancel))
    build_fail (build, _ ("the build was cancelled"));
  if (build->program && build_succeeded (build))
    build_add_pic_runtime (build);
  if (flags & BUILD_TO_RUN && build_succeeded (build))
    prepare_to_run (build);
  return build;
}
