/* The keyboard, screen and joystick calls of the CoCo's and the Dragon's BASIC. */
#include "console.h"
#include "keyboard-pia.h"
#include "keyboard.h"
#include "stand-in.h"

#define CURSOR 0x0088
#define JOYSTICKS 0x015A
#define SCREEN 0x0400
#define SCREEN_END 0x0600
#define COLUMNS 32
#define BLANK 0x60

#define FLAG_ZERO 0x04
#define FLAG_NEGATIVE 0x08
#define FLAG_OVERFLOW 0x02

/* The machine starts with its capitals locked, and Shift then gives lower case. Nobody who sits
 * at another keyboard expects that, so both give capitals. */
static guint8
translate_key (guint8 key)
{
  static const guint8 arrows[] = { '^', '\n', '\b', '\t' };

  if (key >= MACHINE_KEY_UP && key <= MACHINE_KEY_RIGHT)
    return arrows[key - MACHINE_KEY_UP];
  return key == '\033' ? MACHINE_KEY_BREAK : g_ascii_toupper ((char) key);
}

static StandInResult
return_key (Machine *machine, KeyboardRead how)
{
  int key = keyboard_read (machine, how, translate_key);

  if (key == CONSOLE_STOPPED)
    return STAND_IN_STOPPED;
  stand_in_set (machine, "a", MAX (key, 0));
  stand_in_set_flags (machine, FLAG_ZERO, key <= 0);
  stand_in_set_flags (machine, FLAG_NEGATIVE, key >= 0x80);
  stand_in_set_flags (machine, FLAG_OVERFLOW, FALSE);
  return STAND_IN_RETURNS;
}

static StandInResult
run_poll_key (Machine *machine, const StandIn *self)
{
  return return_key (machine, KEYBOARD_POLL);
}

static StandInResult
run_wait_key (Machine *machine, const StandIn *self)
{
  return return_key (machine, KEYBOARD_WAIT);
}

static void
set_cursor (Machine *machine, guint16 cursor)
{
  stand_in_write (machine, CURSOR, cursor >> 8);
  stand_in_write (machine, CURSOR + 1, cursor & 0xFF);
}

static void
fill (Machine *machine, guint16 start, guint16 end, guint8 code)
{
  for (guint16 address = start; address < end; address++)
    stand_in_write (machine, address, code);
}

/* Lower case is shown as inverse capitals. */
static guint8
get_screen_code (guint8 character)
{
  if (character >= 0x80)
    return character;
  return character >= 0x60 ? character & 0x1F : character | 0x40;
}

static void
print (Machine *machine, guint8 character)
{
  guint16 cursor = stand_in_read_word (machine, CURSOR);

  cursor = CLAMP (cursor, SCREEN, SCREEN_END - 1);
  console_write (machine, character == '\r' ? '\n' : character);
  if (character == '\b' && cursor > SCREEN)
    stand_in_write (machine, --cursor, BLANK);
  else if (character == '\r')
    {
      guint16 next_row = (cursor | (COLUMNS - 1)) + 1;

      fill (machine, cursor, next_row, BLANK);
      cursor = next_row;
    }
  else if (character >= ' ')
    stand_in_write (machine, cursor++, get_screen_code (character));

  if (cursor == SCREEN_END)
    {
      cursor -= COLUMNS;
      for (guint16 address = SCREEN; address < cursor; address++)
        stand_in_write (machine, address, stand_in_read (machine, address + COLUMNS));
      fill (machine, cursor, SCREEN_END, BLANK);
    }
  set_cursor (machine, cursor);
}

static StandInResult
run_print (Machine *machine, const StandIn *self)
{
  print (machine, stand_in_get (machine, "a"));
  return STAND_IN_RETURNS;
}

static StandInResult
run_new_line (Machine *machine, const StandIn *self)
{
  print (machine, '\r');
  return STAND_IN_RETURNS;
}

static StandInResult
run_print_text (Machine *machine, const StandIn *self)
{
  stand_in_set (machine, "x",
                stand_in_print_from (machine, print, stand_in_get (machine, "x") + 1, '\0', '"'));
  return STAND_IN_RETURNS;
}

static StandInResult
run_print_number (Machine *machine, const StandIn *self)
{
  g_autofree char *digits = g_strdup_printf ("%u", stand_in_get (machine, "d"));

  stand_in_print (machine, print, digits);
  return STAND_IN_RETURNS;
}

static StandInResult
run_fill (Machine *machine, const StandIn *self)
{
  fill (machine, SCREEN, SCREEN_END, stand_in_get (machine, "b"));
  set_cursor (machine, SCREEN);
  stand_in_set (machine, "x", SCREEN_END);
  return STAND_IN_RETURNS;
}

static StandInResult
run_clear (Machine *machine, const StandIn *self)
{
  stand_in_set (machine, "b", BLANK);
  return run_fill (machine, self);
}

static StandInResult
run_joysticks (Machine *machine, const StandIn *self)
{
  keyboard_update (machine);
  for (guint axis = 0; axis < 4; axis++)
    stand_in_write (machine, JOYSTICKS + axis, keyboard_pia_get_joystick (machine, axis % 2 == 1));
  return STAND_IN_RETURNS;
}

const StandIn stand_ins_basic[] = {
  { "basic-poll-key", CPU_6809, run_poll_key },
  { "basic-wait-key", CPU_6809, run_wait_key },
  { "basic-print", CPU_6809, run_print },
  { "basic-new-line", CPU_6809, run_new_line },
  { "basic-print-text", CPU_6809, run_print_text },
  { "basic-print-number", CPU_6809, run_print_number },
  { "basic-clear", CPU_6809, run_clear },
  { "basic-fill", CPU_6809, run_fill },
  { "basic-joysticks", CPU_6809, run_joysticks },
  { NULL },
};
