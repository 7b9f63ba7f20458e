#include "base/page_copies.h"

#include "base/workers.h"

#include <string.h>
#include <zstd.h>

enum {
  // Comparing a chunk costs about a tenth of guarding it and taking a fault.
  COPIES_TO_GUARD = 8,
  // A world of fewer chunks is quick to compare whole, and so never makes a debugger stop at a fault.
  CHUNKS_TO_GUARD = 128,
  // Chunks are kept for the next copies, since new memory would have to be faulted in.
  MOST_SPARE_CHUNKS = 4096,
  PACKING_LEVEL = 1,
};

typedef struct Chunk {
  int holders, packed_size;
  char *bytes;  // NULL while it is only packed
  char *packed; // kept once it is made, since a chunk never changes
} Chunk;

typedef struct TbSpanCopy {
  int holders, chunk_count;
  Chunk *chunks[];
} SpanCopy;

typedef struct Move {
  char *to;
  const char *from;
} Move;

struct TbChunkStore {
  int holders;
  size_t size;       // of the chunks in use
  ZSTD_CCtx *packer; // NULL until it is needed
  ZSTD_DCtx *unpacker;
  TB_ARRAY(Chunk *) spare;
  TB_ARRAY(Move) moves; // that a copy or a restore has yet to make
};

struct TbPagesCopy {
  TbChunkStore *store;
  TbPages pages;
  TB_ARRAY(SpanCopy *) spans; // of each page in turn
};

TbChunkStore *tb_chunk_store_create(void) {
  TbChunkStore *store = tb_alloc(sizeof *store);
  store->holders = 1;
  return store;
}

static void free_chunk(Chunk *chunk) {
  free(chunk->bytes);
  free(chunk);
}

void tb_chunk_store_release(TbChunkStore *store) {
  if (--store->holders > 0) return;
  tb_array_each (chunk, &store->spare) free_chunk(*chunk);
  ZSTD_freeCCtx(store->packer);
  ZSTD_freeDCtx(store->unpacker);
  tb_array_free(&store->spare);
  tb_array_free(&store->moves);
  free(store);
}

size_t tb_chunk_store_size(const TbChunkStore *store) { return store->size; }

static const char *bytes_of(Chunk *chunk, TbChunkStore *store) {
  if (chunk->bytes) return chunk->bytes;
  chunk->bytes = tb_realloc(NULL, TB_CHUNK_SIZE);
  store->size += TB_CHUNK_SIZE;
  ZSTD_decompressDCtx(store->unpacker, chunk->bytes, TB_CHUNK_SIZE, chunk->packed,
                      (size_t)chunk->packed_size);
  return chunk->bytes;
}

// One that does not shrink stays as it is, and is not tried again.
static void pack_chunk(Chunk *chunk, TbChunkStore *store) {
  if (chunk->packed_size == 0) {
    char packed[TB_CHUNK_SIZE];
    size_t size =
        ZSTD_compressCCtx(store->packer, packed, sizeof packed, chunk->bytes, TB_CHUNK_SIZE, PACKING_LEVEL);
    chunk->packed_size = ZSTD_isError(size) ? TB_CHUNK_SIZE : (int)size;
    if (ZSTD_isError(size)) return;
    chunk->packed = memcpy(tb_realloc(NULL, size), packed, size);
    store->size += size;
  }
  if (!chunk->packed || !chunk->bytes) return;
  free(chunk->bytes);
  chunk->bytes = NULL;
  store->size -= TB_CHUNK_SIZE;
}

static void move_some(void *context, int first, int end, int worker) {
  (void)worker;
  for (const Move *move = (Move *)context + first; move < (Move *)context + end; move++)
    memcpy(move->to, move->from, TB_CHUNK_SIZE);
}

// One core cannot use all of the memory's bandwidth.
static void make_moves(TbChunkStore *store) {
  tb_parallel_for(move_some, store->moves.items, store->moves.count, 32);
  store->moves.count = 0;
}

