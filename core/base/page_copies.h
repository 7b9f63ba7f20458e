// Copies of a list of pages, which share every chunk that they can with one another.
#pragma once

#include "base/memory.h"
#include "base/page.h"

typedef TB_ARRAY(TbPage *) TbPages;

// Where the copies of one world keep their chunks.
typedef struct TbChunkStore TbChunkStore;
typedef struct TbPagesCopy TbPagesCopy;

TbChunkStore *tb_chunk_store_create(void);
// It goes once its last copy has gone too.
void tb_chunk_store_release(TbChunkStore *store);
// The bytes that its copies hold.
size_t tb_chunk_store_size(const TbChunkStore *store);

// Lets go of a page, which ends it if nothing else holds it. `store` may be NULL if it was never copied.
void tb_page_release(TbPage *page, TbChunkStore *store);

TbPagesCopy *tb_pages_copy(const TbPages *pages, TbChunkStore *store);
// Makes `pages` the list that was copied, with the same bytes at the same addresses.
void tb_pages_restore(TbPages *pages, const TbPagesCopy *copy);
// Compresses its chunks. Each is expanded again when it is next needed, and stays so.
void tb_pages_copy_pack(const TbPagesCopy *copy);
void tb_pages_copy_destroy(TbPagesCopy *copy);

typedef struct TbCopiedPage {
  const TbPage *page; // NULL if there is none
  struct TbSpanCopy *const *spans;
  TbChunkStore *store;
} TbCopiedPage;

// The page that had this address.
TbCopiedPage tb_pages_copy_find(const TbPagesCopy *copy, const void *address);
// Where the copy has what was at an address of that page: one aligned word, since chunks lie apart.
const void *tb_copied_page_at(TbCopiedPage copied, const void *address);
