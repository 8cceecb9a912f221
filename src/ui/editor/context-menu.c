/* Makes the editor's menus from what the build knows of the cursor's place. */
#include "context-menu.h"

#include <glib/gi18n.h>

#include "lang/symbols.h"
#include "ui/debugger/debug-menu.h"

static GMenu *
add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
add_line_items (GMenu *menu)
{
  g_menu_append (menu, _ ("Toggle _Breakpoint"), "win.toggle-breakpoint");
  g_menu_append (menu, _ ("Breakpoint C_ondition…"), "win.edit-breakpoint");
  g_menu_append (menu, _ ("Run to C_ursor"), "win.run-to-cursor");
}

static void
add_symbol_items (GMenu *menu, const LangIndex *index, LangSymbol symbol)
{
  guint16 value;

  g_menu_append (menu, _ ("_Go to Definition"), "win.go-to-definition");
  g_menu_append (menu, _ ("_Find References"), "win.find-references");
  g_menu_append (menu, _ ("Re_name Symbol…"), "win.rename-symbol");
  if (!lang_symbol_get_value (index, symbol, &value))
    return;

  /* The debugger knows no local names. */
  g_autofree char *expression = symbol.definition->is_local ? g_strdup_printf ("0x%04X", value)
                                                            : g_strdup (symbol.definition->name);
  g_autoptr (GMenuModel) memory = psect_debug_menu_new (expression);
  g_autoptr (GMenuItem) who_wrote = g_menu_item_new_from_model (memory, 0);

  g_menu_append_item (menu, who_wrote);
  g_menu_remove (G_MENU (memory), 0);
  g_menu_append_submenu (menu, _ ("_Memory"), memory);
}

void
context_menu_update (PsectEditorView *view)
{
  PsectBuildFacts *facts = psect_editor_view_get_build_facts (view);
  const LangIndex *index = psect_build_facts_get_index (facts);
  SourcePos cursor = psect_document_get_cursor (psect_editor_view_get_document (view));
  const LangLine *line = psect_build_facts_get_line (facts, cursor.line);
  g_autoptr (GMenu) menu = g_menu_new ();
  LangSymbol symbol;

  if (line->problem)
    g_menu_append (add_section (menu), _ ("_Quick Fix"), "win.quick-fix");
  if (line->flags & LANG_LINE_MACRO_CALL)
    g_menu_append (add_section (menu), _ ("Show _Expansion"), "win.show-expansion");
  if (lang_find_symbol (index, psect_build_facts_trace (facts, cursor), &symbol))
    add_symbol_items (add_section (menu), index, symbol);
  if (psect_build_facts_get_syntax (facts))
    add_line_items (add_section (menu));
  gtk_text_view_set_extra_menu (GTK_TEXT_VIEW (view), G_MENU_MODEL (menu));
}

void
context_menu_pop_up_for_line (PsectEditorView *view)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  if (!psect_build_facts_get_syntax (psect_editor_view_get_build_facts (view)))
    return;
  add_line_items (menu);
  psect_editor_view_pop_up (view,
                            GTK_POPOVER (gtk_popover_menu_new_from_model (G_MENU_MODEL (menu))));
}
