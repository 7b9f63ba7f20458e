// The memory of one world's simulation state: a free list for each size of block, over pages. A block stays
// where it is until it is resized.
//
// Nothing else is kept there, and the free lists lie in the first page. So the pages are the whole state, and
// freeing them frees it. Each function also takes NULL for `pools`, and then uses the C heap, so that a
// container can serve both state and scratch.
#pragma once

#include "base/page_copies.h"

typedef struct TbPools TbPools;

TbPools *tb_pools_create(void);
// Frees every block.
void tb_pools_destroy(TbPools *pools);

// Zeroed, and aligned to 16 bytes.
void *tb_pools_take(TbPools *pools, size_t size);
// `size` is what the block was taken with. NULL is ignored.
void tb_pools_give_back(TbPools *pools, void *block, size_t size);
// As `realloc`.
void *tb_pools_resize(TbPools *pools, void *block, size_t size, size_t new_size);
// NULL if `size` is 0.
void *tb_pools_copy(TbPools *pools, const void *bytes, size_t size);
// The text must keep its length until it is given back.
char *tb_pools_copy_text(TbPools *pools, const char *text);
void tb_pools_give_back_text(TbPools *pools, char *text);

const TbPages *tb_pools_pages(const TbPools *pools);

// A copy of every block. It may outlast the pools.
TbPagesCopy *tb_pools_snapshot(TbPools *pools);
// Brings back each block that was there, at its address, and frees all the others.
void tb_pools_restore(TbPools *pools, const TbPagesCopy *copy);
// The bytes that its snapshots hold between them.
size_t tb_pools_snapshots_size(const TbPools *pools);

// As TB_ARRAY, and its macros that only read serve here too. Those that allocate do not compile on this.
#define TB_POOLED(Type)                                                                                      \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    int count, room;                                                                                         \
  }

typedef TB_POOLED(int) TbPooledInts;

void *tb_pooled_grow(TbPools *pools, void *items, int *room, int needed, size_t item_size);
// Removes the first that is equal, and keeps the order.
void tb_pooled_ints_remove(TbPooledInts *ints, int value);
bool tb_pooled_ints_contain(const TbPooledInts *ints, int value);

#define tb_pooled_reserve(pools, array, needed)                                                              \
  ((needed) > (array)->room ? (void)((array)->items = tb_pooled_grow(pools, (array)->items, &(array)->room,  \
                                                                     needed, sizeof *(array)->items))        \
                            : (void)0)
#define tb_pooled_push(pools, array, ...)                                                                    \
  (tb_pooled_reserve(pools, array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),      \
   (void)(array)->count++)
#define tb_pooled_free(pools, array)                                                                         \
  (tb_pools_give_back(pools, (array)->items, (size_t)(array)->room * sizeof *(array)->items),                \
   (array)->items = NULL, (array)->count = (array)->room = 0)

// A pooled array whose items keep their index, because the slots of released ones are reused.
#define TB_SLOTS(Type)                                                                                       \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    int count, room;                                                                                         \
    TbPooledInts vacant;                                                                                     \
  }

// Returns a slot, whose contents are stale or uninitialised.
#define tb_slots_take(pools, slots)                                                                          \
  ((slots)->vacant.count > 0 ? tb_array_pop(&(slots)->vacant)                                                \
                             : (tb_pooled_reserve(pools, slots, (slots)->count + 1), (slots)->count++))
#define tb_slots_release(pools, slots, slot) tb_pooled_push(pools, &(slots)->vacant, slot)
#define tb_slots_size(slots) ((slots)->count - (slots)->vacant.count)
#define tb_slots_free(pools, slots) (tb_pooled_free(pools, &(slots)->vacant), tb_pooled_free(pools, slots))
