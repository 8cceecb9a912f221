#include "commands.h"

#include <glib/gi18n.h>

/* GROUP is the label of the submenu that the command is in. */
typedef void (*CommandFunc) (GMenuModel *menu, int index, const char *group, const char *keys,
                             gpointer data);

GMenuModel *
commands_get_menu (void)
{
  static GMenuModel *menu;

  if (!menu)
    {
      g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/psect/Psect/menus.ui");

      menu = G_MENU_MODEL (g_object_ref (gtk_builder_get_object (builder, "commands")));
    }
  return menu;
}

static char *
get_text (GMenuModel *menu, int index, const char *attribute)
{
  char *text = NULL;

  g_menu_model_get_item_attribute (menu, index, attribute, "s", &text);
  return text;
}

static void
foreach_with_keys (GMenuModel *menu, const char *group, CommandFunc func, gpointer data)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autofree char *title = get_text (menu, i, submenu ? "label" : "title");
      g_autofree char *keys = get_text (menu, i, "accel");

      if (section || submenu)
        foreach_with_keys (section ? section : submenu, group ? group : title, func, data);
      else if (keys)
        func (menu, i, group, keys, data);
    }
}

static void
bind_keys (GMenuModel *menu, int index, const char *group, const char *keys, gpointer application)
{
  g_autofree char *local = get_text (menu, index, "local");
  g_autofree char *name = get_text (menu, index, "action");
  g_autoptr (GVariant) target = g_menu_model_get_item_attribute_value (menu, index, "target", NULL);
  g_autofree char *action = g_action_print_detailed_name (name, target);

  if (!local)
    gtk_application_set_accels_for_action (application, action, (const char *[]){ keys, NULL });
}

void
commands_bind_keys (GtkApplication *application)
{
  foreach_with_keys (commands_get_menu (), NULL, bind_keys, application);
}

/* GTK 4.8 can fill a shortcuts window only from a description. */
typedef struct
{
  GString *xml;
  char *group;
} Description;

static void
open_object (GString *xml, const char *type, const char *label)
{
  g_autofree char *escaped = g_markup_escape_text (label, -1);

  g_string_append_printf (xml, "<child><object class='%s'><property name='title'>", type);
  for (const char *c = escaped; *c; c++)
    if (*c != '_')
      g_string_append_c (xml, *c);
  g_string_append (xml, "</property>");
}

static void
describe_keys (GMenuModel *menu, int index, const char *group, const char *keys, gpointer data)
{
  Description *description = data;
  g_autofree char *label = get_text (menu, index, "label");
  g_autofree char *rest =
      g_markup_printf_escaped ("<property name='accelerator'>%s</property></object></child>", keys);

  if (g_strcmp0 (group, description->group) != 0)
    {
      if (description->group)
        g_string_append (description->xml, "</object></child>");
      g_free (description->group);
      description->group = g_strdup (group);
      open_object (description->xml, "GtkShortcutsGroup", group);
    }
  open_object (description->xml, "GtkShortcutsShortcut", label);
  g_string_append (description->xml, rest);
}

GtkWindow *
commands_create_shortcuts_window (GtkWindow *parent)
{
  g_autoptr (GString) xml = g_string_new (
      "<interface><object class='GtkShortcutsWindow' id='window'><child>"
      "<object class='GtkShortcutsSection'><property name='max-height'>11</property>");
  Description description = { xml };

  foreach_with_keys (commands_get_menu (), NULL, describe_keys, &description);
  g_string_append (xml, "</object></child></object></child></object></interface>");
  g_free (description.group);

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml->str, xml->len);
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  g_object_set (window, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                "title", _ ("Keyboard Shortcuts"), NULL);
  return window;
}
