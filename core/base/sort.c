// A system's qsort may leave equal items in any order. This one, a merge sort, keeps them as they were. It is
// hidden, so a host keeps its own.
#include "base/memory.h"

#include <string.h>

typedef int Compare(const void *a, const void *b);

// The common sizes are spelt out, so that they need no call.
TB_INLINE void copy_item(char *to, const char *from, size_t size) {
  if (size == 4)
    memcpy(to, from, 4);
  else if (size == 8)
    memcpy(to, from, 8);
  else
    memcpy(to, from, size);
}

// `spare` has room for half of the items.
static void merge_sort(char *items, size_t count, size_t size, Compare *compare, char *spare) {
  size_t half = count / 2;
  char *right = items + half * size, *end = items + count * size;
  if (half > 1) merge_sort(items, half, size, compare, spare);
  if (count - half > 1) merge_sort(right, count - half, size, compare, spare);
  if (compare(right - size, right) <= 0) return;
  char *left = memcpy(spare, items, half * size), *left_end = left + half * size;
  for (; left < left_end && right < end; items += size) {
    char **first = compare(left, right) <= 0 ? &left : &right;
    copy_item(items, *first, size);
    *first += size;
  }
  memcpy(items, left, (size_t)(left_end - left));
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void qsort(void *items, size_t count, size_t size, Compare *compare) {
  if (count < 2) return;
  _Alignas(64) char nearby[2048];
  char *spare = count / 2 * size <= sizeof nearby ? nearby : tb_alloc(count / 2 * size);
  merge_sort(items, count, size, compare, spare);
  if (spare != nearby) free(spare);
}
