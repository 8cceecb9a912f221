/* The memory map as a widget. */
#include "psect-map-view.h"

#include "map-paint.h"
#include "map-words.h"

#include <adwaita.h>
#include <math.h>

#define FEWEST_BYTES 8
#define WHEEL_FACTOR 1.4
#define LEAST_WIDTH 180

struct _PsectMapView
{
  GtkWidget parent_instance;

  MapScene scene;
  gboolean is_folded;
  MapLane cursor_lane;
  guint32 cursor_address;
  MapItem cursor;
  double pointer_x;
  double drag_from; /* the left edge when the drag began */
  double pinch;     /* the scale that the pinch has reached */
  gboolean is_dragging;
  gboolean is_walking; /* the keyboard has been used since the view took the focus */
};

G_DEFINE_FINAL_TYPE (PsectMapView, psect_map_view, GTK_TYPE_WIDGET)

enum
{
  ITEM_SELECTED,
  ITEM_ACTIVATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* What is in view */

static void
set_window (PsectMapView *self, double from, double span)
{
  span = CLAMP (span, 1e-9, 1);
  self->scene.from = CLAMP (from, 0, 1 - span);
  self->scene.to = self->scene.from + span;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
get_span (PsectMapView *self)
{
  return self->scene.to - self->scene.from;
}

static void
zoom_around (PsectMapView *self, double address, double factor)
{
  const MapScene *scene = &self->scene;
  double anchor = map_scale_to_fraction (scene->scale, address);
  double bytes = map_scale_to_address (scene->scale, scene->to)
                 - map_scale_to_address (scene->scale, scene->from);

  factor = MIN (factor, MAX (bytes / FEWEST_BYTES, 1));
  set_window (self, anchor - (anchor - scene->from) / factor, get_span (self) / factor);
}

static void
bring_into_view (PsectMapView *self, guint32 start, guint32 end)
{
  double from = map_scale_to_fraction (self->scene.scale, start);
  double to = map_scale_to_fraction (self->scene.scale, end), span = get_span (self);

  if (to - from < span ? from < self->scene.from || to > self->scene.to
                       : to <= self->scene.from || from >= self->scene.to)
    set_window (self, from - MAX (span - (to - from), 0) / 2, span);
}

static void
zoom_to (PsectMapView *self, const MapItem *item)
{
  double middle = (item->start + item->end) / 2.0;
  double half = MAX (item->end - item->start, FEWEST_BYTES) / 2.0;
  double from = map_scale_to_fraction (self->scene.scale, middle - half);
  double span = map_scale_to_fraction (self->scene.scale, middle + half) - from;

  set_window (self, from - span * 0.04, span * 1.08);
}

void
psect_map_view_zoom (PsectMapView *self, double factor)
{
  const MapScene *scene = &self->scene;

  if (!scene->model)
    return;
  if (factor <= 0)
    set_window (self, 0, 1);
  else if (scene->selection_end > scene->selection_start)
    {
      bring_into_view (self, scene->selection_start, scene->selection_end);
      zoom_around (self, (scene->selection_start + scene->selection_end) / 2.0, factor);
    }
  else
    zoom_around (self, map_scale_to_address (scene->scale, (scene->from + scene->to) / 2), factor);
}

static void
rescale (PsectMapView *self)
{
  g_autoptr (MapScale) old = self->scene.scale;
  MapScale *scale = self->scene.scale = map_scale_new (self->scene.model, self->is_folded);

  if (old && get_span (self) < 1)
    {
      double from = map_scale_to_fraction (scale, map_scale_to_address (old, self->scene.from));
      double to = map_scale_to_fraction (scale, map_scale_to_address (old, self->scene.to));

      set_window (self, from, to - from);
    }
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
psect_map_view_set_subject (PsectMapView *self, const MapSubject *subject)
{
  const MapSubject *old = self->scene.model ? &self->scene.model->subject : NULL;

  if (old && old->program == subject->program && old->base == subject->base
      && old->length == subject->length && old->stack.start == subject->stack.start
      && old->stack.size == subject->stack.size)
    return;
  g_clear_pointer (&self->scene.model, map_model_free);
  self->scene.model = map_model_new (subject);
  rescale (self);
}

void
psect_map_view_set_folded (PsectMapView *self, gboolean is_folded)
{
  self->is_folded = is_folded;
  if (self->scene.model)
    rescale (self);
}

void
psect_map_view_set_run (PsectMapView *self, const MapRun *run)
{
  if (!run->profile != !self->scene.run.profile)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->scene.run = *run;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
psect_map_view_select (PsectMapView *self, guint32 start, guint32 end)
{
  if (start == self->scene.selection_start && end == self->scene.selection_end)
    return;
  self->scene.selection_start = start;
  self->scene.selection_end = end;
  if (end > start && self->scene.model)
    {
      self->cursor_address = start;
      bring_into_view (self, start, end);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const MapScene *
psect_map_view_get_scene (PsectMapView *self)
{
  return &self->scene;
}

/* The keyboard */

static gboolean
find_near (PsectMapView *self, MapLane lane, guint32 address, MapItem *out_item)
{
  return self->scene.model
         && (map_model_find (self->scene.model, lane, address, 1, out_item)
             || map_model_find (self->scene.model, lane, address, -1, out_item));
}

static gboolean
find_cursor (PsectMapView *self)
{
  return find_near (self, self->cursor_lane, self->cursor_address, &self->cursor);
}

static void
choose (PsectMapView *self, MapItem item, guint signal)
{
  g_autofree char *description = map_item_describe (self->scene.model, &item, ", ");

  psect_map_view_select (self, item.start, item.end);
  self->cursor_lane = item.lane;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, signals[signal], 0, &item);
}

static void
move_along (PsectMapView *self, guint32 address, int direction)
{
  MapItem item;

  if (address < self->scene.model->end
      && map_model_find (self->scene.model, self->cursor_lane, address, direction, &item))
    choose (self, item, ITEM_SELECTED);
}

static void
move_across (PsectMapView *self, int direction)
{
  MapItem item;

  for (int lane = self->cursor_lane + direction; lane >= 0 && lane < MAP_LANE_COUNT;
       lane += direction)
    if (self->scene.rows[map_lane_get_row (lane)].height > 0
        && find_near (self, lane, self->cursor.start, &item))
      {
        choose (self, item, ITEM_SELECTED);
        return;
      }
}

static gboolean
on_key_pressed (PsectMapView *self, guint key, guint code, GdkModifierType modifiers)
{
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !find_cursor (self))
    return FALSE;

  gunichar character = gdk_keyval_to_unicode (key);

  if (key == GDK_KEY_Left)
    move_along (self, self->cursor.start - 1, -1);
  else if (key == GDK_KEY_Right)
    move_along (self, self->cursor.end, 1);
  else if (key == GDK_KEY_Home)
    move_along (self, 0, 1);
  else if (key == GDK_KEY_End)
    move_along (self, ADDRESS_SPACE - 1, -1);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_across (self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    choose (self, self->cursor, ITEM_ACTIVATED);
  else if (character == ' ')
    zoom_to (self, &self->cursor);
  else if (character == '+' || character == '=')
    psect_map_view_zoom (self, 2);
  else if (character == '-' || character == '0')
    psect_map_view_zoom (self, character == '-' ? 0.5 : 0);
  else
    return FALSE;
  self->is_walking = gtk_widget_is_focus (GTK_WIDGET (self));
  return TRUE;
}

static void
on_focus_left (PsectMapView *self)
{
  self->is_walking = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The pointer */

gboolean
psect_map_view_find_item (PsectMapView *self, double *x, double *y, MapItem *out_item)
{
  if (*x >= 0)
    return self->scene.model && map_scene_find_item (&self->scene, *x, *y, out_item);
  if (!find_cursor (self))
    return FALSE;

  MapBox box = map_scene_get_item_box (&self->scene, &self->cursor);

  *x = box.x + box.width / 2;
  *y = box.y + box.height;
  *out_item = self->cursor;
  return TRUE;
}

static void
on_released (PsectMapView *self, int presses, double x, double y)
{
  MapItem item;

  if (self->is_dragging || !psect_map_view_find_item (self, &x, &y, &item))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (presses == 2)
    zoom_to (self, &item);
  else
    choose (self, item, ITEM_ACTIVATED);
}

static void
on_drag_begin (PsectMapView *self)
{
  self->is_dragging = FALSE;
  self->drag_from = self->scene.from;
}

static void
on_drag_update (PsectMapView *self, double right, double down)
{
  double width = self->scene.rows[MAP_ROW_PSECTS].width;

  self->is_dragging |= gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, right, down);
  if (self->is_dragging && self->scene.model)
    set_window (self, self->drag_from - right / width * get_span (self), get_span (self));
}

static void
on_motion (PsectMapView *self, double x, double y)
{
  self->pointer_x = x;
}

static gboolean
on_scroll (PsectMapView *self, double right, double down, GtkEventControllerScroll *controller)
{
  if (!self->scene.model)
    return FALSE;

  double notch =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? 1 : 30;

  if (fabs (right) > fabs (down))
    set_window (self, self->scene.from + right / notch * get_span (self) / 10, get_span (self));
  else
    zoom_around (self, map_scene_to_address (&self->scene, self->pointer_x),
                 pow (WHEEL_FACTOR, -down / notch));
  return TRUE;
}

static void
on_pinch_begin (PsectMapView *self)
{
  self->pinch = 1;
}

static void
on_pinch (PsectMapView *self, double scale)
{
  if (self->scene.model)
    zoom_around (self, map_scene_to_address (&self->scene, self->pointer_x), scale / self->pinch);
  self->pinch = scale;
}

static gboolean
psect_map_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  PsectMapView *self = PSECT_MAP_VIEW (widget);
  MapItem item;

  if (by_keyboard || !self->scene.model || !map_scene_find_item (&self->scene, x, y, &item))
    return FALSE;

  g_autofree char *text = map_item_describe (self->scene.model, &item, "\n");

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

/* The widget */

static void
psect_map_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  PsectMapView *self = PSECT_MAP_VIEW (widget);
  double least = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : 0, most;

  if (orientation == GTK_ORIENTATION_VERTICAL && self->scene.model)
    map_scene_measure (&self->scene, for_size < 0 ? G_MAXINT16 : for_size, &least, &most);
  *minimum = *natural = ceil (least);
}

static GtkSizeRequestMode
psect_map_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
psect_map_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PsectMapView *self = PSECT_MAP_VIEW (widget);

  if (self->scene.model)
    map_scene_arrange (&self->scene, width, height);
}

static void
psect_map_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PsectMapView *self = PSECT_MAP_VIEW (widget);
  MapScene *scene = &self->scene;

  if (!scene->model)
    return;

  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, scene->width, scene->height));

