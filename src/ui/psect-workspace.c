#include "workspace-private.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "build-job.h"
#include "state.h"

#define TYPING_PAUSE_MS 100
#define STATE_DELAY_SECONDS 1

struct _PsectWorkspace
{
  GObject parent_instance;

  char *key;
  Project *project;
  gboolean project_has_errors;
  GFileMonitor *project_monitor;
  GPtrArray *parts;
  GPtrArray *jobs; /* GWeakRef to each GCancellable, as the last reference may go on any thread */
  gboolean is_closed;

  GKeyFile *state;
  guint state_timer;

  PsectAnalyser analyse;
  GDestroyNotify destroy_analysis;
  BuildJob *latest;
  guint serial;
  guint edits;
  guint live_timer;
  GCancellable *live_cancellable;
  BuildFlags live_flags;
  gboolean is_live;

  Program *shown_program;
  AddressRange selection;
};

G_DEFINE_FINAL_TYPE (PsectWorkspace, psect_workspace, G_TYPE_OBJECT)

enum
{
  PROJECT_CHANGED,
  BUILD_CHANGED,
  PROGRAM_CHANGED,
  SELECTION_CHANGED,
  COLLECT_SOURCES,
  SAVE_STATE,
  GO_TO,
  EDIT,
  REVEAL_PANEL,
  TOAST,
  SAVE_PAGES,
  JOB_STARTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* Building */

static void
stop_live_build (PsectWorkspace *self)
{
  g_clear_handle_id (&self->live_timer, g_source_remove);
  g_cancellable_cancel (self->live_cancellable);
  g_clear_object (&self->live_cancellable);
}

static BuildJob *
prepare_job (PsectWorkspace *self, Project *project, BuildFlags flags)
{
  BuildJob *job = g_new0 (BuildJob, 1);

  job->project = project;
  job->sources = source_set_new ();
  job->flags = flags;
  job->checks_project_file = self->project_has_errors;
  job->analyse = self->analyse;
  job->destroy_analysis = self->destroy_analysis;
  job->serial = ++self->serial;
  job->edits = self->edits;
  g_signal_emit (self, signals[COLLECT_SOURCES], 0, job->sources);
  return job;
}

/* Takes JOB. */
static void
publish (PsectWorkspace *self, BuildJob *job)
{
  BuildJob *older = self->latest;

  if (older && older->serial > job->serial)
    {
      build_job_free (job);
      return;
    }
  self->latest = job;
  /* The findings of a position check stay, and follow the edits, until all are put right. */
  self->live_flags = build_succeeded (job->build) ? 0 : job->flags & BUILD_CHECK_PIC;
  g_signal_emit (self, signals[BUILD_CHANGED], 0);
  if (!self->shown_program)
    g_signal_emit (self, signals[PROGRAM_CHANGED], 0);
  g_clear_pointer (&older, build_job_free);
}

static void
on_live_build_done (GObject *object, GAsyncResult *result, gpointer user_data)
{
  BuildJob *job = build_job_run_finish (result);

  if (job)
    publish (PSECT_WORKSPACE (object), job);
}

void
psect_workspace_refresh (PsectWorkspace *self)
{
  stop_live_build (self);
  if (self->is_closed || !self->is_live
      || !(project_get (self->project, OPTION_SOURCES) || self->latest || self->project_has_errors))
    return;
  self->live_cancellable = g_cancellable_new ();
  build_job_run_async (prepare_job (self, project_copy (self->project), self->live_flags), self,
                       self->live_cancellable, on_live_build_done, NULL);
}

void
psect_workspace_set_live (PsectWorkspace *self, gboolean is_live)
{
  self->is_live = is_live;
}

static void
on_typing_pause (gpointer data)
{
  PsectWorkspace *self = data;

  self->live_timer = 0;
  psect_workspace_refresh (self);
}

void
psect_workspace_queue_build (PsectWorkspace *self)
{
  self->edits++;
  stop_live_build (self);
  if (!self->is_closed)
    self->live_timer = g_timeout_add_once (TYPING_PAUSE_MS, on_typing_pause, self);
}

static void
report_failure (PsectWorkspace *self, const Build *build)
{
  guint count = diagnostics_count_errors (build->diagnostics);

  psect_workspace_reveal_panel (self, "problems");
  psect_workspace_toast (self,
                         ngettext ("The build failed with %u error; F8 goes to it",
                                   "The build failed with %u errors; F8 goes to each", count),
                         count);
}

static void
on_build_done (GObject *object, GAsyncResult *result, gpointer user_data)
{
  PsectWorkspace *self = PSECT_WORKSPACE (object);
  g_autoptr (GTask) task = user_data;
  g_autoptr (BuildJob) job = build_job_run_finish (result);
  g_autoptr (Build) build = job ? build_ref (job->build) : NULL;
  gboolean succeeded = build && build_succeeded (build);

  /* A build with the tests in it has other addresses than the program that is being edited. */
  if (build && !(succeeded && build->flags & BUILD_WITH_TESTS))
    publish (self, g_steal_pointer (&job));
  else if (!psect_workspace_is_build_fresh (self))
    psect_workspace_refresh (self);
  if (build && !succeeded)
    report_failure (self, build);
  g_task_return_pointer (task, succeeded ? build_ref (build) : NULL, (GDestroyNotify) build_unref);
}

/* PROJECT may be NULL, for the workspace's own with no outputs. */
static void
save_and_build (PsectWorkspace *self, Project *project, BuildFlags flags,
                GAsyncReadyCallback callback, gpointer user_data)
{
  gboolean saved = FALSE;

  g_signal_emit (self, signals[SAVE_PAGES], 0, &saved);

  g_autoptr (GCancellable) cancellable = psect_workspace_begin_job (self, _ ("Building…"));
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  if (!saved)
    {
      g_clear_pointer (&project, project_free);
      g_task_return_pointer (task, NULL, NULL);
      return;
    }
  stop_live_build (self);

  BuildJob *job = prepare_job (self, project ? project : project_copy (self->project), flags);

  job->writes_outputs = project != NULL;
  build_job_run_async (job, self, cancellable, on_build_done, g_steal_pointer (&task));
}

void
psect_workspace_build_async (PsectWorkspace *self, BuildFlags flags, GAsyncReadyCallback callback,
                             gpointer user_data)
{
  save_and_build (self, NULL, flags, callback, user_data);
}

void
psect_workspace_write_async (PsectWorkspace *self, Project *project, GAsyncReadyCallback callback,
                             gpointer user_data)
{
  save_and_build (self, project, BUILD_DEFAULT, callback, user_data);
}

static void
on_peek_done (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (BuildJob) job = build_job_run_finish (result);

  g_task_return_pointer (task, job && build_succeeded (job->build) ? build_ref (job->build) : NULL,
                         (GDestroyNotify) build_unref);
}

void
psect_workspace_peek_async (PsectWorkspace *self, BuildFlags flags, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  BuildJob *job = prepare_job (self, project_copy (self->project), flags);

  job->analyse = NULL;
  build_job_run_async (job, self, cancellable, on_peek_done,
                       g_task_new (self, cancellable, callback, user_data));
}

Build *
psect_workspace_build_finish (PsectWorkspace *self, GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

Build *
psect_workspace_get_build (PsectWorkspace *self)
{
  return self->latest ? self->latest->build : NULL;
}

void
psect_workspace_set_analyser (PsectWorkspace *self, PsectAnalyser analyse, GDestroyNotify destroy)
{
  self->analyse = analyse;
  self->destroy_analysis = destroy;
}

gpointer
psect_workspace_get_analysis (PsectWorkspace *self)
{
  return self->latest ? self->latest->analysis : NULL;
}

gboolean
psect_workspace_is_build_fresh (PsectWorkspace *self)
{
  return self->latest && self->latest->edits == self->edits;
}

/* The project */

const Project *
psect_workspace_get_project (PsectWorkspace *self)
{
  return self->project;
}

const char *
psect_workspace_get_key (PsectWorkspace *self)
{
  return self->key;
}

static gboolean
projects_are_equal (const Project *one, const Project *other)
{
  for (Option option = 0; option < OPTION_COUNT; option++)
    if (!g_strv_equal (project_get_list (one, option), project_get_list (other, option)))
      return FALSE;
  return project_has_file (one) == project_has_file (other);
}

void
psect_workspace_set_project (PsectWorkspace *self, Project *project)
{
  project_free (self->project);
  self->project = project;
  self->edits++;
  g_signal_emit (self, signals[PROJECT_CHANGED], 0);
  psect_workspace_refresh (self);
}

static gboolean
keep_project (PsectWorkspace *self, Project *project, GError **error)
{
  if (!project_has_file (project))
    {
      state_write_options (self->state, project);
      psect_workspace_queue_save_state (self);
    }
  else if (!project_save (project, error))
    {
      project_free (project);
      return FALSE;
    }
  psect_workspace_set_project (self, project);
  return TRUE;
}

gboolean
psect_workspace_set_option (PsectWorkspace *self, Option option, const char *text, GError **error)
{
  g_autoptr (Project) project = project_copy (self->project);

  if (!project_set (project, option, text, error))
    return FALSE;
  self->is_live |= option == OPTION_SOURCES;
  return projects_are_equal (project, self->project)
         || keep_project (self, g_steal_pointer (&project), error);
}

gboolean
psect_workspace_restore_options (PsectWorkspace *self)
{
  g_autoptr (Project) project = project_copy (self->project);

  if (!state_read_options (self->state, project))
    return FALSE;
  psect_workspace_set_project (self, g_steal_pointer (&project));
  return TRUE;
}

static void
read_project_file (PsectWorkspace *self)
{
  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  g_autoptr (Project) project = project_open (project_get_folder (self->project), diagnostics);
  gboolean had_errors = self->project_has_errors;

  self->project_has_errors = diagnostics_count (diagnostics) > 0;
  if (had_errors || self->project_has_errors || !projects_are_equal (project, self->project))
    psect_workspace_set_project (self, g_steal_pointer (&project));
}

static void
on_project_file_changed (PsectWorkspace *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    read_project_file (self);
}

void
psect_workspace_load_project (PsectWorkspace *self)
{
  g_autoptr (GFile) file =
      g_file_new_build_filename (project_get_folder (self->project), PROJECT_FILE_NAME, NULL);

  if (!self->project_monitor
      && (self->project_monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL)))
    g_signal_connect_object (self->project_monitor, "changed", G_CALLBACK (on_project_file_changed),
                             self, G_CONNECT_SWAPPED);
  if (g_file_query_exists (file, NULL))
    read_project_file (self);
}

/* Parts */

void
psect_workspace_add_part (PsectWorkspace *self, gpointer part)
{
  g_ptr_array_add (self->parts, part);
}

gpointer
psect_workspace_get_part (PsectWorkspace *self, GType type)
{
  for (guint i = 0; i < self->parts->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (self->parts->pdata[i], type))
      return self->parts->pdata[i];
  return NULL;
}

/* What is shown and selected */

Program *
psect_workspace_get_program (PsectWorkspace *self)
{
  if (self->shown_program)
    return self->shown_program;
  return self->latest ? self->latest->build->program : NULL;
}

void
psect_workspace_show_program (PsectWorkspace *self, Program *program)
{
  g_autoptr (Program) older = self->shown_program;

  self->shown_program = program ? program_ref (program) : NULL;
  if (program != older)
    g_signal_emit (self, signals[PROGRAM_CHANGED], 0);
}

gboolean
psect_workspace_is_showing_program (PsectWorkspace *self)
{
  return self->shown_program != NULL;
}

AddressRange
psect_workspace_get_selection (PsectWorkspace *self)
{
  return self->selection;
}

void
psect_workspace_select (PsectWorkspace *self, AddressRange range, gpointer origin)
{
  if (range.start == self->selection.start && range.size == self->selection.size)
    return;
  self->selection = range;
  g_signal_emit (self, signals[SELECTION_CHANGED], 0, origin);
}

/* Requests to the window */

void
psect_workspace_go_to (PsectWorkspace *self, SourcePos pos)
{
  g_signal_emit (self, signals[GO_TO], 0, &pos, TRUE);
}

void
psect_workspace_preview (PsectWorkspace *self, SourcePos pos)
{
  g_signal_emit (self, signals[GO_TO], 0, &pos, FALSE);
}

void
psect_workspace_open_file (PsectWorkspace *self, const char *path)
{
  psect_workspace_go_to (self, (SourcePos){ g_intern_string (path) });
}

void
psect_workspace_apply_fix (PsectWorkspace *self, const DiagnosticFix *fix)
{
  g_autoptr (GError) error = NULL;
  Option option;

  if (!fix->option)
    g_signal_emit (self, signals[EDIT], 0, fix);
  else if (option_from_name (fix->option, &option)
           && !psect_workspace_set_option (self, option, fix->text, &error))
    psect_workspace_toast (self, _ ("Could not change the setting: %s"), error->message);
}

void
psect_workspace_reveal_panel (PsectWorkspace *self, const char *id)
{
  g_signal_emit (self, signals[REVEAL_PANEL], 0, id);
}

void
psect_workspace_toast (PsectWorkspace *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree char *printable = text_make_printable (text, -1);

  g_signal_emit (self, signals[TOAST], 0, printable);
}

/* Jobs */

static void
free_job (gpointer job)
{
  g_weak_ref_clear (job);
  g_free (job);
}

GCancellable *
psect_workspace_begin_job (PsectWorkspace *self, const char *title)
{
  GCancellable *cancellable = g_cancellable_new ();
  GWeakRef *job = g_new (GWeakRef, 1);

  g_object_set_data_full (G_OBJECT (cancellable), "title", g_strdup (title), g_free);
  g_weak_ref_init (job, cancellable);
  g_ptr_array_add (self->jobs, job);
  g_signal_emit (self, signals[JOB_STARTED], 0);
  return cancellable;
}

char *
psect_workspace_get_job_title (PsectWorkspace *self)
{
  while (self->jobs->len > 0)
    {
      g_autoptr (GCancellable) job = g_weak_ref_get (self->jobs->pdata[self->jobs->len - 1]);

      if (job && !g_cancellable_is_cancelled (job))
        return g_strdup (g_object_get_data (G_OBJECT (job), "title"));
      g_ptr_array_remove_index (self->jobs, self->jobs->len - 1);
    }
  return NULL;
}

void
psect_workspace_cancel_jobs (PsectWorkspace *self)
{
  for (guint i = 0; i < self->jobs->len; i++)
    {
      g_autoptr (GCancellable) job = g_weak_ref_get (self->jobs->pdata[i]);

      g_cancellable_cancel (job);
    }
}

/* Remembered state */

GKeyFile *
psect_workspace_get_state (PsectWorkspace *self)
{
  return self->state;
}

void
psect_workspace_save_state (PsectWorkspace *self)
{
  g_autoptr (GError) error = NULL;

  g_signal_emit (self, signals[SAVE_STATE], 0);
  g_clear_handle_id (&self->state_timer, g_source_remove);
  if (!state_save (self->key, self->state, &error))
    g_message ("%s", error->message);
}

static gboolean
on_state_timer (gpointer data)
{
  psect_workspace_save_state (data);
  return G_SOURCE_REMOVE;
}

void
psect_workspace_queue_save_state (PsectWorkspace *self)
{
  if (!self->state_timer && !self->is_closed)
    self->state_timer = g_timeout_add_seconds (STATE_DELAY_SECONDS, on_state_timer, self);
}

/* The object */

PsectWorkspace *
psect_workspace_new (Project *project, const char *key)
{
  PsectWorkspace *self = g_object_new (PSECT_TYPE_WORKSPACE, NULL);

  self->project = project;
  self->key = g_strdup (key);
  self->state = state_load (key);
  return self;
}

static void
psect_workspace_dispose (GObject *object)
{
  PsectWorkspace *self = PSECT_WORKSPACE (object);

  self->is_closed = TRUE;
  stop_live_build (self);
  psect_workspace_cancel_jobs (self);
  g_clear_handle_id (&self->state_timer, g_source_remove);
  g_clear_object (&self->project_monitor);
  while (self->parts->len > 0)
    {
      g_autoptr (GObject) part = g_ptr_array_steal_index (self->parts, self->parts->len - 1);

      g_object_run_dispose (part);
    }
  G_OBJECT_CLASS (psect_workspace_parent_class)->dispose (object);
}

static void
psect_workspace_finalize (GObject *object)
{
  PsectWorkspace *self = PSECT_WORKSPACE (object);

  g_clear_pointer (&self->latest, build_job_free);
  g_clear_pointer (&self->shown_program, program_unref);
  g_ptr_array_unref (self->parts);
  g_ptr_array_unref (self->jobs);
  g_key_file_unref (self->state);
  project_free (self->project);
  g_free (self->key);
  G_OBJECT_CLASS (psect_workspace_parent_class)->finalize (object);
}

static void
psect_workspace_class_init (PsectWorkspaceClass *klass)
{
  static const struct
  {
    const char *name;
    GType result;
    GType first;
    GType second;
  } kinds[N_SIGNALS] = {
    [PROJECT_CHANGED] = { "project-changed", G_TYPE_NONE },
    [BUILD_CHANGED] = { "build-changed", G_TYPE_NONE },
    [PROGRAM_CHANGED] = { "program-changed", G_TYPE_NONE },
    [SELECTION_CHANGED] = { "selection-changed", G_TYPE_NONE, G_TYPE_POINTER },
    [COLLECT_SOURCES] = { "collect-sources", G_TYPE_NONE, G_TYPE_POINTER },
    [SAVE_STATE] = { "save-state", G_TYPE_NONE },
    [GO_TO] = { "go-to", G_TYPE_NONE, G_TYPE_POINTER, G_TYPE_BOOLEAN },
    [EDIT] = { "edit", G_TYPE_NONE, G_TYPE_POINTER },
    [REVEAL_PANEL] = { "reveal-panel", G_TYPE_NONE, G_TYPE_STRING },
    [TOAST] = { "toast", G_TYPE_NONE, G_TYPE_STRING },
    [SAVE_PAGES] = { "save-pages", G_TYPE_BOOLEAN },
    [JOB_STARTED] = { "job-started", G_TYPE_NONE },
  };

  G_OBJECT_CLASS (klass)->dispose = psect_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = psect_workspace_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (kinds[i].name, PSECT_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, kinds[i].result, !!kinds[i].first + !!kinds[i].second,
                               kinds[i].first, kinds[i].second);
}

static void
psect_workspace_init (PsectWorkspace *self)
{
  self->is_live = TRUE;
  self->parts = g_ptr_array_new ();
  self->jobs = g_ptr_array_new_with_free_func (free_job);
}
