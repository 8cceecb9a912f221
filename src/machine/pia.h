/* The Motorola 6821, apart from what its pins are joined to. */
#pragma once

#include <glib.h>

#define PIA_REGISTER_COUNT 4

#define PIA_C1_INTERRUPTS 0x01
#define PIA_C1_RISING 0x02
#define PIA_SELECTS_DATA 0x04 /* rather than the direction register */
#define PIA_C2_LEVEL 0x08
#define PIA_C2_FOLLOWS_BIT 0x30
#define PIA_C1_FLAG 0x80

typedef struct
{
  guint8 output;
  guint8 direction; /* 1 for an output */
  guint8 control;
} PiaSide;

typedef struct
{
  PiaSide a;
  PiaSide b;
} Pia;

static inline const PiaSide *
pia_get_side (const Pia *pia, guint reg)
{
  return reg & 2 ? &pia->b : &pia->a;
}

static inline gboolean
pia_is_data_register (const Pia *pia, guint reg)
{
  return !(reg & 1) && pia_get_side (pia, reg)->control & PIA_SELECTS_DATA;
}

/* The levels on a port, where pins that are inputs float high. */
static inline guint8
pia_side_get_pins (const PiaSide *side)
{
  return side->output | (guint8) ~side->direction;
}

static inline gboolean
pia_side_get_c2 (const PiaSide *side)
{
  return (side->control & PIA_C2_FOLLOWS_BIT) != PIA_C2_FOLLOWS_BIT || side->control & PIA_C2_LEVEL;
}

static inline gboolean
pia_side_is_interrupting (const PiaSide *side)
{
  return side->control & PIA_C1_FLAG && side->control & PIA_C1_INTERRUPTS;
}

/* INPUTS has a 0 for each pin of that port that something pulls low. */
guint8 pia_peek (const Pia *pia, guint reg, guint8 inputs);

/* What else a read does: one of the data register clears the flag. */
void pia_acknowledge (Pia *pia, guint reg);
void pia_write (Pia *pia, guint reg, guint8 value);
