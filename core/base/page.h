// A stretch of a world's memory, which knows what part of it may have changed since it was last copied.
//
// It is copied in chunks. One that stays the same is made read-only, and the first write to it faults and
// makes it writable again. So what is static or asleep costs a snapshot nothing, and no code that writes has
// anything to report.
#pragma once

#include "platform/pages.h"

#include <stdint.h>

enum { TB_CHUNK_SIZE = TB_PAGES_GRAIN, TB_SPAN_CHUNKS = 64 };

// Up to 64 chunks in a row.
typedef struct TbPageSpan {
  char *bytes;
  int chunk_count;
  int faults;                         // since it was last copied
  uint64_t guarded;                   // a bit for each chunk that is read-only, and so is as in `copy`
  struct TbSpanCopy *copy;            // the last that was taken or put back
  uint8_t calm_count[TB_SPAN_CHUNKS]; // copies in a row that found each chunk unchanged
} TbPageSpan;

typedef struct TbPage {
  char *bytes;
  size_t size;
  int holders;     // its pools, and each copy of them. The address is kept for as long as there is one
  int watch_place; // among those that have had a chunk guarded, or TB_NONE
  int span_count;
  TbPageSpan *spans; // NULL until it is first copied
} TbPage;

// Zeroed, with one holder. The size is rounded up to whole chunks.
TbPage *tb_page_create(size_t size);
// Only for one that has never been copied. It may move.
void tb_page_resize(TbPage *page, size_t size);
// The caller has let go of the copies in its spans.
void tb_page_destroy(TbPage *page);

void tb_page_divide(TbPage *page);
// `chunks` has a bit for each. Guarding may fail, and `guarded` tells.
void tb_span_guard(TbPage *page, TbPageSpan *span, uint64_t chunks);
void tb_span_unguard(TbPageSpan *span, uint64_t chunks);

static inline uint64_t tb_span_all_chunks(const TbPageSpan *span) {
  return UINT64_MAX >> (TB_SPAN_CHUNKS - span->chunk_count);
}

// Under AddressSanitizer, these say which bytes are no block's.
#ifdef TB_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif
