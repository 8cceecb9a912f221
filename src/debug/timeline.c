/* Keeps the events, output and findings of a run. */
#include "debugger-private.h"
#include "place.h"

static const char *const check_names[CHECK_COUNT] = {
  [CHECK_UNINITIALISED_READ] = "uninitialised-read", [CHECK_STACK_OVERRUN] = "stack-overrun",
  [CHECK_UNBALANCED_RETURN] = "unbalanced-return",   [CHECK_EXECUTES_DATA] = "executes-data",
  [CHECK_WRITES_CONSTANT] = "writes-constant",       [CHECK_DIRECT_PAGE] = "direct-page",
};

/* Keeps at most half, spread evenly over time. */
static void
thin_events (EventList *list)
{
  Moment *moments = list->moments.items;
  guint kept = 1;

  list->least_gap = (moments[list->moments.len - 1] - moments[0]) / (TIMELINE_EVENT_LIMIT / 2) + 1;
  for (guint i = 1; i < list->moments.len; i++)
    if (moments[i] - moments[kept - 1] >= list->least_gap)
      moments[kept++] = moments[i];
  list->moments.len = kept;
}

void
timeline_add_event (Debugger *debugger, EventKind kind, Moment moment)
{
  EventList *list = &debugger->events[kind];
  guint index = list->moments.len;

  while (index > 0 && list->moments.items[index - 1] > moment)
    index--;
  if (index > 0 && moment - list->moments.items[index - 1] < MAX (list->least_gap, 1))
    return;
  (void) vector_push (&list->moments);
  memmove (list->moments.items + index + 1, list->moments.items + index,
           (list->moments.len - 1 - index) * sizeof (Moment));
  list->moments.items[index] = moment;
  if (list->moments.len > TIMELINE_EVENT_LIMIT)
    thin_events (list);
}

const Moment *
debugger_get_events (const Debugger *debugger, EventKind kind, guint *out_count)
{
  *out_count = debugger->events[kind].moments.len;
  return debugger->events[kind].moments.items;
}

static guint64
count_kept_output (const Debugger *debugger)
{
  return debugger->output_start + debugger->output->len;
}

void
timeline_add_output (guint8 byte, guint64 cycle, gpointer data)
{
  Debugger *debugger = data;

  if (debugger->trail.output_count++ < count_kept_output (debugger))
    return;
  g_string_append_c (debugger->output, (char) byte);
  timeline_add_event (debugger, EVENT_OUTPUT, cycle);
}

void
timeline_trim_output (Debugger *debugger)
{
  gssize excess = (gssize) debugger->output->len - TIMELINE_OUTPUT_LIMIT / 2;

  if (debugger->output->len <= TIMELINE_OUTPUT_LIMIT)
    return;
  g_string_erase (debugger->output, 0, excess);
  debugger->output_start += excess;
}

static void
append_output (const Debugger *debugger, guint64 from, guint64 to, GString *out)
{
  from = MAX (from, debugger->output_start);
  if (from < to)
    g_string_append_len (out, debugger->output->str + (from - debugger->output_start),
                         (gssize) (to - from));
}

guint64
debugger_count_output (const Debugger *debugger)
{
  return debugger->trail.output_count;
}

void
debugger_read_output (const Debugger *debugger, guint64 from, GString *out)
{
  append_output (debugger, from, debugger->trail.output_count, out);
}

void
debugger_take_output (Debugger *debugger, GString *out)
{
  append_output (debugger, debugger->output_taken, count_kept_output (debugger), out);
  debugger->output_taken = count_kept_output (debugger);
}

char *
finding_get_key (const Finding *finding)
{
  SourcePos pos = finding->pos;

  return g_strdup_printf ("%d %u %s", finding->check, pos.path ? pos.line : finding->pc,
                          pos.path ? pos.path : "");
}

void
timeline_add_finding (Debugger *debugger, Check check, Moment moment, guint16 address,
                      const char *format, ...)
{
  guint16 blamed = stack_blame (debugger, address);
  Finding finding = { check, moment, blamed, debugger_find_place (debugger, blamed).pos };
  g_autofree char *text = NULL;
  va_list args;

  /* That one came first. */
  checks_settle (debugger, TRUE);
  if (!timeline_wants_finding (debugger, check, blamed)
      || debugger->findings.len >= DIAGNOSTICS_LIMIT)
    return;
  debugger->reported_at[blamed] |= 1 << check;
  if (!g_hash_table_add (debugger->reported, finding_get_key (&finding)))
    return;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  if (finding.pos.path)
    finding.message = g_strdup_printf ("%s [%s]", text, check_names[check]);
  else
    finding.message = g_strdup_printf ("$%04X: %s [%s]", blamed, text, check_names[check]);
  *vector_push (&debugger->findings) = finding;
  timeline_add_event (debugger, EVENT_FINDING, moment);
}

const Finding *
debugger_get_finding (const Debugger *debugger, guint index)
{
  return index < debugger->findings.len ? &debugger->findings.items[index] : NULL;
}

Diagnostic *
finding_report (const Finding *finding, Diagnostics *diagnostics)
{
  return diagnostics_add (diagnostics, SEVERITY_WARNING, finding->pos, "%s", finding->message);
}

static void
drop_findings (Debugger *debugger, Moment from)
{
  guint count = debugger->findings.len;

  while (debugger->findings.len
         && debugger->findings.items[debugger->findings.len - 1].moment >= from)
    g_free (debugger->findings.items[--debugger->findings.len].message);
  if (count == 0)
    return;

  memset (debugger->reported_at, 0, sizeof debugger->reported_at);
  g_hash_table_remove_all (debugger->reported);
  vector_foreach (finding, &debugger->findings)
    g_hash_table_add (debugger->reported, finding_get_key (finding));
}

void
timeline_truncate (Debugger *debugger)
{
  Moment now = debugger_get_now (debugger);
  guint64 count = debugger->trail.output_count;

  for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
    {
      EventList *list = &debugger->events[kind];

      /* These two are dated by the start of an instruction, the others by its end. */
      Moment from = now + (kind != EVENT_OUTPUT && kind != EVENT_FINDING);

      while (list->moments.len && list->moments.items[list->moments.len - 1] >= from)
        list->moments.len--;
      list->least_gap = 0;
    }
  drop_findings (debugger, now);
  if (debugger->probe.moment >= now)
    debugger->probe.moment = MOMENT_NEVER;

  debugger->output_start = MIN (debugger->output_start, count);
  g_string_truncate (debugger->output, count - debugger->output_start);
  debugger->output_taken = MIN (debugger->output_taken, count);
}

void
timeline_clear (Debugger *debugger)
{
  drop_findings (debugger, 0);
  vector_clear (&debugger->findings);
  for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
    vector_clear (&debugger->events[kind].moments);
}
