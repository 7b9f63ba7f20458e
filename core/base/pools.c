#include "base/pools.h"

#include <limits.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

// Small blocks of all sizes share pages, so that what is made together lies together. A large block is a
// page.
enum { GRAIN = 16, LARGEST_SMALL = 2048, FIRST_PAGE = 16 << 10, LARGEST_PAGE = 256 << 10 };

typedef struct FreeBlock {
  struct FreeBlock *next;
} FreeBlock;

typedef struct FreeLists {
  FreeBlock *by_grains[LARGEST_SMALL / GRAIN + 1];
  char *unused, *end; // of the newest shared page
  size_t page_size;
} FreeLists;

struct TbPools {
  FreeLists *lists;
  TB_ARRAY(TbPage) pages; // the grain before each holds its place in this list
};

static int *place_of(void *bytes) { return (int *)((char *)bytes - GRAIN); }

static void *list_page(TbPools *pools, int place, char *memory, size_t size) {
  *(int *)memory = place;
  pools->pages.items[place] = (TbPage){memory + GRAIN, size};
  return memory + GRAIN;
}

static void *add_page(TbPools *pools, size_t size) {
  tb_array_push(&pools->pages, (TbPage){0});
  return list_page(pools, pools->pages.count - 1, tb_alloc(GRAIN + size), size);
}

static void remove_page(TbPools *pools, void *bytes) {
  TbPage last = tb_array_pop(&pools->pages);
  pools->pages.items[*place_of(last.bytes) = *place_of(bytes)] = last;
  free(place_of(bytes));
}

static size_t grains_in(size_t size) { return size ? (size + GRAIN - 1) / GRAIN : 1; }

static void share_page(FreeLists *lists, char *page, size_t used, size_t size) {
  lists->unused = page + used;
  lists->end = page + size;
  lists->page_size = size;
  ASAN_POISON_MEMORY_REGION(lists->unused, size - used);
}

TbPools *tb_pools_create(void) {
  TbPools *pools = tb_alloc(sizeof *pools);
  pools->lists = add_page(pools, FIRST_PAGE);
  share_page(pools->lists, (char *)pools->lists, GRAIN * grains_in(sizeof(FreeLists)), FIRST_PAGE);
  return pools;
}

void tb_pools_destroy(TbPools *pools) {
  tb_array_each (page, &pools->pages) free(place_of(page->bytes));
  tb_array_free(&pools->pages);
  free(pools);
}

static void *carve(TbPools *pools, size_t size) {
  FreeLists *lists = pools->lists;
  if (size > (size_t)(lists->end - lists->unused)) {
    size_t page_size = lists->page_size < LARGEST_PAGE ? 2 * lists->page_size : LARGEST_PAGE;
    share_page(lists, add_page(pools, page_size), 0, page_size);
  }
  lists->unused += size;
  return lists->unused - size;
}

void *tb_pools_take(TbPools *pools, size_t size) {
  if (!pools) return tb_alloc(size);
  if (size > LARGEST_SMALL) return add_page(pools, size);
  FreeBlock **list = &pools->lists->by_grains[grains_in(size)], *block = *list;
  if (block) {
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block);
    *list = block->next;
  } else {
    block = carve(pools, GRAIN * grains_in(size));
  }
  ASAN_UNPOISON_MEMORY_REGION(block, size);
  return memset(block, 0, size);
}

void tb_pools_give_back(TbPools *pools, void *block, size_t size) {
  if (!pools || !block) {
    free(block);
  } else if (size > LARGEST_SMALL) {
    remove_page(pools, block);
  } else {
    FreeBlock **list = &pools->lists->by_grains[grains_in(size)];
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof(FreeBlock));
    ((FreeBlock *)block)->next = *list;
    *list = block;
    ASAN_POISON_MEMORY_REGION(block, GRAIN * grains_in(size));
  }
}

void *tb_pools_resize(TbPools *pools, void *block, size_t size, size_t new_size) {
  if (!pools) return tb_realloc(block, new_size);
  if (size > LARGEST_SMALL && new_size > LARGEST_SMALL) {
    int place = *place_of(block);
    return list_page(pools, place, tb_realloc(place_of(block), GRAIN + new_size), new_size);
  }
  void *moved = tb_pools_take(pools, new_size);
  if (block) memcpy(moved, block, size < new_size ? size : new_size);
  tb_pools_give_back(pools, block, size);
  return moved;
}

void *tb_pools_copy(TbPools *pools, const void *bytes, size_t size) {
  return size ? memcpy(tb_pools_take(pools, size), bytes, size) : NULL;
}

char *tb_pools_copy_text(TbPools *pools, const char *text) {
  return tb_pools_copy(pools, text, strlen(text) + 1);
}

void tb_pools_give_back_text(TbPools *pools, char *text) {
  if (text) tb_pools_give_back(pools, text, strlen(text) + 1);
}

const TbPage *tb_pools_pages(const TbPools *pools, int *count) {
  tb_array_each (page, &pools->pages) ASAN_UNPOISON_MEMORY_REGION(page->bytes, page->size);
  *count = pools->pages.count;
  return pools->pages.items;
}

void *tb_pooled_grow(TbPools *pools, void *items, int *room, int needed, size_t item_size) {
  size_t size = (size_t)*room * item_size;
  int ample = *room < INT_MAX / 2 ? *room + *room / 2 + 4 : INT_MAX;
  *room = needed > ample ? needed : ample;
  return tb_pools_resize(pools, items, size, (size_t)*room * item_size);
}

bool tb_pooled_ints_contain(const TbPooledInts *ints, int value) {
  return tb_ints_contain(&(TbInts){ints->items, ints->count, ints->room}, value);
}

void tb_pooled_ints_remove(TbPooledInts *ints, int value) {
  TbInts view = {ints->items, ints->count, ints->room};
  tb_ints_remove(&view, value);
  ints->count = view.count;
}
