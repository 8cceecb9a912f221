#include "pia.h"

#include "device.h"

#define CONTROL_FLAGS 0xC0

guint8
pia_peek (const Pia *pia, guint reg, guint8 inputs)
{
  const PiaSide *side = pia_get_side (pia, reg);

  if (reg & 1)
    return side->control;
  if (!pia_is_data_register (pia, reg))
    return side->direction;

  /* Port A reads its pins, but port B reads its outputs from the latch. */
  return pia_side_get_pins (side) & (side == &pia->b ? inputs | side->direction : inputs);
}

void
pia_acknowledge (Pia *pia, guint reg)
{
  if (pia_is_data_register (pia, reg))
    (reg & 2 ? &pia->b : &pia->a)->control &= ~CONTROL_FLAGS;
}

void
pia_write (Pia *pia, guint reg, guint8 value)
{
  PiaSide *side = reg & 2 ? &pia->b : &pia->a;

  if (reg & 1)
    side->control = (side->control & CONTROL_FLAGS) | (value & ~CONTROL_FLAGS);
  else if (pia_is_data_register (pia, reg))
    side->output = value;
  else
    side->direction = value;
}

static guint8
lone_peek (const Device *device, guint reg)
{
  return pia_peek (device->state, reg, 0xFF);
}

static void
lone_write (Device *device, guint reg, guint8 value)
{
  pia_write (device->state, reg, value);
}

const DeviceType device_type_6821 = {
  .name = "6821",
  .n_registers = PIA_REGISTER_COUNT,
  .state_size = sizeof (Pia),
  .peek = lone_peek,
  .write = lone_write,
};

/* Nothing drives its inputs either, but the 6847 and the joystick's comparator read its outputs. */
const DeviceType device_type_video_pia = {
  .name = "video-pia",
  .n_registers = PIA_REGISTER_COUNT,
  .state_size = sizeof (Pia),
  .peek = lone_peek,
  .write = lone_write,
};
