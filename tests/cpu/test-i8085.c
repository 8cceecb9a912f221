/* The 8085 against Intel's manual and, for V and K, against signed arithmetic. */
#include "rig.h"

#define FLAG_V 0x02
#define FLAG_K 0x20

/* mvi a,08h; sim; ei */
#define UNMASK_ALL " 3E 08 30 FB"

static void
test_results (void)
{
  static const RigResult cases[] = {
    { "3E 2E C6 74", "a", 2, 0xA2, 0x90, 14 },             /* adi */
    { "3E 3E 97", "a", 2, 0x00, 0x54, 11 },                /* sub a sets AC */
    { "3E 9B 27", "a", 2, 0x01, 0x11, 11 },                /* daa */
    { "37 E6 00", "a", 2, 0x00, 0x54, 11 },                /* ani sets AC and clears CY */
    { "21 00 80 29", "hl", 2, 0x0000, 0x01, 20 },          /* dad sets only CY */
    { "21 00 01 01 01 00 08", "hl", 3, 0x00FF, 0x14, 30 }, /* dsub is zero only as a whole */
    { "21 03 80 10", "hl", 2, 0xC001, 0x01, 17 },          /* arhl */
    { "37 11 01 80 18", "de", 3, 0x0003, 0x01, 24 },       /* rdel */
    { "38 FF", "de", 1, RIG_STACK + 0xFF, 0x00, 10 },      /* ldsi is unsigned */
    { "11 00 10 ED", "hl", 2, 0x0011, 0x00, 20 },          /* lhlx */
    { "CA 00 20", "pc", 1, 0x1003, 0x00, 7 },              /* jz, not taken */
    { "CC 00 20", "pc", 1, 0x1003, 0x00, 9 },              /* cz, not taken */
    { "C4 00 20", "pc", 1, 0x2000, 0x00, 18 },             /* cnz, taken */
    { "0B FD 00 20", "pc", 2, 0x2000, 0x00, 16 },          /* dcx b past 0; jk */
    { "3E 7F 3C CB", "pc", 3, 0x0040, 0x90, 23 },          /* inr overflows; rstv */
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, cases[i].code);

      rig_assert_result (rig, &cases[i], 0xFF - FLAG_V - FLAG_K);
    }
}

/* V says that the signed result does not fit, and K that it is negative. */
static void
test_signed_flags (void)
{
  g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, "88 98"); /* adc b; sbb b */

  for (guint i = 0; i < 1 << 18; i++)
    {
      gint8 a = i & 0xFF, b = i >> 8 & 0xFF;
      int carry = i >> 16 & 1;
      gboolean subtracts = i >> 17;
      int result = subtracts ? a - b - carry : a + b + carry;

      rig->state.slots[ISA_SLOT_PC] = RIG_ORIGIN + subtracts;
      rig->state.slots[ISA_SLOT_FLAGS] = (guint8) a << 8 | carry;
      rig_set (rig, "b", b);
      rig_step (rig, 1);
      g_assert_cmphex (rig->state.slots[ISA_SLOT_FLAGS] & (FLAG_V | FLAG_K), ==,
                       (result != (gint8) result) * FLAG_V | (result < 0) * FLAG_K);
    }
}

/* From the notes to Ken Shirriff's "The 8085's undocumented flags", and the masks in Dehnhardt and
 * Sorensen's table. Each case runs with both flags clear and then with both set. */
static void
test_hidden_flags (void)
{
  static const struct
  {
    const char *code; /* a load, and then the instruction */
    guint set;
    guint kept;
  } cases[] = {
    { "3E 7F 3C", FLAG_V },                  /* inr a */
    { "3E FF 3C", 0 },                       /* inr a */
    { "3E 80 3D", FLAG_V | FLAG_K },         /* dcr a */
    { "3E 00 3D", FLAG_K },                  /* dcr a */
    { "3E 80 A7", FLAG_K },                  /* ana a */
    { "3E 7F EE FF", FLAG_K },               /* xri */
    { "3E 7F B7", 0 },                       /* ora a */
    { "3E 7A 27", FLAG_V },                  /* daa */
    { "3E 40 07", FLAG_V, FLAG_K },          /* rlc */
    { "3E C0 17", 0, FLAG_K },               /* ral */
    { "3E 01 0F", 0, FLAG_K },               /* rrc */
    { "3E 80 1F", 0, FLAG_K },               /* rar */
    { "21 FF FF 23", FLAG_K, FLAG_V },       /* inx h */
    { "21 FF 7F 23", 0, FLAG_V },            /* inx h */
    { "21 00 00 2B", FLAG_K, FLAG_V },       /* dcx h */
    { "21 00 80 2B", 0, FLAG_V },            /* dcx h */
    { "21 00 40 29", FLAG_V, FLAG_K },       /* dad h */
    { "01 00 80 08", FLAG_V },               /* dsub */
    { "01 01 00 08", FLAG_K },               /* dsub */
    { "11 00 80 18", FLAG_V, FLAG_K },       /* rdel */
    { "21 01 80 10", 0, FLAG_K },            /* arhl */
    { "21 FF 7F 28 01", 0, FLAG_V | FLAG_K } /* ldhi */
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, cases[i / 2].code);
      guint before = i % 2 ? FLAG_V | FLAG_K : 0;

      g_test_message ("%s", cases[i / 2].code);
      rig_set (rig, "f", before);
      rig_step (rig, 2);
      g_assert_cmphex (rig_get (rig, "f") & (FLAG_V | FLAG_K), ==,
                       cases[i / 2].set | (before & cases[i / 2].kept));
    }
}

