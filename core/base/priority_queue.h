// A binary heap in a TB_ARRAY. `is_before(a, b, ...)` orders two items, and is passed any further arguments.
#pragma once

#include "base/memory.h"

#define tb_priority_push(array, item, is_before, ...)                                                        \
  do {                                                                                                       \
    __typeof__(*(array)->items) added_ = (item);                                                             \
    int place_ = (array)->count;                                                                             \
    tb_array_push(array, added_);                                                                            \
    __typeof__((array)->items) heap_ = (array)->items;                                                       \
    for (; place_ > 0 && is_before(added_, heap_[(place_ - 1) / 2], ##__VA_ARGS__);                          \
         place_ = (place_ - 1) / 2)                                                                          \
      heap_[place_] = heap_[(place_ - 1) / 2];                                                               \
    heap_[place_] = added_;                                                                                  \
  } while (0)

// Takes out the first item, and returns it. There must be one.
#define tb_priority_pop(array, is_before, ...)                                                               \
  ({                                                                                                         \
    __typeof__(*(array)->items) *heap_ = (array)->items, first_ = heap_[0], last_ = tb_array_pop(array);     \
    int place_ = 0;                                                                                          \
    for (int child_ = 1; child_ < (array)->count; place_ = child_, child_ = 2 * child_ + 1) {                \
      child_ += child_ + 1 < (array)->count && is_before(heap_[child_ + 1], heap_[child_], ##__VA_ARGS__);   \
      if (!is_before(heap_[child_], last_, ##__VA_ARGS__)) break;                                            \
      heap_[place_] = heap_[child_];                                                                         \
    }                                                                                                        \
    heap_[place_] = last_;                                                                                   \
    first_;                                                                                                  \
  })
