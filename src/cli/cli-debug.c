/* psect debug: feeds lines to the debugger's command interpreter. */
#include "cli-debug.h"

#include "debug/command.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

typedef struct
{
  const Cli *cli;
  const Build *build;
  Debugger *debugger;
  GString *output;
  GHashTable *warned;
  gboolean is_mid_line; /* the program's output has left the cursor so */
} Session;

static volatile sig_atomic_t is_interrupted;
static volatile sig_atomic_t catches_interrupt;

Machine *
cli_new_machine (const Cli *cli, const Build *build)
{
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  Machine *machine = build_new_machine (build, diagnostics);

  cli_print_diagnostics (cli, diagnostics, build->sources);
  return machine;
}

Debugger *
cli_new_debugger (const Cli *cli, const Build *build, const DebugOptions *options)
{
  Machine *machine = cli_new_machine (cli, build);

  return machine ? debugger_new (machine, build->load.runtime, options) : NULL;
}

void
cli_print_finding (const Cli *cli, const Build *build, const Finding *finding)
{
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();

  cli_print_diagnostic (cli, finding_report (finding, diagnostics), build->sources);
}

void
cli_print_new_findings (const Cli *cli, const Build *build, const Debugger *debugger,
                        GHashTable *warned)
{
  const Finding *finding;

  for (guint i = 0; (finding = debugger_get_finding (debugger, i)); i++)
    if (g_hash_table_add (warned, finding_get_key (finding)))
      cli_print_finding (cli, build, finding);
}

/* Output that is not UTF-8 is taken to be Latin-1, which loses no byte. */
static json_t *
output_to_json (const GString *output)
{
  json_t *text = json_stringn (output->str, output->len);
  g_autofree char *converted = NULL;
  gsize length;

  if (text)
    return text;
  converted =
      g_convert (output->str, (gssize) output->len, "UTF-8", "ISO-8859-1", NULL, &length, NULL);
  return json_stringn (converted, length);
}

void
cli_print_output (const Cli *cli, GString *output)
{
  if (output->len == 0)
    return;
  if (cli->json)
    cli_print_json (json_pack ("{so}", "output", output_to_json (output)));
  else
    fwrite (output->str, 1, output->len, stdout);
  fflush (stdout);
  g_string_truncate (output, 0);
}

static gboolean
on_slice (gpointer data)
{
  Session *session = data;

  debugger_take_output (session->debugger, session->output);
  if (session->output->len && !session->cli->json)
    session->is_mid_line = session->output->str[session->output->len - 1] != '\n';
  cli_print_output (session->cli, session->output);
  cli_print_new_findings (session->cli, session->build, session->debugger, session->warned);

  /* Earlier replies should not wait for a run that may never end. */
  fflush (stdout);
  return !is_interrupted;
}

/* Ctrl+C pauses a command. Between the commands of a script, it ends the session as usual. */
static void
on_interrupt (int number)
{
  if (!catches_interrupt)
    {
      signal (number, SIG_DFL);
      raise (number);
    }
  is_interrupted = TRUE;
}

static void
print_reply (Session *session, GString *reply)
{
  if (reply->len && session->is_mid_line)
    putchar ('\n');
  session->is_mid_line &= reply->len == 0;
  fwrite (reply->str, 1, reply->len, stdout);
  g_string_truncate (reply, 0);
}

int
cli_debug (const Cli *cli, CliLineReader read_line, gboolean is_interactive)
{
  g_autoptr (Build) build = cli_build (cli, BUILD_TO_RUN);
  DebugOptions options = build ? build_get_debug_options (build) : (DebugOptions){ 0 };
  g_autoptr (Debugger) debugger = NULL;
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GString) reply = g_string_new (NULL);
  g_autoptr (GHashTable) warned = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Session session = { cli, build, NULL, output, warned };
  CommandContext context = { NULL, NULL, cli->json, on_slice, &session };
  gboolean goes_on = TRUE;
  char *line;

  options.defers_calls = TRUE;
  debugger = build ? cli_new_debugger (cli, build, &options) : NULL;
  if (!debugger)
    return CLI_EXIT_BAD_INPUT;
  context.debugger = session.debugger = debugger;
  context.sources = build->sources;

  catches_interrupt = is_interactive;
  sigaction (SIGINT, &(struct sigaction){ .sa_handler = on_interrupt, .sa_flags = SA_RESTART },
             NULL);
  if (is_interactive)
    command_describe_stop (&context, reply);
  print_reply (&session, reply);

  while (goes_on && !ferror (stdout) && (line = read_line ()))
    {
      is_interrupted = FALSE;
      catches_interrupt = TRUE;
      goes_on = command_run (&context, line, reply);
      catches_interrupt = is_interactive;
      print_reply (&session, reply);
      free (line);
    }
  return CLI_EXIT_OK;
}

static char *
read_plain_line (void)
{
  char *line = NULL;
  size_t size = 0;

  /* Whoever is at the other end may be waiting for the reply. */
  if (poll (&(struct pollfd){ STDIN_FILENO, POLLIN }, 1, 0) <= 0)
    fflush (stdout);
  if (getline (&line, &size, stdin) < 0)
    g_clear_pointer (&line, free);
  return line;
}

int
cli_command_debug (const Cli *cli)
{
  if (!cli->json && isatty (STDIN_FILENO) && isatty (STDOUT_FILENO))
    return cli_debug_on_terminal (cli);
  return cli_debug (cli, read_plain_line, FALSE);
}