static Chunk *copy_chunk(TbChunkStore *store, const char *bytes) {
  Chunk *chunk = store->spare.count > 0 ? tb_array_pop(&store->spare) : tb_alloc(sizeof *chunk);
  if (!chunk->bytes) chunk->bytes = tb_realloc(NULL, TB_CHUNK_SIZE);
  store->size += TB_CHUNK_SIZE;
  chunk->holders = 1;
  tb_array_push(&store->moves, (Move){chunk->bytes, bytes});
  return chunk;
}

static void release_chunk(Chunk *chunk, TbChunkStore *store) {
  if (--chunk->holders > 0) return;
  store->size -= (size_t)((chunk->bytes ? TB_CHUNK_SIZE : 0) + (chunk->packed ? chunk->packed_size : 0));
  free(chunk->packed);
  *chunk = (Chunk){.bytes = chunk->bytes};
  if (store->spare.count < MOST_SPARE_CHUNKS)
    tb_array_push(&store->spare, chunk);
  else
    free_chunk(chunk);
}

static void release_span(SpanCopy *copy, TbChunkStore *store) {
  if (!copy || --copy->holders > 0) return;
  for (int i = 0; i < copy->chunk_count; i++) release_chunk(copy->chunks[i], store);
  free(copy);
}

void tb_page_release(TbPage *page, TbChunkStore *store) {
  if (--page->holders > 0) return;
  for (int i = 0; i < page->span_count; i++) release_span(page->spans[i].copy, store);
  tb_page_destroy(page);
}

static char *chunk_of(const TbPageSpan *span, int index) {
  return span->bytes + (size_t)index * TB_CHUNK_SIZE;
}

// Brings `span->copy` up to date, and returns the chunks that seem to have stopped changing.
static uint64_t copy_span(TbPageSpan *span, TbChunkStore *store) {
  SpanCopy *old = span->copy;
  Chunk *chunks[TB_SPAN_CHUNKS];
  uint64_t changed = 0, calm = old ? 0 : tb_span_all_chunks(span);
  for (uint64_t open = tb_span_all_chunks(span) & ~span->guarded; open; open &= open - 1) {
    int i = __builtin_ctzll(open);
    ASAN_UNPOISON_MEMORY_REGION(chunk_of(span, i), TB_CHUNK_SIZE);
    if (!old || memcmp(bytes_of(old->chunks[i], store), chunk_of(span, i), TB_CHUNK_SIZE) != 0) {
      chunks[i] = copy_chunk(store, chunk_of(span, i));
      span->calm_count[i] = 0;
      changed |= 1ULL << i;
    } else if (++span->calm_count[i] >= COPIES_TO_GUARD) {
      calm |= 1ULL << i;
    }
  }
  span->faults = 0;
  if (!changed) return calm;
  span->copy = tb_realloc(NULL, sizeof *old + (size_t)span->chunk_count * sizeof(Chunk *));
  *span->copy = (SpanCopy){.holders = 1, .chunk_count = span->chunk_count};
  for (int i = 0; i < span->chunk_count; i++) {
    bool is_shared = old && !(changed >> i & 1);
    span->copy->chunks[i] = is_shared ? old->chunks[i] : chunks[i];
    if (is_shared) old->chunks[i]->holders++;
  }
  release_span(old, store);
  return calm;
}

TbPagesCopy *tb_pages_copy(const TbPages *pages, TbChunkStore *store) {
  TbPagesCopy *copy = tb_alloc(sizeof *copy);
  copy->store = store;
  store->holders++;
  size_t size = 0;
  tb_array_each (page, pages) size += (*page)->size;
  tb_array_reserve(&copy->pages, pages->count);
  tb_array_each (listed, pages) {
    TbPage *page = *listed;
    page->holders++;
    tb_array_push(&copy->pages, page);
    if (!page->spans) tb_page_divide(page);
    for (TbPageSpan *span = page->spans; span < page->spans + page->span_count; span++) {
      uint64_t calm = copy_span(span, store);
      if (calm && size / TB_CHUNK_SIZE > CHUNKS_TO_GUARD) tb_span_guard(page, span, calm);
      span->copy->holders++;
      tb_array_push(&copy->spans, span->copy);
    }
  }
  make_moves(store);
  return copy;
}

