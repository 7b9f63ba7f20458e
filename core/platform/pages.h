// Memory straight from the system, and noticing writes to it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Sizes, and offsets into what is mapped, are multiples of this.
enum { TB_PAGES_GRAIN = 16 << 10 };

// Zeroed. NULL if the system has none left.
void *tb_pages_map(size_t size);
void tb_pages_unmap(void *start, size_t size);
// As `realloc`, with no copying. NULL if that cannot be done, and the memory is then as it was.
void *tb_pages_remap(void *start, size_t size, size_t new_size);
// False if it cannot be done, as where the system's own pages are larger than the grain.
bool tb_pages_protect(void *start, size_t size, bool is_read_only);

// Has a write to protected memory call `allow`, on the thread that made it, as a signal handler is called.
// If that returns true the write is tried again, and else the fault goes to whoever had it before. NULL ends
// this.
void tb_pages_catch_writes(bool (*allow)(void *address));