static void
test_priority (void)
{
  static const struct
  {
    const char *line;
    guint address;
  } sources[] = {
    { "trap", 0x24 }, { "rst7.5", 0x3C }, { "rst6.5", 0x34 }, { "rst5.5", 0x2C }, { "intr", 0x38 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, UNMASK_ALL);

      rig_step (rig, 4);
      for (guint j = i; j < G_N_ELEMENTS (sources); j++)
        rig_set_line (rig, sources[j].line, TRUE);
      g_assert_cmpuint (rig_step (rig, 1), ==, 12);
      g_assert_cmphex (rig_get (rig, "pc"), ==, sources[i].address);

      /* Taking one disables the rest. */
      rig_run (rig, 40);
      rig_assert_stack (rig, "05 10");
    }
}

static void
test_ei_is_late (void)
{
  static const struct
  {
    const char *code;
    const char *stack;
  } cases[] = {
    { UNMASK_ALL " 00 00", "05 10" },
    { UNMASK_ALL " 76", "05 10" },
    { UNMASK_ALL " F3 00 FB 00", "08 10" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, cases[i].code);

      rig_set_line (rig, "rst6.5", TRUE);
      rig_run (rig, 100);
      rig_assert_stack (rig, cases[i].stack);
    }
}

static void
test_rim_and_sim (void)
{
  /* rim; mvi a,05h; sim; rim; mvi a,1Dh; sim; ei; rim */
  g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, "20 3E 05 30 20 3E 1D 30 FB 20");

  rig_step (rig, 1);
  g_assert_cmphex (rig_get (rig, "a"), ==, 0x07);

  /* Only RST 7.5 remembers a pulse. The masks stay without their enable bit. */
  rig_set_line (rig, "rst7.5", TRUE);
  rig_set_line (rig, "rst7.5", FALSE);
  rig_set_line (rig, "rst6.5", TRUE);
  rig_set_line (rig, "rst6.5", FALSE);
  rig_set_line (rig, "rst5.5", TRUE);
  rig_set_line (rig, "sid", TRUE);
  rig_step (rig, 3);
  g_assert_cmphex (rig_get (rig, "a"), ==, 0xD7);

  rig_step (rig, 4);
  g_assert_cmphex (rig_get (rig, "a"), ==, 0x9D);
  rig_run (rig, 40);
  g_assert_cmphex (rig_get (rig, "sp"), ==, RIG_STACK);
}

static void
test_rim_after_trap (void)
{
  g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, "FB");

  rig_load (rig, 0x24, "20 20");
  rig_step (rig, 1);
  rig_set_line (rig, "trap", TRUE);
  rig_step (rig, 2);
  g_assert_cmphex (rig_get (rig, "a"), ==, 0x0F);
  rig_step (rig, 1);
  g_assert_cmphex (rig_get (rig, "a"), ==, 0x07);
}

static void
test_hlt (void)
{
  g_autoptr (Rig) rig = rig_new (CPU_8085, NULL, "FB 76");

  rig_set_line (rig, "rst7.5", TRUE);
  g_assert_cmpint (rig_run (rig, 100), ==, CPU_STOP_ASLEEP);
  g_assert_cmpuint (rig->state.cycles, ==, 9);
  g_assert_false (cpu_can_wake (rig->cpu, rig_find_line (rig, "rst7.5")));
  g_assert_true (cpu_can_wake (rig->cpu, rig_find_line (rig, "trap")));

  rig_set_line (rig, "trap", TRUE);
  rig_step (rig, 2);
  g_assert_cmphex (rig_get (rig, "pc"), ==, 0x25);
  rig_assert_stack (rig, "02 10");
}

int
main (int argc, char **argv)
{
  support_init (&argc, &argv);
  g_test_add_func ("/i8085/results", test_results);
  g_test_add_func ("/i8085/signed-flags", test_signed_flags);
  g_test_add_func ("/i8085/hidden-flags", test_hidden_flags);
  g_test_add_func ("/i8085/priority", test_priority);
  g_test_add_func ("/i8085/ei-is-late", test_ei_is_late);
  g_test_add_func ("/i8085/rim-and-sim", test_rim_and_sim);
  g_test_add_func ("/i8085/rim-after-trap", test_rim_after_trap);
  g_test_add_func ("/i8085/hlt", test_hlt);
  return g_test_run ();
}
