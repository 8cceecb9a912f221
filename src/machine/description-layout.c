#include "description-layout.h"

#include "link/link.h"

/* Adds the parts of REGION that no device covers. */
static void
add_uncovered (MachineDescription *description, MachineRegion region)
{
  guint32 end = address_range_end (region.range);

  for (guint32 start = region.range.start; start < end;)
    {
      AddressRange first = { start, end - start };
      guint32 next = end;

      vector_foreach (device, &description->devices)
        {
          AddressRange covered = address_range_intersect (device->range, first);

          if (!device->is_on_ports && covered.size)
            {
              first.size = covered.start - start;
              next = address_range_end (covered);
            }
        }
      region.range = first;
      if (first.size)
        *vector_push (&description->regions) = region;
      start = next;
    }
}

static int
compare_regions (const void *a, const void *b)
{
  return ((const MachineRegion *) a)->range.start - ((const MachineRegion *) b)->range.start;
}

void
description_lay_out (MachineDescription *description, const MachineRegion *memory, guint count,
                     gboolean has_stack)
{
  AddressRange *last = NULL;

  for (guint i = 0; i < count; i++)
    add_uncovered (description, memory[i]);
  vector_foreach (device, &description->devices)
    if (!device->is_on_ports)
      *vector_push (&description->regions) =
          (MachineRegion){ device->name, device->range, REGION_DEVICE };
  qsort (description->regions.items, description->regions.len, sizeof (MachineRegion),
         compare_regions);

  vector_foreach (region, &description->regions)
    {
      if (region->kind == REGION_DEVICE || region->is_system)
        continue;
      if (last && address_range_end (*last) == region->range.start)
        last->size += region->range.size;
      else
        *(last = vector_push (&description->memory)) = region->range;
      if (region->kind == REGION_RAM && !has_stack)
        description->stack = address_range_end (region->range);
    }
  if (!description->has_origin && description->memory.len > 0
      && description->memory.items[0].start > LINK_DEFAULT_ORIGIN)
    {
      description->has_origin = TRUE;
      description->origin = description->memory.items[0].start;
    }
}