static void restore_span(TbPageSpan *span, SpanCopy *copy, TbChunkStore *store) {
  uint64_t stale = tb_span_all_chunks(span) & ~span->guarded;
  for (int i = 0; span->copy != copy && i < span->chunk_count; i++)
    if (span->copy->chunks[i] != copy->chunks[i]) stale |= 1ULL << i;
  tb_span_unguard(span, stale);
  ASAN_UNPOISON_MEMORY_REGION(span->bytes, (size_t)span->chunk_count * TB_CHUNK_SIZE);
  for (; stale; stale &= stale - 1) {
    int i = __builtin_ctzll(stale);
    tb_array_push(&store->moves, (Move){chunk_of(span, i), bytes_of(copy->chunks[i], store)});
  }
  copy->holders++;
  release_span(span->copy, store);
  span->copy = copy;
}

void tb_pages_restore(TbPages *pages, const TbPagesCopy *copy) {
  tb_array_each (page, &copy->pages) (*page)->holders++;
  tb_array_each (page, pages) tb_page_release(*page, copy->store);
  pages->count = 0;
  SpanCopy **next = copy->spans.items;
  tb_array_each (page, &copy->pages) {
    tb_array_push(pages, *page);
    for (int i = 0; i < (*page)->span_count; i++) restore_span(&(*page)->spans[i], *next++, copy->store);
  }
  make_moves(copy->store);
}

TbCopiedPage tb_pages_copy_find(const TbPagesCopy *copy, const void *address) {
  SpanCopy *const *spans = copy->spans.items;
  tb_array_each (page, &copy->pages) {
    if ((uintptr_t)address - (uintptr_t)(*page)->bytes < (*page)->size)
      return (TbCopiedPage){*page, spans, copy->store};
    spans += (*page)->span_count;
  }
  return (TbCopiedPage){0};
}

const void *tb_copied_page_at(TbCopiedPage copied, const void *address) {
  size_t offset = (size_t)((const char *)address - copied.page->bytes), chunk = offset / TB_CHUNK_SIZE;
  return bytes_of(copied.spans[chunk / TB_SPAN_CHUNKS]->chunks[chunk % TB_SPAN_CHUNKS], copied.store) +
         offset % TB_CHUNK_SIZE;
}

void tb_pages_copy_pack(const TbPagesCopy *copy) {
  TbChunkStore *store = copy->store;
  if (!store->packer) store->packer = ZSTD_createCCtx();
  if (!store->unpacker) store->unpacker = ZSTD_createDCtx();
  if (!store->packer || !store->unpacker) return;
  SpanCopy **next = copy->spans.items;
  tb_array_each (page, &copy->pages) {
    for (int i = 0; i < (*page)->span_count; i++, next++) {
      // The next copy will be compared with the latest, which the page holds too.
      const SpanCopy *latest = (*page)->spans[i].copy;
      for (int j = 0; j < (*next)->chunk_count; j++)
        if ((*next)->chunks[j] != latest->chunks[j]) pack_chunk((*next)->chunks[j], store);
    }
  }
}

void tb_pages_copy_destroy(TbPagesCopy *copy) {
  tb_array_each (span, &copy->spans) release_span(*span, copy->store);
  tb_array_each (page, &copy->pages) tb_page_release(*page, copy->store);
  tb_chunk_store_release(copy->store);
  tb_array_free(&copy->spans);
  tb_array_free(&copy->pages);
  free(copy);
}
