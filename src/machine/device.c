#include "device.h"

#include "machine-private.h"

const DeviceType *
device_type_get (guint index)
{
  static const DeviceType *const types[] = {
    &device_type_sim,          &device_type_6850,      &device_type_8251, &device_type_6821,
    &device_type_keyboard_pia, &device_type_video_pia, &device_type_6883, &device_type_model100,
  };

  return index < G_N_ELEMENTS (types) ? types[index] : NULL;
}

gpointer
device_find_state (const Machine *machine, const DeviceType *type)
{
  vector_foreach (device, &machine->devices)
    if (device->info->type == type)
      return device->state;
  return NULL;
}

guint64
device_now (const Device *device)
{
  return machine_now (device->machine);
}

void
device_schedule (Device *device, guint64 due)
{
  Machine *machine = device->machine;

  machine->state->due[device->index] = due;
  if (due < machine->run_deadline)
    cpu_end_run (machine->cpu);
}

guint64
device_next_period (const Device *device, guint64 start, guint period)
{
  guint64 now = device_now (device);

  return now + period - (now - start) % period;
}

void
device_set_interrupt (Device *device, gboolean is_active)
{
  Machine *machine = device->machine;
  guint32 *interrupting = &machine->state->interrupting;
  gboolean is_line_active = FALSE;

  if (device->info->interrupt < 0 || (*interrupting >> device->index & 1) == !!is_active)
    return;
  *interrupting ^= 1u << device->index;
  vector_foreach (other, &machine->devices)
    if (other->info->interrupt == device->info->interrupt && *interrupting >> other->index & 1)
      is_line_active = TRUE;
  cpu_set_line (machine->cpu, device->info->interrupt, is_line_active);
}

MachinePicture *
device_new_picture (guint width, guint height, guint32 border)
{
  MachinePicture *picture = g_malloc (sizeof *picture + sizeof (guint32) * width * height);

  *picture = (MachinePicture){ width, height, border };
  return picture;
}
