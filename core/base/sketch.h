// A linear sketch of a set of items, each a key and a value: an L0 sampler. From two runs' sketches, and the
// keys that might be in them, it tells one item in which they differ.
//
// An item adds ten bits of its value, times its key, to one cell. The cells' chances fall geometrically, so
// however many items differ, some cell is likely to hold just one of them. The two runs' sums there are then
// a small multiple of its key apart, modulo 2^48. Sums do not depend on the order of the items.
#pragma once

#include "base/hash.h"

enum { TB_SKETCH_CELLS = 27, TB_SKETCH_RECENT = 64, TB_SKETCH_TEXT_SIZE = 8 * TB_SKETCH_CELLS + 1 };

typedef struct TbSketch {
  uint64_t hash; // of all the items
  uint64_t cells[TB_SKETCH_CELLS];
  uint64_t count;                    // of the items added
  uint64_t recent[TB_SKETCH_RECENT]; // the keys of the last of them
} TbSketch;

static inline void tb_sketch_clear(TbSketch *sketch) { memset(sketch, 0, offsetof(TbSketch, recent)); }

// Each tick has other keys, so items that share a cell in one do not in the next.
static inline uint64_t tb_sketch_salt(int64_t tick) { return tb_hash_bits(0, (uint64_t)tick); }
static inline uint64_t tb_sketch_key(uint64_t salt, uint64_t owner, uint64_t name) {
  return tb_hash_scramble(salt + owner + name);
}

// The three likeliest levels have two cells each, since most differences are in a few items.
static inline int tb_sketch_cell(uint64_t key) {
  static const uint8_t CELLS[24][2] = {{0, 1},   {2, 3},   {4, 5},   {6, 6},   {7, 7},   {8, 8},
                                       {9, 9},   {10, 10}, {11, 11}, {12, 12}, {13, 13}, {14, 14},
                                       {15, 15}, {16, 16}, {17, 17}, {18, 18}, {19, 19}, {20, 20},
                                       {21, 21}, {22, 22}, {23, 23}, {24, 24}, {25, 25}, {26, 26}};
  return CELLS[__builtin_clzll(key | 1ULL << 40)][key >> 1 & 1];
}

// A key that uses only one cell of each level, which keeps the text shorter.
static inline uint64_t tb_sketch_narrow(uint64_t key) { return key & ~2ULL; }

// The two zeros are one value, and so are all NaNs.
static inline uint64_t tb_sketch_number(double number) {
  uint64_t bits;
  number += 0.0;
  memcpy(&bits, &number, sizeof bits);
  return number == number ? bits : UINT64_MAX;
}

// A `sign` of -1 takes the item away.
static inline void tb_sketch_add(TbSketch *sketch, uint64_t key, uint64_t value, int sign) {
  uint64_t digest = tb_hash_scramble(key ^ value);
  sketch->hash += (uint64_t)sign * digest;
  sketch->cells[tb_sketch_cell(key)] += (uint64_t)sign * ((digest >> 54) + 1) * (key | 1);
  sketch->recent[sketch->count++ % TB_SKETCH_RECENT] = key;
}

// Several changes to one key add up to a change from its first value to its last.
static inline void tb_sketch_change(TbSketch *sketch, uint64_t key, uint64_t before, uint64_t after) {
  uint64_t gone = tb_hash_scramble(key ^ before), come = tb_hash_scramble(key ^ after);
  sketch->hash += come - gone;
  sketch->cells[tb_sketch_cell(key)] += ((come >> 54) - (gone >> 54)) * (key | 1);
  sketch->recent[sketch->count++ % TB_SKETCH_RECENT] = key;
}

// Writes eight letters of base 64 for each cell, or a dot if it is 0, and leaves out the dots at the end.
// Returns where it stopped.
char *tb_sketch_spell(const TbSketch *sketch, char *text);

typedef struct TbSketchDifference {
  uint64_t cells[TB_SKETCH_CELLS];
  uint64_t pairs[TB_SKETCH_CELLS][2]; // the keys, where a cell differs in two recent items
} TbSketchDifference;

// `other` is a spelled sketch, and ends at the first character that cannot be part of one.
void tb_sketch_subtract(const TbSketch *sketch, const char *other, TbSketchDifference *difference);
// Whether the item is seen to differ. It is wrong for one key in 2^35.
bool tb_sketch_blames(const TbSketchDifference *difference, uint64_t key);
