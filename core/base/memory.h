// Allocation and growable arrays, on the C heap.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

// These never return NULL: when the system has no memory left, they say so and exit.
void *tb_alloc(size_t size); // zeroed
void *tb_realloc(void *memory, size_t size);
char *tb_copy_text(const char *text);
// Does the same for what another allocator has returned.
void *tb_expect_memory(void *memory, size_t size);

#define TB_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// No slot: the end of a linked list, or a link to nothing.
enum { TB_NONE = -1 };

// All zero is an empty array. Growing it moves the items.
#define TB_ARRAY(Type)                                                                                       \
  struct {                                                                                                   \
    Type *items;                                                                                             \
    int count, capacity;                                                                                     \
  }

typedef TB_ARRAY(int) TbInts;

bool tb_ints_contain(const TbInts *ints, int value);
// Removes the first that is equal, and keeps the order.
void tb_ints_remove(TbInts *ints, int value);
int tb_ints_compare(const void *a, const void *b);

void *tb_array_grow(void *items, int *capacity, int needed, size_t item_size);

#define tb_array_reserve(array, needed)                                                                      \
  ((needed) > (array)->capacity ? (void)((array)->items = tb_array_grow((array)->items, &(array)->capacity,  \
                                                                        needed, sizeof *(array)->items))     \
                                : (void)0)
#define tb_array_resize(array, size) (tb_array_reserve(array, size), (array)->count = (size))
// Returns the new, uninitialised item.
#define tb_array_add(array) (tb_array_reserve(array, (array)->count + 1), &(array)->items[(array)->count++])
#define tb_array_push(array, ...)                                                                            \
  (tb_array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),              \
   (void)(array)->count++)
#define tb_array_pop(array) ((array)->items[--(array)->count])
#define tb_array_sort(array, compare)                                                                        \
  ((array)->count > 1 ? qsort((array)->items, (size_t)(array)->count, sizeof *(array)->items, compare)       \
                      : (void)0)
#define tb_array_free(array)                                                                                 \
  (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
// The array must not grow during the loop.
#define tb_array_each(item, array)                                                                           \
  for (__typeof__(*(array)->items) *item = (array)->items;                                                   \
       (array)->count && item < (array)->items + (array)->count; item++)

// GCC drops a call to a function that only prefetches, unless it is inlined first.
#define TB_INLINE static inline __attribute__((always_inline))

// Asks for memory ahead of its use. A large world outgrows the cache, and then waiting is most of a step.
TB_INLINE void tb_prefetch(const void *memory, size_t size) {
  for (size_t offset = 0; offset < size; offset += 64) __builtin_prefetch((const char *)memory + offset);
  __builtin_prefetch((const char *)memory + size - 1);
}

// Negative, zero or positive, as qsort wants.
#define tb_compare(a, b) (((a) > (b)) - ((a) < (b)))
