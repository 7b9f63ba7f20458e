// Reading a saved state. Its long lists are parsed one item at a time, so that memory follows the text's
// size.
//
// Reading stops at the first fault: from then on, these functions find nothing.
#pragma once

#include "scene/reader.h"

typedef struct TbLoading {
  TbWorld *world;
  TbReader reader;
  TbMap warned;   // digests of the warnings so far
  int dimensions; // of what is being read, or 0
  bool is_misfit; // the exact part is sound, but this game is no longer the one that it describes
  int layer_bits[TB_MAX_LAYERS]; // where each bit of a saved mask is now
} TbLoading;

static inline bool tb_loading_goes_on(const TbLoading *loading) {
  return loading->reader.fault_count == 0 && !loading->is_misfit;
}

// Unless it holds, records a fault under `key`, which may be NULL. Returns whether the reading goes on.
bool tb_require(TbLoading *loading, bool holds, const char *key, const char *fault);
// Gives each warning once.
void tb_loading_warn(TbLoading *loading, const char *format, ...) TB_PRINTF(2);

// The text of one value, not yet parsed. `start` is NULL if there is no such value.
typedef struct TbSlice {
  const char *start, *end;
} TbSlice;

// Finds an object's members by their keys, and warns of any others.
void tb_slice_split(TbLoading *loading, TbSlice object, const char *const *keys, int count, TbSlice *members);
// The caller frees the result. NULL if it is absent, or after a fault.
TbValue *tb_slice_parse(TbLoading *loading, TbSlice slice, const char *key);
// Reads each item of a list, which is an object or null.
typedef void TbItemReader(TbLoading *loading, const TbValue *item, void *context);
void tb_slice_read_items(TbLoading *loading, TbSlice list, const char *key, TbItemReader *read,
                         void *context);

// These read an object's member, or with a NULL key the value itself.

// NULL if it is absent, or after a fault.
const TbValue *tb_read_typed(TbLoading *loading, const TbValue *object, const char *key, TbValueType type);
// A whole number that must be there, or `min` after a fault.
double tb_read_integer(TbLoading *loading, const TbValue *object, const char *key, double min, double max);
// A number under `count`, or TB_NONE after a fault.
int tb_read_index(TbLoading *loading, const TbValue *object, const char *key, int count);
// The slot of a live entity, or TB_NONE after a fault.
int tb_read_slot(TbLoading *loading, const TbValue *object, const char *key);
// Puts numbers in the order of the list under `key`, if there is one. It must hold the same numbers.
void tb_read_order(TbLoading *loading, const TbValue *object, const char *key, int *ints, int count);

#define tb_each_item(item, loading, object, key)                                                             \
  for (const TbValue *item##_list = tb_read_typed(loading, object, key, TB_VALUE_ARRAY),                     \
                     *item = item##_list ? item##_list->child : NULL;                                        \
       item && tb_loading_goes_on(loading); item = item->next)
