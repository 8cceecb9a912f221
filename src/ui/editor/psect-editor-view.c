/* Puts the highlighter, the gutters, the overlays and the keys on a GtkSourceView. */
#include "psect-editor-view.h"

#include <adwaita.h>

#include "gutter-columns.h"
#include "line-overlay.h"
#include "pointer.h"
#include "popover.h"
#include "psect-completer.h"
#include "psect-highlighter.h"
#include "typing.h"
#include "ui/psect-page.h"
#include "ui/settings.h"

#define MARGIN_LINES 20
#define CALM_FRAMES 3 /* with the cursor in view, before a jump counts as done */

struct _PsectEditorView
{
  GtkSourceView parent_instance;

  PsectDocument *document;
  PsectWorkspace *workspace;
  PsectBuildFacts *build_facts;
  PsectRunFacts *run_facts;
  PsectHighlighter *highlighter;
  GtkWidget *gutters[GUTTER_COLUMN_COUNT];
  LineOverlay overlay;
  guint refresh_idle;
  guint reveal_tick;
  guint calm_frames;
  guint scroll_tick;
  guint quiet_line;           /* the cursor's, if all of it is in view; else 0 */
  gboolean has_new_selection; /* for the memory map */
};

G_DEFINE_FINAL_TYPE (PsectEditorView, psect_editor_view, GTK_SOURCE_TYPE_VIEW)

static void
follow (PsectEditorView *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

PsectDocument *
psect_editor_view_get_document (PsectEditorView *self)
{
  return self->document;
}

PsectWorkspace *
psect_editor_view_get_workspace (PsectEditorView *self)
{
  return self->workspace;
}

PsectBuildFacts *
psect_editor_view_get_build_facts (PsectEditorView *self)
{
  return self->build_facts;
}

PsectRunFacts *
psect_editor_view_get_run_facts (PsectEditorView *self)
{
  return self->run_facts;
}

gboolean
psect_editor_view_get_selected_lines (PsectEditorView *self, guint *out_first, guint *out_last)
{
  GtkTextIter start, end;
  gboolean has_selection =
      gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self->document), &start, &end);

  *out_first = gtk_text_iter_get_line (&start) + 1;
  *out_last = gtk_text_iter_get_line (&end) + !(has_selection && gtk_text_iter_starts_line (&end));
  return has_selection;
}

char *
psect_editor_view_copy_selected_words (PsectEditorView *self)
{
  GtkTextIter start, end;

  return gtk_text_buffer_get_selection_bounds (GTK_TEXT_BUFFER (self->document), &start, &end)
                 && gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end)
             ? gtk_text_iter_get_slice (&start, &end)
             : NULL;
}

GdkRGBA
psect_editor_view_get_colour (PsectEditorView *self, const char *name, float alpha)
{
  GdkRGBA colour = { 0 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &colour);
  colour.alpha = alpha;
  return colour;
}

GdkRGBA
psect_editor_view_get_severity_colour (PsectEditorView *self, Severity severity)
{
  static const char *const names[] = {
    [SEVERITY_NOTE] = "accent_color",
    [SEVERITY_WARNING] = "warning_color",
    [SEVERITY_ERROR] = "error_color",
  };

  return psect_editor_view_get_colour (self, names[severity], 1);
}

/* Drawing */

static void
get_visible_lines (PsectEditorView *self, guint *out_first, guint *out_last)
{
  GtkTextView *view = GTK_TEXT_VIEW (self);
  GdkRectangle visible;
  GtkTextIter first, last;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &first, visible.y, NULL);
  gtk_text_view_get_line_at_y (view, &last, visible.y + visible.height, NULL);
  *out_first = gtk_text_iter_get_line (&first) + 1;

  /* Lines that have not been measured yet have no height, so thousands may seem to be in view. */
  *out_last = MIN ((guint) gtk_text_iter_get_line (&last) + 1, *out_first + visible.height / 8);
}

/* The margin is for lines that measuring or a glide brings into view. */
static void
highlight_visible_lines (PsectEditorView *self)
{
  guint first, last;

  get_visible_lines (self, &first, &last);
  psect_highlighter_ensure (self->highlighter, first - MIN (first - 1, MARGIN_LINES),
                            last + MARGIN_LINES);
}

static void
psect_editor_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  PsectEditorView *self = PSECT_EDITOR_VIEW (view);
  guint first, last;

  GTK_TEXT_VIEW_CLASS (psect_editor_view_parent_class)->snapshot_layer (view, layer, snapshot);
  get_visible_lines (self, &first, &last);
  line_overlay_draw (&self->overlay, layer, snapshot, first, last);
}

