/* What a device is, and what the machine does for it. */
#pragma once

#include "machine/machine.h"

#define DEVICE_NEVER G_MAXUINT64

typedef struct
{
  Machine *machine;
  const MachineDevice *info;
  gpointer state; /* its type's `state_size` bytes of the machine's state, zeroed at the start */
  guint index;
} Device;

/* Only `peek` and `write` are required. A `reg` is below `n_registers`. */
struct _DeviceType
{
  const char *name;
  const char *const *variants; /* NULL ends them */
  guint n_registers;
  gsize state_size;

  void (*start) (Device *device);
  guint8 (*peek) (const Device *device, guint reg);
  guint8 (*read) (Device *device, guint reg); /* where that does more than `peek` */
  void (*write) (Device *device, guint reg, guint8 value);

  /* Comes at the first instruction boundary at or after DUE, which device_schedule() set. */
  void (*tick) (Device *device, guint64 due);
  gboolean (*may_interrupt) (const Device *device); /* from a later tick; by default it may */

  void (*append_text) (const Device *device, GString *text);
  MachinePicture *(*draw) (const Device *device);
};

extern const DeviceType device_type_sim;
extern const DeviceType device_type_6850;
extern const DeviceType device_type_8251;
extern const DeviceType device_type_6821;
extern const DeviceType device_type_keyboard_pia;
extern const DeviceType device_type_video_pia;
extern const DeviceType device_type_6883;
extern const DeviceType device_type_model100;

/* Returns NULL past the last. */
const DeviceType *device_type_get (guint index);

/* The state of the machine's first device of TYPE, or NULL. */
gpointer device_find_state (const Machine *machine, const DeviceType *type);

/* The devices' clock, in cycles. Within an instruction it is the time at which that began. */
guint64 device_now (const Device *device);

/* Replaces any earlier request. DUE is in the future, or DEVICE_NEVER. */
void device_schedule (Device *device, guint64 due);

/* For a tick that repeats: the first time after now that is whole PERIODs after START. */
guint64 device_next_period (const Device *device, guint64 start, guint period);

void device_set_interrupt (Device *device, gboolean is_active);

/* A picture whose pixels are not yet set. */
MachinePicture *device_new_picture (guint width, guint height, guint32 border);