  scene->is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  scene->cursor = self->is_walking && find_cursor (self) ? &self->cursor : NULL;
  map_paint (scene, cr);
  cairo_destroy (cr);
}

static void
psect_map_view_finalize (GObject *object)
{
  PsectMapView *self = PSECT_MAP_VIEW (object);

  g_clear_pointer (&self->scene.model, map_model_free);
  g_clear_pointer (&self->scene.scale, map_scale_free);
  G_OBJECT_CLASS (psect_map_view_parent_class)->finalize (object);
}

static void
psect_map_view_class_init (PsectMapViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = psect_map_view_finalize;
  widget_class->measure = psect_map_view_measure;
  widget_class->get_request_mode = psect_map_view_get_request_mode;
  widget_class->size_allocate = psect_map_view_size_allocate;
  widget_class->snapshot = psect_map_view_snapshot;
  widget_class->query_tooltip = psect_map_view_query_tooltip;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] =
        g_signal_new (i == ITEM_SELECTED ? "item-selected" : "item-activated", PSECT_TYPE_MAP_VIEW,
                      G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_css_name (widget_class, "memorymap");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/psect/Psect/map/psect-map-view.ui");
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
}

static void
psect_map_view_init (PsectMapView *self)
{
  self->scene.to = 1;
  self->is_folded = TRUE;
  self->cursor_lane = MAP_LANE_PSECTS;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