static void
redraw (PsectEditorView *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  for (guint i = 0; i < GUTTER_COLUMN_COUNT; i++)
    gtk_widget_queue_draw (self->gutters[i]);
}

static void
share_selection (PsectEditorView *self)
{
  AddressRange range, shared = psect_workspace_get_selection (self->workspace);
  guint first, last;

  psect_editor_view_get_selected_lines (self, &first, &last);
  psect_build_facts_total (self->build_facts, first, last, &range);
  if (range.start != shared.start || range.size != shared.size)
    psect_workspace_select (self->workspace, range, self);
}

static gboolean
refresh (gpointer data)
{
  PsectEditorView *self = data;

  self->refresh_idle = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    highlight_visible_lines (self);
  if (self->has_new_selection && gtk_widget_is_focus (GTK_WIDGET (self)))
    share_selection (self);
  self->has_new_selection = FALSE;
  return G_SOURCE_REMOVE;
}

static void
queue_refresh (PsectEditorView *self)
{
  if (!self->refresh_idle)
    self->refresh_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static gboolean
is_wholly_in_view (PsectEditorView *self, guint line)
{
  GdkRectangle end, visible;
  GtkTextIter iter;

  psect_document_get_iter (self->document, &iter, (SourcePos){ NULL, line, G_MAXINT });
  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &iter, &end);
  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &visible);
  return visible.x == 0 && end.x + end.height < visible.width && end.y >= visible.y
         && end.y + end.height <= visible.y + visible.height;
}

/* Every edit ends here too. Typing along a line that is wholly in view moves no scrollbar, so it
 * is spared the resize, which has GDK ask the X server about the monitors. */
static void
on_cursor_moved (PsectEditorView *self)
{
  guint line = psect_document_get_cursor (self->document).line;
  gboolean was_quiet = line == self->quiet_line;

  self->has_new_selection = TRUE;
  if (was_quiet)
    psect_highlighter_ensure (self->highlighter, line, line);
  self->quiet_line = is_wholly_in_view (self, line) ? line : 0;
  if (was_quiet && self->quiet_line)
    queue_refresh (self);
  else
    gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
on_edited (PsectEditorView *self, const GtkTextIter *at)
{
  if ((guint) gtk_text_iter_get_line (at) + 1 != self->quiet_line)
    gtk_widget_queue_resize (GTK_WIDGET (self));
}

/* Tags are set before the allocation measures the lines. Measured any later, they would move the
 * scrollbars while these are being drawn, so edits and scrolls ask for a resize. A mere allocation
 * will not do: GTK 4.8 loses the resize that measuring may ask for in its turn. */
static void
psect_editor_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PsectEditorView *self = PSECT_EDITOR_VIEW (widget);

  highlight_visible_lines (self);
  GTK_WIDGET_CLASS (psect_editor_view_parent_class)
      ->size_allocate (widget, width, height, baseline);
  queue_refresh (self);
}

static gboolean
thaw_adjustment (gpointer adjustment)
{
  g_object_thaw_notify (adjustment);
  return G_SOURCE_REMOVE;
}

/* Drawing may still measure lines. GTK 4.8 would then change the scrollbars in the middle of the
 * frame and leave them undrawn, so they hear of it only afterwards. */
static void
psect_editor_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkAdjustment *adjustments[] = { gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (widget)),
                                   gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget)) };

  for (guint i = 0; i < G_N_ELEMENTS (adjustments); i++)
    {
      g_object_freeze_notify (G_OBJECT (adjustments[i]));
      g_idle_add_full (G_PRIORITY_HIGH, thaw_adjustment, g_object_ref (adjustments[i]),
                       g_object_unref);
    }
  GTK_WIDGET_CLASS (psect_editor_view_parent_class)->snapshot (widget, snapshot);
}

static gboolean
on_scroll_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PSECT_EDITOR_VIEW (widget)->scroll_tick = 0;
  gtk_widget_queue_resize (widget);
  return G_SOURCE_REMOVE;
}

/* This may come in the middle of a frame, when it is too late to ask for a resize. */
static void
on_scrolled (PsectEditorView *self)
{
  if (!self->scroll_tick)
    self->scroll_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), on_scroll_tick, NULL, NULL);
}

static void
on_adjustment_set (PsectEditorView *self)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));

  if (adjustment)
    follow (self, adjustment, "value-changed", G_CALLBACK (on_scrolled));
}

