/* Code that comes with Psect as source, and is assembled when a program needs it. */
#include "base/install.h"
#include "build-private.h"
#include "isa/pic.h"
#include "link/link.h"

ObjModule *
build_assemble_library (Build *build, const char *path, const AsmOptions *options)
{
  g_autoptr (Assembly) assembly = asm_assemble (build->sources, path, options);

  diagnostics_take (build->diagnostics, assembly->diagnostics);
  return obj_module_ref (assembly->module);
}

static gboolean
has_converted_object (const Program *program)
{
  vector_foreach (module, &program->modules)
    if (module->object && obj_module_is_from_object (module->object))
      vector_foreach (line, &module->object->lines)
        if (line->kind == OBJ_LINE_RELOCATED)
          return TRUE;
  return FALSE;
}

/* Code converted by hand shows its need by including the macro. */
static gboolean
needs_pic_runtime (const Build *build)
{
  if (project_get_switch (build->project, OPTION_PIC, FALSE)
      || project_get (build->project, OPTION_PIC_RUNTIME) || has_converted_object (build->program))
    return TRUE;

  g_autofree char *macro = install_share_path ("psect/include/pic.inc");

  return g_ptr_array_find ((GPtrArray *) source_set_get_paths (build->sources),
                           g_intern_string (macro), NULL);
}

void
build_add_pic_runtime (Build *build)
{
  const IsaPic *pic = build->cpu ? isa_get (build->cpu)->pic : NULL;

  if (!pic || !needs_pic_runtime (build))
    return;

  g_autofree char *name = g_build_filename ("psect", pic->runtime_source, NULL);
  g_autofree char *path = install_share_path (name);
  g_autofree char *origin = g_strdup_printf (
      "PIC_RUNTIME=%u",
      (guint) project_get_number (build->project, OPTION_PIC_RUNTIME, PIC_DEFAULT_RUNTIME));
  const char *defines[] = { origin, NULL };
  g_autoptr (ObjModule) module =
      build_assemble_library (build, path, &(AsmOptions){ .cpu = build->cpu, .defines = defines });

  build->pic_runtime = link_modules (&module, 1, &(LinkOptions){ 0 }, build->diagnostics);
  if (!build->load.has_address)
    loader_check_runtime (build->program, build->pic_runtime, build->diagnostics);
}
