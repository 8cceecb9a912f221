/* The commands that read a finished file: inspect and disasm. */
#include <glib/gi18n.h>
#include <stdio.h>

#include "base/file.h"
#include "cli.h"
#include "image/disassembly.h"
#include "image/inspection.h"
#include "link/link.h"
#include "obj/object-file.h"

int
cli_command_inspect (const Cli *cli)
{
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  g_autoptr (SourceSet) sources = source_set_new ();
  g_autoptr (Inspection) inspection = inspection_open (
      cli->operands[0], project_get (cli->project, OPTION_FORMAT),
      project_get_number (cli->project, OPTION_AT, LINK_DEFAULT_ORIGIN), diagnostics);

  cli_print_diagnostics (cli, diagnostics, sources);
  if (!inspection)
    return CLI_EXIT_BAD_INPUT;
  if (cli->json)
    cli_print_json (inspection_to_json (inspection));
  else
    {
      g_autofree char *text = inspection_to_text (inspection);

      fputs (text, stdout);
    }
  return CLI_EXIT_OK;
}

int
cli_command_disasm (const Cli *cli)
{
  const char *output = project_get (cli->project, OPTION_OUTPUT);
  gboolean is_object =
      obj_file_is_object_name (cli->operands[0]) && !project_get (cli->project, OPTION_FORMAT);
  g_autoptr (Build) build = cli_build (cli, is_object ? BUILD_DEFAULT : BUILD_FROM_IMAGE);
  g_autoptr (GError) error = NULL;

  if (!build)
    return CLI_EXIT_BAD_INPUT;

  g_autoptr (GString) source = disassembly_format (build->program);

  if (!project_is_argument (cli->project, OPTION_OUTPUT))
    fputs (source->str, stdout);
  else if (file_is_same (output, cli->operands[0]))
    return cli_fail (cli, CLI_EXIT_BAD_INPUT, _ ("“%s” is an input, so it cannot be an output too"),
                     output);
  else if (!file_replace (output, source->str, source->len, &error))
    return cli_fail (cli, CLI_EXIT_BAD_INPUT, "%s", error->message);
  return CLI_EXIT_OK;
}
