/* The project's run under the debugger. */
#include "psect-session.h"

#include <glib/gi18n.h>

#include "debug/place.h"
#include "debug/unit-test.h"
#include "machine/machine.h"
#include "pacer.h"
#include "psect-breakpoints.h"
#include "run-lines.h"
#include "run-plan.h"

#define REFRESH_INTERVAL (150 * G_TIME_SPAN_MILLISECOND)

/* Counts that lag are made good unasked if that means replaying no more than this. */
#define PROFILE_CATCH_UP_CYCLES DEBUGGER_SLICE

struct _PsectSession
{
  GObject parent_instance;

  PsectWorkspace *workspace; /* NULL once the project has closed */
  PsectSessionState state;
  RunPlan plan;
  guint builds_pending;
  Build *build;
  Debugger *debugger;
  Profile *profile;

  DebugOperation operation;
  gboolean is_search; /* the operation as a whole */
  gboolean is_waiting;
  gboolean full_speed;
  Pacer pacer;
  guint slice_source;
  gint64 refresh_time;
};

G_DEFINE_FINAL_TYPE (PsectSession, psect_session, G_TYPE_OBJECT)

enum
{
  STATE_CHANGED,
  RESET,
  CHANGED,
  ADVANCED,
  STOPPED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
set_state (PsectSession *self, PsectSessionState state)
{
  if (self->state == state)
    return;
  self->state = state;
  g_signal_emit (self, signals[STATE_CHANGED], 0);
}

static void
emit_changed (PsectSession *self)
{
  g_clear_pointer (&self->profile, profile_free);
  g_signal_emit (self, signals[CHANGED], 0);
  self->refresh_time = g_get_monotonic_time ();
}

static void
catch_up_profile (Debugger *debugger)
{
  if (debugger_has_profile (debugger) || debugger_get_now (debugger) > PROFILE_CATCH_UP_CYCLES)
    return;
  debugger_begin (debugger, DEBUG_PROFILE, DEBUG_FORWARDS, 0);
  while (debugger_work (debugger, DEBUGGER_SLICE) == DEBUG_BUSY)
    continue;
}

static void
finish (PsectSession *self)
{
  g_clear_handle_id (&self->slice_source, g_source_remove);
  self->is_waiting = FALSE;
  catch_up_profile (self->debugger);
  set_state (self, PSECT_SESSION_STOPPED);
  emit_changed (self);
  g_signal_emit (self, signals[STOPPED], 0);
}

static gboolean
is_searching (PsectSession *self)
{
  return self->is_search || debugger_is_searching (self->debugger);
}

/* A program that only polls for a key gains nothing from full speed. */
static gboolean
is_paced (PsectSession *self)
{
  return !is_searching (self) && (!self->full_speed || self->is_waiting);
}

static DebugProgress
work (PsectSession *self)
{
  DebugProgress progress = DEBUG_BUSY;

  if (!is_paced (self))
    {
      progress = pacer_hurry (self->debugger);
      pacer_start (&self->pacer);
    }
  if (progress == DEBUG_BUSY && is_paced (self))
    progress = pacer_keep_time (&self->pacer, self->debugger);
  return progress;
}

static gboolean
run_slice (gpointer data)
{
  PsectSession *self = data;
  DebugProgress progress = work (self);
  gboolean was_waiting = self->is_waiting;

  self->slice_source = 0;
  if (progress == DEBUG_STOPPED)
    {
      finish (self);
      return G_SOURCE_REMOVE;
    }

  self->is_waiting =
      !is_searching (self)
      && (progress == DEBUG_WAITING || machine_is_idle (debugger_get_machine (self->debugger)));
  if (progress == DEBUG_BUSY)
    self->slice_source = g_timeout_add_full (
        G_PRIORITY_DEFAULT_IDLE, is_paced (self) ? PACER_INTERVAL_MS : 0, run_slice, self, NULL);
  set_state (self, is_searching (self) ? PSECT_SESSION_SEARCHING : PSECT_SESSION_RUNNING);
  if (self->state == PSECT_SESSION_SEARCHING)
    return G_SOURCE_REMOVE;

  g_signal_emit (self, signals[ADVANCED], 0);
  if (progress == DEBUG_WAITING || (self->is_waiting && !was_waiting)
      || g_get_monotonic_time () - self->refresh_time >= REFRESH_INTERVAL)
    emit_changed (self);
  return G_SOURCE_REMOVE;
}

static void
resume (PsectSession *self)
{
  g_clear_handle_id (&self->slice_source, g_source_remove);
  pacer_start (&self->pacer);
  run_slice (self);
}

static void
begin (PsectSession *self, DebugOperation operation, DebugDirection direction, guint64 argument)
{
  /* Anything but a seek would start from whatever moment the search is passing through. A count
   * can be broken off, as it goes back to where it began. */
  if (self->state == PSECT_SESSION_SEARCHING && operation != DEBUG_SEEK
      && self->operation != DEBUG_PROFILE)
    return;
  self->operation = operation;
  self->is_search = direction == DEBUG_BACKWARDS || operation >= DEBUG_SEEK;
  debugger_begin (self->debugger, operation, direction, argument);
  resume (self);
}

/* Takes DEBUGGER, which may be NULL. The old one outlives the signals, for those who let go. */
static void
replace_run (PsectSession *self, Build *build, Debugger *debugger, PsectSessionState state)
{
  Build *old_build = self->build;
  Debugger *old_debugger = self->debugger;

  g_clear_handle_id (&self->slice_source, g_source_remove);
  g_clear_pointer (&self->profile, profile_free);
  self->build = debugger ? build_ref (build) : NULL;
  self->debugger = debugger;
  self->operation = DEBUG_CONTINUE;
  self->is_waiting = FALSE;
  psect_breakpoints_attach (psect_breakpoints_get (self->workspace), debugger);
  set_state (self, state);
  g_signal_emit (self, signals[RESET], 0);
  emit_changed (self);
  g_clear_pointer (&old_debugger, debugger_free);
  g_clear_pointer (&old_build, build_unref);
}

static void
on_built (GObject *workspace, GAsyncResult *result, gpointer data)
{
  g_autoptr (PsectSession) self = data;
  g_autoptr (Build) build = psect_workspace_build_finish (PSECT_WORKSPACE (workspace), result);

  if (--self->builds_pending > 0 || self->state != PSECT_SESSION_BUILDING)
    return;

  Debugger *debugger = build ? run_plan_load (&self->plan, self->workspace, build) : NULL;

  replace_run (self, build, debugger, debugger ? PSECT_SESSION_STOPPED : PSECT_SESSION_IDLE);
  if (!debugger)
    return;
  if (run_plan_stops_at_entry (&self->plan, debugger))
    finish (self);
  else if (self->plan.target.path && !self->plan.test)
    psect_session_run_to (self, self->plan.target);
  else
    begin (self, DEBUG_CONTINUE, DEBUG_FORWARDS, 0);
}

/* Takes the plan's test. */
static void
start (PsectSession *self, RunPlan plan)
{
  g_free (self->plan.test);
  self->plan = plan;
  self->builds_pending++;
  replace_run (self, NULL, NULL, PSECT_SESSION_BUILDING);
  run_lines_reset (self->workspace);
  psect_workspace_build_async (self->workspace, BUILD_TO_RUN | (plan.test ? BUILD_WITH_TESTS : 0),
                               on_built, g_object_ref (self));
}

static gboolean
has_ended (PsectSession *self)
{
  return self->state == PSECT_SESSION_STOPPED
         && (machine_get_ending (debugger_get_machine (self->debugger)) != MACHINE_STOP_LIMIT
             || debugger_get_stop (self->debugger)->kind == STOP_TEST_PASSED);
}

void
psect_session_perform (PsectSession *self, DebugOperation operation, DebugDirection direction,
                       guint64 argument)
{
  gboolean runs = operation == DEBUG_CONTINUE && direction == DEBUG_FORWARDS;

  if (!self->debugger || (runs && has_ended (self)))
    start (self, (RunPlan){ .runs = runs });
  else
    begin (self, operation, direction, argument);
}

void
psect_session_run_to (PsectSession *self, SourcePos pos)
{
  g_autoptr (GError) error = NULL;
  guint line = run_lines_trace (self->workspace, pos).line;
  guint16 address;

  if (!self->debugger || has_ended (self))
    start (self, (RunPlan){ .runs = TRUE, .target = pos });
  else if (!line)
    psect_workspace_toast (self->workspace,
                           _ ("This line is newer than the run; restart to use it"));
  else if (!debugger_find_line (self->debugger, pos.path, line, &address, &error))
    psect_workspace_toast (self->workspace, _ ("Cannot run to the cursor: %s"), error->message);
  else if (address == debugger_get_pc (self->debugger) && debugger_get_now (self->debugger) == 0)
    finish (self);
  else
    begin (self, DEBUG_UNTIL, DEBUG_FORWARDS, address);
}

void
psect_session_debug_test (PsectSession *self, SourcePos pos, const char *name)
{
  start (self, (RunPlan){ .runs = TRUE, .target = pos, .test = g_strdup (name) });
}

void
psect_session_restart (PsectSession *self)
{
  if (self->plan.test)
    psect_session_debug_test (self, self->plan.target, self->plan.test);
  else
    start (self, (RunPlan){ .runs = TRUE });
}

void
psect_session_pause (PsectSession *self)
{
  if (!self->debugger || self->state == PSECT_SESSION_STOPPED)
    return;
  debugger_pause (self->debugger);

  /* A question that was broken off has no answer to report. */
  if (self->operation == DEBUG_WHO_WROTE)
    self->operation = DEBUG_CONTINUE;
  finish (self);
}

void
psect_session_stop (PsectSession *self)
{
  replace_run (self, NULL, NULL, PSECT_SESSION_IDLE);
}

void
psect_session_set_full_speed (PsectSession *self, gboolean full_speed)
{
  self->full_speed = full_speed;
}

void
psect_session_edited (PsectSession *self, const GError *error)
{
  if (error)
    psect_workspace_toast (self->workspace, _ ("Nothing was changed: %s"), error->message);
  if (self->state == PSECT_SESSION_STOPPED)
    {
      catch_up_profile (self->debugger);
      emit_changed (self);
    }
  else if (self->state == PSECT_SESSION_RUNNING && !self->slice_source)
    resume (self);
}

/* Whether there is a run, and no search has it at a moment that is only being passed through. */
static gboolean
is_settled (PsectSession *self)
{
  return self->state == PSECT_SESSION_RUNNING || self->state == PSECT_SESSION_STOPPED;
}

void
psect_session_type (PsectSession *self, const char *text, gsize length)
{
  if (!is_settled (self))
    return;
  if (!debugger_type (self->debugger, text, length))
    psect_workspace_toast (self->workspace, _ ("The program’s input has ended"));
  psect_session_edited (self, NULL);
}

void
psect_session_end_input (PsectSession *self)
{
  if (!is_settled (self))
    return;
  debugger_end_input (self->debugger);
  psect_session_edited (self, NULL);
}

void
psect_session_set_key (PsectSession *self, guint8 key, gboolean is_down)
{
  if (self->state != PSECT_SESSION_RUNNING)
    return;
  debugger_set_key (self->debugger, key, is_down);
  psect_session_edited (self, NULL);
}

SourcePos
psect_session_get_position (PsectSession *self)
{
  if (self->state != PSECT_SESSION_STOPPED)
    return (SourcePos){ 0 };

  const DebugStop *stop = debugger_get_stop (self->debugger);

  if (stop->kind == STOP_EXIT)
    return (SourcePos){ 0 };
  if (stop->kind == STOP_TRAP && has_ended (self))
    return debugger_find_place (self->debugger, stop->address).pos;
  if (stop->kind == STOP_TEST_PASSED)
    return self->plan.target;

  SourcePos pos = debugger_get_place (self->debugger).pos;

  if (stop->kind == STOP_TEST_FAILED)
    g_free (debugger_explain_test (self->debugger, &pos));
  return pos;
}

const Profile *
psect_session_get_profile (PsectSession *self)
{
  if (!self->profile && is_settled (self) && debugger_has_profile (self->debugger))
    self->profile = profile_new (self->debugger);
  return self->profile;
}

gboolean
psect_session_is_outdated (PsectSession *self)
{
  const Build *latest = psect_workspace_get_build (self->workspace);

  return self->build && self->build->program && !self->plan.test && latest && latest->program
         && memcmp (self->build->program->bytes, latest->program->bytes, ADDRESS_SPACE) != 0;
}

PsectWorkspace *
psect_session_get_workspace (PsectSession *self)
{
  return self->workspace;
}

PsectSessionState
psect_session_get_state (PsectSession *self)
{
  return self->state;
}

DebugOperation
psect_session_get_operation (PsectSession *self)
{
  return self->operation;
}

gboolean
psect_session_was_search (PsectSession *self)
{
  return self->is_search;
}

gboolean
psect_session_is_waiting (PsectSession *self)
{
  return self->is_waiting;
}

Debugger *
psect_session_get_debugger (PsectSession *self)
{
  return self->debugger;
}

Machine *
psect_session_get_machine (PsectSession *self)
{
  return self->debugger ? debugger_get_machine (self->debugger) : NULL;
}

Build *
psect_session_get_build (PsectSession *self)
{
  return self->build;
}

PsectSession *
psect_session_get (PsectWorkspace *workspace)
{
  PsectSession *self = psect_workspace_get_part (workspace, PSECT_TYPE_SESSION);

  if (!self)
    {
      self = g_object_new (PSECT_TYPE_SESSION, NULL);
      self->workspace = workspace;
      psect_workspace_add_part (workspace, self);
    }
  return self;
}

static void
psect_session_dispose (GObject *object)
{
  PsectSession *self = PSECT_SESSION (object);

  self->workspace = NULL;
  self->state = PSECT_SESSION_IDLE;
  g_clear_handle_id (&self->slice_source, g_source_remove);
  g_clear_pointer (&self->profile, profile_free);
  g_clear_pointer (&self->debugger, debugger_free);
  g_clear_pointer (&self->build, build_unref);
  g_clear_pointer (&self->plan.test, g_free);
  G_OBJECT_CLASS (psect_session_parent_class)->dispose (object);
}

static void
psect_session_class_init (PsectSessionClass *klass)
{
  static const char *const names[N_SIGNALS] = { "state-changed", "reset", "changed", "advanced",
                                                "stopped" };

  G_OBJECT_CLASS (klass)->dispose = psect_session_dispose;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], PSECT_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
psect_session_init (PsectSession *self)
{
}