static void
on_selection_changed (PsectEditorView *self, gpointer origin)
{
  AddressRange shown = self->overlay.selection;

  self->overlay.selection =
      origin == self ? (AddressRange){ 0 } : psect_workspace_get_selection (self->workspace);
  if (shown.size > 0 || self->overlay.selection.size > 0)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
show_gutters (PsectEditorView *self)
{
  gboolean is_source = psect_build_facts_get_syntax (self->build_facts) != NULL;

  gtk_widget_set_visible (self->gutters[GUTTER_BREAKPOINTS], is_source);
  gtk_widget_set_visible (self->gutters[GUTTER_HEAT], is_source);
  gtk_widget_set_visible (
      self->gutters[GUTTER_CODE],
      is_source && psect_build_facts_is_built (self->build_facts)
          && g_settings_get_boolean (psect_settings_get (), "show-code-gutter"));
}

static void
on_build_changed (PsectEditorView *self)
{
  self->has_new_selection |= self->overlay.selection.size == 0;
  show_gutters (self);
  queue_refresh (self);
  redraw (self);
}

static void
apply_scheme (PsectEditorView *self)
{
  GtkSourceStyleScheme *scheme = psect_settings_get_scheme ();

  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (self->document), scheme);
  line_overlay_set_scheme (&self->overlay, scheme);
}

/* Scrolling */

static GdkRectangle
get_cursor_area (PsectEditorView *self)
{
  GdkRectangle area;

  gtk_text_view_get_cursor_locations (GTK_TEXT_VIEW (self), NULL, &area, NULL);
  return area;
}

/* GtkTextView would glide to where the line was when it set off, while the lines above are still
 * being measured. So the adjustment is set directly, frame after frame, until the line stays. */
static gboolean
on_reveal_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PsectEditorView *self = PSECT_EDITOR_VIEW (widget);
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  GtkTextMark *mark = gtk_text_buffer_get_insert (GTK_TEXT_BUFFER (self->document));
  GdkRectangle cursor = get_cursor_area (self), visible;
  guint line = psect_document_get_cursor (self->document).line, first, last;

  gtk_text_view_get_visible_rect (view, &visible);
  if (!gtk_widget_get_mapped (widget) || visible.height <= 1)
    return G_SOURCE_CONTINUE;

  int margin = MIN (2 * cursor.height, visible.height / 4);

  get_visible_lines (self, &first, &last);
  self->calm_frames = line >= first && line <= last ? self->calm_frames + 1 : 0;
  if (cursor.y < visible.y + margin
      || cursor.y + cursor.height > visible.y + visible.height - margin)
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)),
                              cursor.y - (int) (visible.height / 3));

  /* Together these have the lines near the cursor measured first, and scroll sideways. */
  psect_highlighter_ensure (self->highlighter, line, line);
  gtk_text_view_scroll_mark_onscreen (view, mark);
  gtk_widget_queue_resize (widget);
  return self->calm_frames < CALM_FRAMES;
}

static void
on_revealed (gpointer data)
{
  PSECT_EDITOR_VIEW (data)->reveal_tick = 0;
}

void
psect_editor_view_reveal_cursor (PsectEditorView *self)
{
  self->calm_frames = 0;
  if (!self->reveal_tick)
    self->reveal_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), on_reveal_tick, self, on_revealed);
}

void
psect_editor_view_go_to (PsectEditorView *self, SourcePos pos)
{
  const LangLine *line = psect_build_facts_get_line (self->build_facts, pos.line);

  psect_document_place_cursor (self->document, pos);

  /* A jump from the memory map leaves selected what was chosen there. */
  if (line->cost.size > 0 && address_range_holds (self->overlay.selection, line->address))
    self->has_new_selection = FALSE;
  psect_editor_view_reveal_cursor (self);
}

void
psect_editor_view_pop_up (PsectEditorView *self, GtkPopover *popover)
{
  /* A GtkTextView takes no children of other people's. */
  GtkWidget *page = gtk_widget_get_ancestor (GTK_WIDGET (self), PSECT_TYPE_PAGE);
  GdkRectangle area = get_cursor_area (self);
  double x = 0, y = 0;

  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, area.x,
                                         area.y, &area.x, &area.y);
  gtk_widget_translate_coordinates (GTK_WIDGET (self), page, area.x, area.y, &x, &y);
  area = (GdkRectangle){ CLAMP (x, 0, gtk_widget_get_width (page)),
                         CLAMP (y, 0, gtk_widget_get_height (page) - area.height), 1, area.height };
  popover_show_once (popover, page, &area);
}

/* The object */

/* A list that typing has started does not know that it has now been asked for. Blocking ends it. */
static void
forget_completion (GtkSourceCompletion *completion)
{
  gtk_source_completion_block_interactive (completion);
  gtk_source_completion_unblock_interactive (completion);
}

