/* The program's side of the console: typed bytes, when they arrive, and output. */
#pragma once

#include "machine/machine.h"

/* What console_poll() and console_wait() give in place of a byte. */
#define CONSOLE_EMPTY (-1)
#define CONSOLE_STOPPED (-2) /* the instruction is abandoned, so the caller must change nothing */

/* Part of the machine's state. The times are the devices'. */
typedef struct
{
  guint64 quiet_since; /* the first poll since any input or output */
  guint64 last_poll;
  guint32 taken;      /* how many bytes of the log the program has had */
  guint32 polls;      /* since any input or output */
  guint32 line_fill;  /* 1 + the length of the line that a stand-in is reading, or 0 */
  guint16 asking_sp;  /* the stack pointer when a poll last brought a byte */
  guint8 tightness;   /* rises while polls come close together */
  guint8 has_asked;   /* `asking_sp` is known */
  guint8 was_tight;   /* when that byte came */
  guint8 has_arrived; /* the next byte is there to be taken */
  guint8 has_output;
  guint8 is_listening; /* the latest poll was a device's own, for an interrupt */
} ConsoleState;

/* Programs also poll to see whether to stop, and throw away what they find. So a paced byte
 * arrives only when a poll is likely to be a request for it. */
typedef enum
{
  CONSOLE_POLL_REQUEST, /* it always is one */
  CONSOLE_POLL_KEYS,    /* it is if it is the first thing that the program does */
  CONSOLE_POLL_STATUS,  /* it may be about output, or to learn which keys are up */
} ConsolePoll;

/* Each gives the next byte and leaves it there. console_peek() has no side effects. */
int console_peek (const Machine *machine, ConsolePoll poll);
int console_poll (Machine *machine, ConsolePoll poll);
int console_wait (Machine *machine);

/* From a tick: lets the next byte arrive, for a program that listens by interrupt. */
void console_listen (Machine *machine);

/* Moves on from a byte that one of the above has given. */
void console_take (Machine *machine);

/* Whether input has ended and the program has had all of it. */
gboolean console_has_ended (const Machine *machine);

/* Whether a host with a pipe should be asked for more before the machine runs on. */
gboolean console_is_starved (const Machine *machine);

void console_write (Machine *machine, guint8 byte);
