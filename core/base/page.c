#include "base/page.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

// A fault costs as much as copying several chunks, so a span that keeps faulting is opened whole.
enum { SPAN_SIZE = TB_SPAN_CHUNKS * TB_CHUNK_SIZE, MOST_FAULTS = 6 };

// A fault comes with only an address, and on any thread. Whoever holds the lock writes to no page.
static TB_ARRAY(TbPage *) watched;
static atomic_flag is_locked = ATOMIC_FLAG_INIT;

static void lock(void) {
  while (atomic_flag_test_and_set_explicit(&is_locked, memory_order_acquire)) continue;
}

static void unlock(void) { atomic_flag_clear_explicit(&is_locked, memory_order_release); }

static size_t whole_chunks(size_t size) { return (size + TB_CHUNK_SIZE - 1) / TB_CHUNK_SIZE * TB_CHUNK_SIZE; }

TbPage *tb_page_create(size_t size) {
  TbPage *page = tb_alloc(sizeof *page);
  *page = (TbPage){.size = whole_chunks(size), .holders = 1, .watch_place = TB_NONE};
  page->bytes = tb_expect_memory(tb_pages_map(page->size), page->size);
  return page;
}

void tb_page_resize(TbPage *page, size_t size) {
  size = whole_chunks(size);
  ASAN_UNPOISON_MEMORY_REGION(page->bytes, page->size);
  char *moved = tb_pages_remap(page->bytes, page->size, size);
  if (!moved) {
    moved = tb_expect_memory(tb_pages_map(size), size);
    memcpy(moved, page->bytes, size < page->size ? size : page->size);
    tb_pages_unmap(page->bytes, page->size);
  }
  page->bytes = moved;
  page->size = size;
}

static void stop_watching(TbPage *page) {
  lock();
  TbPage *last = tb_array_pop(&watched);
  watched.items[last->watch_place = page->watch_place] = last;
  if (watched.count == 0) {
    tb_array_free(&watched);
    tb_pages_catch_writes(NULL);
  }
  unlock();
}

void tb_page_destroy(TbPage *page) {
  if (page->watch_place != TB_NONE) stop_watching(page);
  ASAN_UNPOISON_MEMORY_REGION(page->bytes, page->size);
  tb_pages_unmap(page->bytes, page->size);
  free(page->spans);
  free(page);
}

void tb_page_divide(TbPage *page) {
  page->span_count = (int)((page->size + SPAN_SIZE - 1) / SPAN_SIZE);
  page->spans = tb_alloc((size_t)page->span_count * sizeof *page->spans);
  for (int i = 0; i < page->span_count; i++) {
    size_t start = (size_t)i * SPAN_SIZE, rest = page->size - start;
    page->spans[i].bytes = page->bytes + start;
    page->spans[i].chunk_count = rest < SPAN_SIZE ? (int)(rest / TB_CHUNK_SIZE) : TB_SPAN_CHUNKS;
  }
}

// One call to the system for each run of chunks. Returns those for which it worked.
static uint64_t protect(const TbPageSpan *span, uint64_t chunks, bool is_read_only) {
  uint64_t done = 0;
  while (chunks) {
    uint64_t run = chunks & ~(chunks + (chunks & -chunks));
    char *start = span->bytes + (size_t)__builtin_ctzll(run) * TB_CHUNK_SIZE;
    if (tb_pages_protect(start, (size_t)__builtin_popcountll(run) * TB_CHUNK_SIZE, is_read_only)) done |= run;
    chunks &= ~run;
  }
  return done;
}

void tb_span_unguard(TbPageSpan *span, uint64_t chunks) {
  chunks &= span->guarded;
  // The system limits how many stretches a process has, and opening them all makes no new one.
  if (protect(span, chunks, false) != chunks) chunks = protect(span, tb_span_all_chunks(span), false);
  span->guarded &= ~chunks;
  for (; chunks; chunks &= chunks - 1) span->calm_count[__builtin_ctzll(chunks)] = 0;
}

static bool allow_write(void *address) {
  bool is_allowed = false;
  lock();
  tb_array_each (page, &watched) {
    size_t offset = (uintptr_t)address - (uintptr_t)(*page)->bytes;
    if (offset >= (*page)->size) continue;
    TbPageSpan *span = &(*page)->spans[offset / SPAN_SIZE];
    uint64_t chunk = 1ULL << offset % SPAN_SIZE / TB_CHUNK_SIZE;
    tb_span_unguard(span, ++span->faults > MOST_FAULTS ? UINT64_MAX : chunk);
    is_allowed = !(span->guarded & chunk);
    break;
  }
  unlock();
  return is_allowed;
}

void tb_span_guard(TbPage *page, TbPageSpan *span, uint64_t chunks) {
  if (page->watch_place == TB_NONE) {
    lock();
    if (watched.count == 0) tb_pages_catch_writes(allow_write);
    page->watch_place = watched.count;
    tb_array_push(&watched, page);
    unlock();
  }
  span->guarded |= protect(span, chunks, true);
}
