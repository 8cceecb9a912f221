/* Routines that do what a ROM's would, so that no ROM is needed. */
#pragma once

#include "machine/machine.h"

typedef enum
{
  STAND_IN_RETURNS,
  STAND_IN_GOES_ON, /* it has made a step, and is run again unless it has jumped */
  STAND_IN_STOPPED, /* it waits for input or has ended the run, and has changed nothing */
} StandInResult;

struct _StandIn
{
  const char *name;
  CpuKind cpu; /* or CPU_UNSTATED for either */
  StandInResult (*run) (Machine *machine, const StandIn *self);
  const char *argument; /* for a `run` that serves several */
};

/* An entry with no name ends each. */
extern const StandIn stand_ins_basic[];
extern const StandIn stand_ins_cpm[];
extern const StandIn stand_ins_model100[];
extern const StandIn stand_ins_model100_print[];

/* Returns NULL for an unknown name. */
const StandIn *stand_in_find (const char *name);
void stand_in_run (const StandIn *stand_in, Machine *machine);

/* Registers and memory, the latter as the program would reach it, so that the debugger sees. */
guint16 stand_in_get (const Machine *machine, const char *register_name);
void stand_in_set (Machine *machine, const char *register_name, guint16 value);
void stand_in_set_flags (Machine *machine, guint8 flags, gboolean is_set);
guint8 stand_in_read (Machine *machine, guint16 address);
void stand_in_write (Machine *machine, guint16 address, guint8 value);

guint16 stand_in_read_word (Machine *machine, guint16 address);
void stand_in_push (Machine *machine, guint16 word);
guint16 stand_in_pop (Machine *machine);
StandInResult stand_in_jump (Machine *machine, guint16 address);

/* For the 8085: returns with VALUE in A, and the flags of a sum that came to RESULT. */
StandInResult stand_in_return_a (Machine *machine, guint8 value, guint8 result, gboolean is_carry);

typedef void (*StandInPrint) (Machine *machine, guint8 character);

void stand_in_print (Machine *machine, StandInPrint print, const char *text);

/* Prints from ADDRESS up to END or OTHER_END, and returns where that is. */
guint16 stand_in_print_from (Machine *machine, StandInPrint print, guint16 address, char end,
                             char other_end);

/* Adds one KEY to the line that is being read into the SIZE bytes at BUFFER, or rubs one out, with
 * an echo. Returns the line's length so far. */
guint stand_in_edit_line (Machine *machine, StandInPrint print, guint16 buffer, guint size,
                          guint8 key);

/* Whether a line was being read already; from now on one is, until stand_in_end_line(), which
 * returns its length. */
gboolean stand_in_begin_line (Machine *machine);
guint stand_in_end_line (Machine *machine);