static void
add_input (PsectEditorView *self)
{
  GtkSourceCompletion *completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (self));
  g_autoptr (PsectCompleter) completer = psect_completer_new (self->build_facts);

  pointer_attach (&self->overlay);
  typing_attach (self);
  g_signal_connect_swapped (self, "show-completion", G_CALLBACK (forget_completion), completion);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (completer));
  g_object_set (completion, "show-icons", FALSE, "page-size", 8, NULL);
}

static void
follow_settings (PsectEditorView *self)
{
  GSettings *settings = psect_settings_get ();

  g_settings_bind (settings, "tab-width", self, "tab-width", G_SETTINGS_BIND_GET);
  g_settings_bind (settings, "show-line-numbers", self, "show-line-numbers", G_SETTINGS_BIND_GET);
  follow (self, settings, "changed::show-code-gutter", G_CALLBACK (show_gutters));
  follow (self, settings, "changed::style-scheme", G_CALLBACK (apply_scheme));
  follow (self, adw_style_manager_get_default (), "notify::dark", G_CALLBACK (apply_scheme));
  show_gutters (self);
  apply_scheme (self);
}

PsectEditorView *
psect_editor_view_new (PsectDocument *document)
{
  PsectEditorView *self = g_object_new (
      PSECT_TYPE_EDITOR_VIEW, "buffer", document, "monospace", TRUE, "highlight-current-line", TRUE,
      "indent-on-tab", TRUE, "left-margin", 4, "bottom-margin", 48, "input-hints",
      GTK_INPUT_HINT_NO_SPELLCHECK | GTK_INPUT_HINT_NO_EMOJI, NULL);

  self->document = g_object_ref (document);
  self->workspace = psect_document_get_workspace (document);
  self->build_facts = psect_build_facts_new (document);
  self->run_facts = psect_run_facts_new (document);
  self->highlighter = psect_highlighter_new (document, self->build_facts);
  self->overlay.view = self;
  self->overlay.selection = psect_workspace_get_selection (self->workspace);
  gtk_widget_add_css_class (GTK_WIDGET (self), "code-font");
  for (guint i = 0; i < GUTTER_COLUMN_COUNT; i++)
    self->gutters[i] = gutter_column_insert (self, i);
  add_input (self);
  follow_settings (self);

  follow (self, self, "notify::vadjustment", G_CALLBACK (on_adjustment_set));
  follow (self, document, "insert-text", G_CALLBACK (on_edited));
  follow (self, document, "delete-range", G_CALLBACK (on_edited));
  follow (self, document, "lines-shifted", G_CALLBACK (gtk_widget_queue_resize));
  follow (self, document, "cursor-moved", G_CALLBACK (on_cursor_moved));
  follow (self, document, "lines-shifted", G_CALLBACK (redraw));
  follow (self, self->build_facts, "changed", G_CALLBACK (on_build_changed));
  follow (self, self->run_facts, "changed", G_CALLBACK (redraw));
  follow (self, self->workspace, "selection-changed", G_CALLBACK (on_selection_changed));
  return self;
}

/* GtkSourceView 5.6 leaves the columns in the gutter. */
static void
empty_gutter (PsectEditorView *self)
{
  GtkSourceGutter *gutter =
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT);
  GtkWidget *column;

  while ((column = gtk_widget_get_first_child (GTK_WIDGET (gutter))))
    gtk_source_gutter_remove (gutter, GTK_SOURCE_GUTTER_RENDERER (column));

  /* The lines that it last drew hold the view, and it lets go of them only when it draws again. */
  g_autoptr (GtkSnapshot) snapshot = gtk_snapshot_new ();

  GTK_WIDGET_GET_CLASS (gutter)->snapshot (GTK_WIDGET (gutter), snapshot);
}

static void
psect_editor_view_dispose (GObject *object)
{
  PsectEditorView *self = PSECT_EDITOR_VIEW (object);

  g_clear_handle_id (&self->refresh_idle, g_source_remove);
  if (self->document)
    empty_gutter (self);
  G_OBJECT_CLASS (psect_editor_view_parent_class)->dispose (object);
  line_overlay_clear (&self->overlay);
  g_clear_object (&self->highlighter);
  g_clear_object (&self->run_facts);
  g_clear_object (&self->build_facts);
  g_clear_object (&self->document);
}

static void
psect_editor_view_class_init (PsectEditorViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = psect_editor_view_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = psect_editor_view_size_allocate;
  GTK_WIDGET_CLASS (klass)->snapshot = psect_editor_view_snapshot;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = psect_editor_view_snapshot_layer;
}

static void
psect_editor_view_init (PsectEditorView *self)
{
}
