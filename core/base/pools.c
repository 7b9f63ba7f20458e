#include "base/pools.h"
#include "tumble/types.h"

#include <limits.h>
#include <string.h>

// Blocks of all sizes share pages, so that what is made together lies together. A large block has a page of
// its own. Up to the exact size there is a class for each grain, and from there eight for each doubling.
enum {
  GRAIN = 16,
  LARGEST_EXACT = 2 << 10,
  LARGEST_SHARED = 32 << 10,
  CLASS_COUNT = LARGEST_EXACT / GRAIN + 4 * 8 + 1,
  FIRST_PAGE = 64 << 10,
  LARGEST_PAGE = 1 << 20,
  HEADER = 64, // before a large block, whose items then start on a cache line
};

typedef struct FreeBlock {
  struct FreeBlock *next;
} FreeBlock;

typedef struct FreeLists {
  FreeBlock *by_class[CLASS_COUNT];
  char *unused, *end; // of the newest shared page
  size_t page_size;
} FreeLists;

struct TbPools {
  FreeLists *lists;
  TbPages pages;
  TbChunkStore *store;
};

typedef struct SizeClass {
  size_t index, size;
} SizeClass;

static SizeClass class_of(size_t size) {
  size_t step = GRAIN, skipped = 0, start = 0;
  for (size_t limit = LARGEST_EXACT; size > limit; limit *= 2) {
    skipped += (limit - start) / step;
    start = limit;
    step = limit / 8;
  }
  size_t steps = size ? (size - start + step - 1) / step : 1;
  return (SizeClass){skipped + steps, start + steps * step};
}

static char *add_page(TbPools *pools, size_t size) {
  tb_array_push(&pools->pages, tb_page_create(size));
  return pools->pages.items[pools->pages.count - 1]->bytes;
}

// The header of a large block holds its page's place in the list.
static int *place_of(void *block) { return (int *)((char *)block - HEADER); }

static void *open_large(TbPools *pools, int place, size_t size) {
  TbPage *page = pools->pages.items[place];
  *(int *)page->bytes = place;
  ASAN_POISON_MEMORY_REGION(page->bytes + HEADER + size, page->size - HEADER - size);
  return page->bytes + HEADER;
}

static void remove_large(TbPools *pools, void *block) {
  int place = *place_of(block);
  TbPage *page = pools->pages.items[place], *last = tb_array_pop(&pools->pages);
  pools->pages.items[*(int *)last->bytes = place] = last;
  tb_page_release(page, pools->store);
}

// A shared page has the same header, as it too may be moved in the list.
static void share_page(FreeLists *lists, char *page, size_t used, size_t size) {
  lists->unused = page + HEADER + used;
  lists->end = page + size;
  lists->page_size = size;
  ASAN_POISON_MEMORY_REGION(lists->unused, size - HEADER - used);
}

TbPools *tb_pools_create(void) {
  TbPools *pools = tb_alloc(sizeof *pools);
  char *page = add_page(pools, FIRST_PAGE);
  pools->store = tb_chunk_store_create();
  pools->lists = (FreeLists *)(page + HEADER);
  share_page(pools->lists, page, class_of(sizeof(FreeLists)).size, FIRST_PAGE);
  return pools;
}

void tb_pools_destroy(TbPools *pools) {
  tb_array_each (page, &pools->pages) tb_page_release(*page, pools->store);
  tb_chunk_store_release(pools->store);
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

// This and tb_pools_give_back are exported for the player's copy of map.c.
TB_API void *tb_pools_take(TbPools *pools, size_t size) {
  if (!pools) return tb_alloc(size);
  if (size > LARGEST_SHARED) {
    add_page(pools, HEADER + size);
    return open_large(pools, pools->pages.count - 1, size);
  }
  SizeClass class = class_of(size);
  FreeBlock **list = &pools->lists->by_class[class.index], *block = *list;
  if (block) {
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block);
    *list = block->next;
  } else {
    block = carve(pools, class.size);
  }
  ASAN_UNPOISON_MEMORY_REGION(block, size);
  return memset(block, 0, size);
}

TB_API void tb_pools_give_back(TbPools *pools, void *block, size_t size) {
  if (!pools || !block) {
    free(block);
  } else if (size > LARGEST_SHARED) {
    remove_large(pools, block);
  } else {
    SizeClass class = class_of(size);
    FreeBlock **list = &pools->lists->by_class[class.index];
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof(FreeBlock));
    ((FreeBlock *)block)->next = *list;
    *list = block;
    ASAN_POISON_MEMORY_REGION(block, class.size);
  }
}

void *tb_pools_resize(TbPools *pools, void *block, size_t size, size_t new_size) {
  if (!pools) return tb_realloc(block, new_size);
  int place = size > LARGEST_SHARED && new_size > LARGEST_SHARED ? *place_of(block) : TB_NONE;
  // A page that has been copied must stay where it is.
  if (place != TB_NONE && !pools->pages.items[place]->spans) {
    tb_page_resize(pools->pages.items[place], HEADER + new_size);
    return open_large(pools, place, new_size);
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

const TbPages *tb_pools_pages(const TbPools *pools) { return &pools->pages; }

TbPagesCopy *tb_pools_snapshot(TbPools *pools) { return tb_pages_copy(&pools->pages, pools->store); }

void tb_pools_restore(TbPools *pools, const TbPagesCopy *copy) { tb_pages_restore(&pools->pages, copy); }

size_t tb_pools_snapshots_size(const TbPools *pools) { return tb_chunk_store_size(pools->store); }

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
