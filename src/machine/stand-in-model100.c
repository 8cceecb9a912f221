/* The common calls of the Model 100's ROM. */
#include "console.h"
#include "keyboard.h"
#include "model100-terminal.h"
#include "model100.h"
#include "stand-in.h"

#define LINE_BUFFER 0xF685
#define LINE_SIZE 254

#define FLAG_ZERO 0x40
#define FLAG_CARRY 0x01

static guint8
translate_key (guint8 key)
{
  static const guint8 arrows[] = { 0x1E, 0x1F, 0x1D, 0x1C };

  return key >= MACHINE_KEY_UP && key <= MACHINE_KEY_RIGHT ? arrows[key - MACHINE_KEY_UP] : key;
}

static StandInResult
return_a (Machine *machine, guint8 value, gboolean is_zero, gboolean is_carry)
{
  stand_in_set (machine, "a", value);
  stand_in_set_flags (machine, FLAG_ZERO, is_zero);
  stand_in_set_flags (machine, FLAG_CARRY, is_carry);
  return STAND_IN_RETURNS;
}

static StandInResult
return_key (Machine *machine, KeyboardRead how)
{
  int key = keyboard_read (machine, how, translate_key);

  if (key == CONSOLE_STOPPED)
    return STAND_IN_STOPPED;
  return return_a (machine, MAX (key, 0), key == CONSOLE_EMPTY, FALSE);
}

static StandInResult
run_wait_key (Machine *machine, const StandIn *self)
{
  return return_key (machine, KEYBOARD_WAIT);
}

static StandInResult
run_poll_key (Machine *machine, const StandIn *self)
{
  return return_key (machine, KEYBOARD_POLL);
}

static StandInResult
run_sense_key (Machine *machine, const StandIn *self)
{
  return return_key (machine, KEYBOARD_SENSE);
}

/* The argument is the prompt. It returns with HL just before the line. */
static StandInResult
run_read_line (Machine *machine, const StandIn *self)
{
  if (!stand_in_begin_line (machine))
    {
      stand_in_print (machine, model100_terminal_print, self->argument);
      return STAND_IN_GOES_ON;
    }

  int key = keyboard_read (machine, KEYBOARD_WAIT, translate_key);

  if (key == CONSOLE_STOPPED)
    return STAND_IN_STOPPED;
  if (key != MACHINE_KEY_ENTER && key != MACHINE_KEY_BREAK)
    {
      stand_in_edit_line (machine, model100_terminal_print, LINE_BUFFER, LINE_SIZE, key);
      return STAND_IN_GOES_ON;
    }

  guint length = stand_in_end_line (machine);

  stand_in_write (machine, LINE_BUFFER + (key == MACHINE_KEY_BREAK ? 0 : length), 0);
  stand_in_print (machine, model100_terminal_print, key == MACHINE_KEY_BREAK ? "^C\r\n" : "\r\n");
  stand_in_set (machine, "hl", LINE_BUFFER - 1);
  return return_a (machine, 0, TRUE, key == MACHINE_KEY_BREAK);
}

static StandInResult
run_print (Machine *machine, const StandIn *self)
{
  model100_terminal_print (machine, stand_in_get (machine, "a"));
  return STAND_IN_RETURNS;
}

static StandInResult
run_print_argument (Machine *machine, const StandIn *self)
{
  stand_in_print (machine, model100_terminal_print, self->argument);
  return STAND_IN_RETURNS;
}

static StandInResult
print_from_hl (Machine *machine, char other_end)
{
  stand_in_set (machine, "hl",
                stand_in_print_from (machine, model100_terminal_print, stand_in_get (machine, "hl"),
                                     '\0', other_end));
  return return_a (machine, 0, TRUE, FALSE);
}

static StandInResult
run_print_text (Machine *machine, const StandIn *self)
{
  return print_from_hl (machine, '\0');
}

