#include "base/memory.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

void *tb_expect_memory(void *memory, size_t size) {
  if (memory) return memory;
  fprintf(stderr, "tumble: the system has no memory left (%zu more bytes were needed)\n", size);
  exit(1);
}

void *tb_alloc(size_t size) { return tb_expect_memory(calloc(1, size ? size : 1), size); }

void *tb_realloc(void *memory, size_t size) {
  return tb_expect_memory(realloc(memory, size ? size : 1), size);
}

char *tb_copy_text(const char *text) {
  size_t size = strlen(text) + 1;
  return memcpy(tb_alloc(size), text, size);
}

void *tb_array_grow(void *items, int *capacity, int needed, size_t item_size) {
  int roomy = *capacity < INT_MAX / 2 ? *capacity + *capacity / 2 + 4 : INT_MAX;
  *capacity = needed > roomy ? needed : roomy;
  return tb_realloc(items, (size_t)*capacity * item_size);
}

bool tb_ints_contain(const TbInts *ints, int value) {
  tb_array_each (item, ints) {
    if (*item == value) return true;
  }
  return false;
}

void tb_ints_remove(TbInts *ints, int value) {
  tb_array_each (item, ints) {
    if (*item != value) continue;
    memmove(item, item + 1, (size_t)(ints->items + --ints->count - item) * sizeof *item);
    return;
  }
}

int tb_ints_compare(const void *a, const void *b) { return tb_compare(*(const int *)a, *(const int *)b); }
