/* Keys that are held down, and typed bytes made into key presses. */
#pragma once

#include "machine/machine.h"

#define KEYBOARD_HELD_LIMIT 8
#define KEYBOARD_STROKE_LIMIT 12

/* Part of the machine's state. The times are the devices'. */
typedef struct
{
  guint64 tapped_until;
  guint64 rest_until;                    /* no typed byte becomes a tap before then */
  guint32 applied;                       /* how many entries of the log */
  guint8 held[KEYBOARD_HELD_LIMIT];      /* 0 where there is none */
  guint8 strokes[KEYBOARD_STROKE_LIMIT]; /* presses that no stand-in has read yet, then zeros */
  guint8 tapped;                         /* a key that stays down long enough to be noticed, or 0 */
} KeyboardState;

/* A key whose release is dropped is released now. */
void keyboard_forget_future (Machine *machine);

/* Brings the held keys up to date. */
void keyboard_update (Machine *machine);

/* The same, for a program that is reading the matrix: the next typed byte may become a tap.
 * Returns FALSE if the instruction is abandoned. */
gboolean keyboard_scan (Machine *machine);

/* Key INDEX of those that are down, or 0; INDEX goes up to and includes KEYBOARD_HELD_LIMIT. */
guint8 keyboard_get_down (const Machine *machine, guint index);
gboolean keyboard_is_down (const Machine *machine, guint8 key);

typedef enum
{
  KEYBOARD_SENSE, /* leaves the key there */
  KEYBOARD_POLL,
  KEYBOARD_WAIT,
} KeyboardRead;

/* For stand-ins: the next key press or typed byte, CONSOLE_EMPTY or CONSOLE_STOPPED. A press, but
 * not a typed byte, goes through TRANSLATE. */
int keyboard_read (Machine *machine, KeyboardRead how, guint8 (*translate) (guint8 key));