static StandInResult
run_print_line (Machine *machine, const StandIn *self)
{
  if (stand_in_read (machine, MODEL100_CURSOR_COLUMN) > 1)
    stand_in_print (machine, model100_terminal_print, "\r\n");
  return print_from_hl (machine, '"');
}

static StandInResult
run_print_number (Machine *machine, const StandIn *self)
{
  stand_in_print_number (machine, model100_terminal_print, stand_in_get (machine, "hl"));
  return STAND_IN_RETURNS;
}

static StandInResult
run_move_cursor (Machine *machine, const StandIn *self)
{
  model100_terminal_move (machine, stand_in_get (machine, "l"), stand_in_get (machine, "h"));
  return STAND_IN_RETURNS;
}

static StandInResult
plot (Machine *machine, gboolean is_set)
{
  guint x = stand_in_get (machine, "d");
  guint y = stand_in_get (machine, "e");
  guint8 *pixels =
      x < MODEL100_WIDTH && y < MODEL100_HEIGHT ? model100_get_pixels (machine, x, y / 8) : NULL;

  if (pixels)
    *pixels = is_set ? *pixels | 1 << y % 8 : *pixels & ~(1 << y % 8);
  return STAND_IN_RETURNS;
}

static StandInResult
run_set_pixel (Machine *machine, const StandIn *self)
{
  return plot (machine, TRUE);
}

static StandInResult
run_clear_pixel (Machine *machine, const StandIn *self)
{
  return plot (machine, FALSE);
}

static StandInResult
run_upper_case (Machine *machine, const StandIn *self)
{
  stand_in_set (machine, "a", (guint8) g_ascii_toupper ((char) stand_in_get (machine, "a")));
  return STAND_IN_RETURNS;
}

/* It subtracts D from H and, if they are equal, E from L. */
static StandInResult
run_compare (Machine *machine, const StandIn *self)
{
  guint16 hl = stand_in_get (machine, "hl");
  guint16 de = stand_in_get (machine, "de");

  return return_a (machine, hl >> 8 == de >> 8 ? hl - de : (hl >> 8) - (de >> 8), hl == de,
                   hl < de);
}

const StandIn stand_ins_model100[] = {
  { "m100-wait-key", CPU_8085, run_wait_key },
  { "m100-poll-key", CPU_8085, run_poll_key },
  { "m100-sense-key", CPU_8085, run_sense_key },
  { "m100-read-line", CPU_8085, run_read_line, "" },
  { "m100-prompt-line", CPU_8085, run_read_line, "? " },
  { "m100-print", CPU_8085, run_print },
  { "m100-print-text", CPU_8085, run_print_text },
  { "m100-print-line", CPU_8085, run_print_line },
  { "m100-print-number", CPU_8085, run_print_number },
  { "m100-new-line", CPU_8085, run_print_argument, "\r\n" },
  { "m100-beep", CPU_8085, run_print_argument, "\a" },
  { "m100-clear", CPU_8085, run_print_argument, "\f" },
  { "m100-scroll-off", CPU_8085, run_print_argument, "\033V" },
  { "m100-scroll-on", CPU_8085, run_print_argument, "\033W" },
  { "m100-cursor-on", CPU_8085, run_print_argument, "\033P" },
  { "m100-cursor-off", CPU_8085, run_print_argument, "\033Q" },
  { "m100-inverse-on", CPU_8085, run_print_argument, "\033p" },
  { "m100-inverse-off", CPU_8085, run_print_argument, "\033q" },
  { "m100-move-cursor", CPU_8085, run_move_cursor },
  { "m100-set-pixel", CPU_8085, run_set_pixel },
  { "m100-clear-pixel", CPU_8085, run_clear_pixel },
  { "m100-upper-case", CPU_8085, run_upper_case },
  { "m100-compare", CPU_8085, run_compare },

  /* There are no function keys to define. */
  { "m100-function-keys", CPU_8085, run_print_argument, "" },
  { NULL },
};
