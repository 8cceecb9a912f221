#include "stand-in.h"

#include "machine-private.h"

#define STEP_CYCLES 10
#define KEY_DELETE 0x7F
#define KEY_CANCEL_LINE 0x15

static StandInResult
run_exit (Machine *machine, const StandIn *self)
{
  machine_finish_before_instruction (machine);
  return STAND_IN_STOPPED;
}

const StandIn *
stand_in_find (const char *name)
{
  static const StandIn common[] = { { "exit", CPU_UNSTATED, run_exit }, { NULL } };
  static const StandIn *const tables[] = { common, stand_ins_basic, stand_ins_cpm,
                                           stand_ins_model100 };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const StandIn *stand_in = tables[i]; stand_in->name; stand_in++)
      if (g_ascii_strcasecmp (stand_in->name, name) == 0)
        return stand_in;
  return NULL;
}

void
stand_in_run (const StandIn *stand_in, Machine *machine)
{
  StandInResult result = stand_in->run (machine, stand_in);

  if (result == STAND_IN_RETURNS)
    cpu_return (machine->cpu);
  else if (result == STAND_IN_GOES_ON)
    machine->state->cpu.cycles += STEP_CYCLES;
}

static const IsaRegister *
find_register (const Machine *machine, const char *name)
{
  return isa_find_register (machine->isa, name, strlen (name));
}

guint16
stand_in_get (const Machine *machine, const char *register_name)
{
  return cpu_state_get (&machine->state->cpu, find_register (machine, register_name));
}

void
stand_in_set (Machine *machine, const char *register_name, guint16 value)
{
  cpu_state_set (&machine->state->cpu, find_register (machine, register_name), value);
}

void
stand_in_set_flags (Machine *machine, guint8 flags, gboolean is_set)
{
  guint16 *slot = &machine->state->cpu.slots[ISA_SLOT_FLAGS];

  *slot = is_set ? *slot | flags : *slot & ~flags;
}

guint8
stand_in_read (Machine *machine, guint16 address)
{
  return cpu_read (machine->cpu, address);
}

void
stand_in_write (Machine *machine, guint16 address, guint8 value)
{
  cpu_write (machine->cpu, address, value);
}

void
stand_in_print (Machine *machine, StandInPrint print, const char *text)
{
  for (; *text; text++)
    print (machine, *text);
}

void
stand_in_print_number (Machine *machine, StandInPrint print, guint16 number)
{
  char digits[sizeof "65535"];

  g_snprintf (digits, sizeof digits, "%u", number);
  stand_in_print (machine, print, digits);
}

guint16
stand_in_print_from (Machine *machine, StandInPrint print, guint16 address, char end,
                     char other_end)
{
  for (guint count = 0; count < ADDRESS_SPACE; count++, address++)
    {
      guint8 character = stand_in_read (machine, address);

      if (character == (guint8) end || character == (guint8) other_end)
        break;
      print (machine, character);
    }
  return address;
}

gboolean
stand_in_begin_line (Machine *machine)
{
  guint32 *fill = &machine->state->console.line_fill;
  gboolean had_begun = *fill > 0;

  *fill = MAX (*fill, 1);
  return had_begun;
}

guint
stand_in_edit_line (Machine *machine, StandInPrint print, guint16 buffer, guint size, guint8 key)
{
  guint32 *fill = &machine->state->console.line_fill;
  guint length = *fill - 1;

  if (key == MACHINE_KEY_BACKSPACE || key == KEY_DELETE || key == KEY_CANCEL_LINE)
    for (guint count = key == KEY_CANCEL_LINE ? length : MIN (length, 1); count; count--, length--)
      stand_in_print (machine, print, "\b \b");
  else if (length < size && (key >= ' ' || key == '\t'))
    {
      stand_in_write (machine, buffer + length++, key);
      print (machine, key);
    }
  *fill = length + 1;
  return length;
}

guint
stand_in_end_line (Machine *machine)
{
  guint32 *fill = &machine->state->console.line_fill;
  guint length = *fill - 1;

  *fill = 0;
  return length;
}
