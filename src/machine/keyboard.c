#include "keyboard.h"

#include "machine-private.h"

/* A tap, and the rest after it, outlast a ROM's debouncing and a game's frame. */
#define TAPS_PER_SECOND 20

void
machine_set_key (Machine *machine, guint8 key, gboolean is_down)
{
  machine_forget_future (machine);
  if (key)
    *vector_push (&machine->keys) =
        (Input){ machine_now (machine), is_down ? INPUT_PRESS : INPUT_RELEASE, key };
}

void
keyboard_forget_future (Machine *machine)
{
  InputLog *keys = &machine->keys;
  guint64 now = machine_now (machine);
  gboolean is_held[G_MAXUINT8 + 1] = { FALSE };

  for (; keys->len && keys->items[keys->len - 1].time > now; keys->len--)
    is_held[keys->items[keys->len - 1].value] = keys->items[keys->len - 1].kind == INPUT_RELEASE;
  for (guint key = 0; key <= G_MAXUINT8; key++)
    if (is_held[key])
      *vector_push (keys) = (Input){ now, INPUT_RELEASE, key };
}

static guint
get_tap_length (const Machine *machine)
{
  return machine->description->clock / TAPS_PER_SECOND;
}

static void
replace_first (guint8 *keys, gsize size, guint8 old_key, guint8 key)
{
  guint8 *place = memchr (keys, old_key, size);

  if (place)
    *place = key;
}

void
keyboard_update (Machine *machine)
{
  KeyboardState *keyboard = &machine->state->keyboard;
  guint64 now = machine_now (machine);

  for (; keyboard->applied < machine->keys.len; keyboard->applied++)
    {
      const Input *input = &machine->keys.items[keyboard->applied];

      if (input->time > now)
        break;
      replace_first (keyboard->held, sizeof keyboard->held, input->value, 0);
      if (input->kind == INPUT_RELEASE)
        continue;
      replace_first (keyboard->held, sizeof keyboard->held, 0, input->value);
      if (input->value != MACHINE_KEY_FIRE)
        replace_first (keyboard->strokes, sizeof keyboard->strokes, 0, input->value);
      keyboard->tapped = input->value;
      keyboard->tapped_until = input->time + get_tap_length (machine);
    }
  if (keyboard->tapped && now >= keyboard->tapped_until)
    {
      keyboard->tapped = 0;
      keyboard->rest_until = now + get_tap_length (machine);
    }
}

gboolean
keyboard_scan (Machine *machine)
{
  KeyboardState *keyboard = &machine->state->keyboard;
  guint64 now = machine_now (machine);

  keyboard_update (machine);

  /* A key that the program sees here must not come again from a stand-in. */
  memset (keyboard->strokes, 0, sizeof keyboard->strokes);
  if (keyboard->tapped || now < keyboard->rest_until)
    return TRUE;

  int byte = console_poll (machine, CONSOLE_POLL_STATUS);

  if (byte >= 0)
    {
      console_take (machine);
      keyboard->tapped = byte == 0x7F ? MACHINE_KEY_BACKSPACE : byte < 0x80 ? byte : 0;
      keyboard->tapped_until = now + get_tap_length (machine);
    }
  return byte != CONSOLE_STOPPED;
}

guint8
keyboard_get_down (const Machine *machine, guint index)
{
  const KeyboardState *keyboard = &machine->state->keyboard;

  return index < KEYBOARD_HELD_LIMIT ? keyboard->held[index] : keyboard->tapped;
}

gboolean
keyboard_is_down (const Machine *machine, guint8 key)
{
  const KeyboardState *keyboard = &machine->state->keyboard;

  return keyboard->tapped == key || memchr (keyboard->held, key, sizeof keyboard->held);
}

int
keyboard_read (Machine *machine, KeyboardRead how, guint8 (*translate) (guint8 key))
{
  guint8 *strokes = machine->state->keyboard.strokes;

  keyboard_update (machine);

  int key = strokes[0];

  if (key)
    {
      if (how != KEYBOARD_SENSE)
        {
          memmove (strokes, strokes + 1, KEYBOARD_STROKE_LIMIT - 1);
          strokes[KEYBOARD_STROKE_LIMIT - 1] = 0;
        }
      return translate (key);
    }
  key = how == KEYBOARD_WAIT ? console_wait (machine) : console_poll (machine, CONSOLE_POLL_KEYS);
  if (key >= 0 && how != KEYBOARD_SENSE)
    console_take (machine);
  return key == 0x7F ? MACHINE_KEY_BACKSPACE : key;
}
