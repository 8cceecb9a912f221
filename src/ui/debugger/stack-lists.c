/* The call stack, and the stack's own bytes with its return addresses named. */
#include <glib/gi18n.h>

#include "debug-lists.h"
#include "debug-words.h"
#include "debug/stack.h"
#include "machine/loader.h"

#define FRAMES_SHOWN 64
#define STACK_BYTES_SHOWN 64

static void
fill_calls (PsectListPanel *panel, Debugger *debugger)
{
  g_autoptr (GArray) frames = debugger_list_frames (debugger);

  if (machine_get_ending (debugger_get_machine (debugger)) == MACHINE_STOP_EXIT)
    {
      psect_list_panel_add (panel, &(PsectListRow){ .text = _ ("The program has finished"),
                                                    .css_class = "dim-label" });
      return;
    }
  for (guint i = 0; i < MIN (frames->len, FRAMES_SHOWN); i++)
    {
      const Frame *frame = &g_array_index (frames, Frame, i);
      g_autofree char *address = g_strdup_printf ("$%04X", frame->place.address);
      g_autofree char *position = debug_format_position (frame->place.pos);
      const char *routine = frame->routine ?: address;
      g_autofree char *text =
          g_strdup_printf (frame->is_interrupt ? _ ("%s (interrupt)") : "%s", routine);

      psect_list_panel_add (panel, &(PsectListRow){ .text = text,
                                                    .detail = *position ? position : address,
                                                    .css_class = i == 0 ? "current" : NULL,
                                                    .expression = address,
                                                    .pos = frame->place.pos });
    }
  if (frames->len > FRAMES_SHOWN)
    {
      guint rest = frames->len - FRAMES_SHOWN;
      g_autofree char *text =
          g_strdup_printf (ngettext ("%u more call", "%u more calls", rest), rest);

      psect_list_panel_add (panel, &(PsectListRow){ .text = text, .css_class = "dim-label" });
    }
}

GtkWidget *
psect_call_list_new (PsectWorkspace *workspace)
{
  static const PsectListKind kind = {
    .name = N_ ("Call stack"),
    .empty_text = N_ ("While you debug, the calls that are under way are listed here"),
    .needs_run = TRUE,
    .fill = fill_calls,
  };

  return psect_list_panel_new (workspace, &kind);
}

/* Adds the return address or the single byte at ADDRESS, and gives its size. */
static guint
add_slot (PsectListPanel *panel, const Debugger *debugger, guint16 address, gboolean is_first)
{
  const Machine *machine = debugger_get_machine (debugger);
  const Placement *placement = machine_get_placement (machine);
  const MachineDescription *description = machine_get_description (machine);
  guint8 byte = machine_peek (machine, address);
  guint16 word =
      isa_join_word (isa_get (description->cpu), byte, machine_peek (machine, address + 1));
  g_autofree char *expression = g_strdup_printf ("$%04X", address);
  g_autofree char *text = NULL;
  g_autofree char *detail = NULL;
  Place place = { 0 };

  if (debugger_find_return (debugger, address, &place))
    {
      g_autofree char *name = debug_format_place (place);

      detail = g_strdup_printf (_ ("returns to %s"), name);
    }
  else if (placement->has_return_address && address + 2U == placement->stack_top
           && word == placement->return_address)
    detail = g_strdup (_ ("ends the run"));
  text = g_strdup_printf ("%s  %0*X", expression, detail ? 4 : 2, detail ? word : byte);
  psect_list_panel_add (panel, &(PsectListRow){ .text = text,
                                                .detail = detail,
                                                .css_class = is_first ? "current" : NULL,
                                                .expression = expression,
                                                .pos = place.pos });
  return detail ? 2 : 1;
}

static void
fill_stack (PsectListPanel *panel, Debugger *debugger)
{
  guint32 top = machine_get_placement (debugger_get_machine (debugger))->stack_top;
  guint32 sp = debugger_get_sp (debugger), end = MIN (sp + STACK_BYTES_SHOWN, ADDRESS_SPACE);

  if (sp == top)
    psect_list_panel_add (panel, &(PsectListRow){ .text = _ ("Empty"), .css_class = "dim-label" });
  for (guint32 address = sp; address < end && address != top;)
    address += add_slot (panel, debugger, address, address == sp);
}

GtkWidget *
psect_stack_list_new (PsectWorkspace *workspace)
{
  static const PsectListKind kind = {
    .name = N_ ("Stack"),
    .empty_text = N_ ("While you debug, the stack is shown here with its return addresses named"),
    .needs_run = TRUE,
    .fill = fill_stack,
  };

  return psect_list_panel_new (workspace, &kind);
}
