// Sets of small integers, which list their members in order at a cost that follows how many there are.
#pragma once

#include "base/pools.h"

#include <stdint.h>

// All zero is an empty set.
typedef struct TbIntSet {
  TB_POOLED(uint64_t) words;   // a bit for each integer
  TB_POOLED(uint64_t) summary; // a bit for each word that is not zero
  TbPools *pools;              // or NULL for the C heap
} TbIntSet;

// False if it was a member already.
bool tb_int_set_add(TbIntSet *set, int member);
bool tb_int_set_has(const TbIntSet *set, int member);
// Does nothing if it is not a member.
void tb_int_set_remove(TbIntSet *set, int member);
// Replaces the list's items with the members, lowest first.
void tb_int_set_list(const TbIntSet *set, TbInts *list);
void tb_int_set_clear(TbIntSet *set);
void tb_int_set_free(TbIntSet *set);
