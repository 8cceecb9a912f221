/* The Motorola 6809's modes and postbytes. Its instructions are in m6809.def. */
#pragma once

#include "isa/isa.h"

typedef enum
{
  M6809_INHERENT,
  M6809_IMMEDIATE8,
  M6809_IMMEDIATE16,
  M6809_DIRECT,
  M6809_INDEXED,
  M6809_EXTENDED,
  M6809_RELATIVE8,
  M6809_RELATIVE16,
  M6809_REGISTER_PAIR, /* tfr, exg */
  M6809_SYSTEM_STACK,  /* pshs, puls */
  M6809_USER_STACK,    /* pshu, pulu */
} M6809Mode;

/* The numbers are those in the postbyte of tfr and exg. */
typedef enum
{
  M6809_D,
  M6809_X,
  M6809_Y,
  M6809_U,
  M6809_S,
  M6809_PC,
  M6809_A = 8,
  M6809_B,
  M6809_CC,
  M6809_DP,
} M6809Register;

/* The low four bits of an index postbyte that has bit 7 set. Bit 4 makes it indirect, and bits 5
 * and 6 pick X, Y, U or S. Without bit 7, the low five bits are an offset. */
typedef enum
{
  M6809_INDEX_INCREMENT,
  M6809_INDEX_INCREMENT2,
  M6809_INDEX_DECREMENT,
  M6809_INDEX_DECREMENT2,
  M6809_INDEX_PLAIN,
  M6809_INDEX_B,
  M6809_INDEX_A,
  M6809_INDEX_OFFSET8 = 8,
  M6809_INDEX_OFFSET16,
  M6809_INDEX_D = 11,
  M6809_INDEX_PC8,
  M6809_INDEX_PC16,
  M6809_INDEX_ADDRESS = 15,
} M6809Index;

#define M6809_INDEX_LONG_FORM 0x80
#define M6809_INDEX_INDIRECT 0x10

/* DP is the high byte of ISA_SLOT_FLAGS. */
enum
{
  M6809_SLOT_D = ISA_SLOT_FLAGS + 1,
  M6809_SLOT_X,
  M6809_SLOT_Y,
  M6809_SLOT_U,
};

/* The opcodes of all three pages, numbered from 0. */
#define M6809_OPCODE_COUNT 0x300
#define M6809_OPCODE_INDEX(opcode) ((opcode) > 0xFF ? (opcode) -0xF00 : (opcode))

extern const Isa m6809_isa;

static inline gboolean
m6809_is_prefix (guint8 byte)
{
  return byte == 0x10 || byte == 0x11;
}

/* The M6809_OPCODE_INDEX of the instruction that BYTES begin. */
static inline guint
m6809_read_opcode (const guint8 *bytes)
{
  return m6809_is_prefix (bytes[0]) ? M6809_OPCODE_INDEX (bytes[0] << 8) + bytes[1] : bytes[0];
}

/* The cycles that an index postbyte adds (table 2 of the data sheet), or -1 if it is illegal. */
static inline int
m6809_index_cycles (guint8 postbyte)
{
  static const gint8 cycles[32] = {
    2,  3, 2,  3, 0, 1, 1, -1, 1, 4, -1, 4, 1, 5, -1, -1,
    -1, 6, -1, 6, 3, 4, 4, -1, 4, 7, -1, 7, 4, 8, -1, 5,
  };

  return postbyte & M6809_INDEX_LONG_FORM ? cycles[postbyte & 0x1F] : 1;
}

/* The bytes that follow an index postbyte. */
static inline guint
m6809_index_size (guint8 postbyte)
{
  static const guint8 sizes[16] = {
    [M6809_INDEX_OFFSET8] = 1, [M6809_INDEX_OFFSET16] = 2, [M6809_INDEX_PC8] = 1,
    [M6809_INDEX_PC16] = 2,    [M6809_INDEX_ADDRESS] = 2,
  };

  return postbyte & M6809_INDEX_LONG_FORM ? sizes[postbyte & 0xF] : 0;
}

/* The bytes that a push or pull moves, each of which takes a cycle. */
static inline guint
m6809_stack_size (guint8 postbyte)
{
  return __builtin_popcount (postbyte) + __builtin_popcount (postbyte & 0xF0);
}
