// Hashing of simulation state and of map keys. Not for secrets.
#pragma once

#include "tumble/traits.h"

#include <string.h>

// The SplitMix64 finaliser: every bit of the input reaches every bit of the output.
static inline uint64_t tb_hash_scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

#define TB_GOLDEN_RATIO 0x9e3779b97f4a7c15U

static inline uint64_t tb_hash_bits(uint64_t hash, uint64_t bits) {
  return tb_hash_scramble((hash ^ bits) + TB_GOLDEN_RATIO);
}

static inline uint64_t tb_hash_number(uint64_t hash, double number) {
  number += 0.0; // the two zeros are one value
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return tb_hash_bits(hash, bits);
}

static inline uint64_t tb_hash_vec3(uint64_t hash, TbVec3 v) {
  return tb_hash_number(tb_hash_number(tb_hash_number(hash, v.x), v.y), v.z);
}

static inline uint64_t tb_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += sizeof hash) {
    uint64_t bits = 0;
    memcpy(&bits, (const char *)bytes + at, size - at < sizeof bits ? size - at : sizeof bits);
    hash = tb_hash_bits(hash, bits);
  }
  return hash;
}

// NULL hashes as the empty text.
static inline uint64_t tb_hash_text(uint64_t hash, const char *text) {
  for (; text && *text; text++) hash = tb_hash_bits(hash, (unsigned char)*text);
  return tb_hash_bits(hash, 0);
}

static inline uint64_t tb_hash_table(uint64_t hash, const TbTable *table) {
  for (int i = 0; i < table->rows * table->columns; i++) hash = tb_hash_number(hash, table->numbers[i]);
  return tb_hash_bits(hash, (uint64_t)table->columns);
}
