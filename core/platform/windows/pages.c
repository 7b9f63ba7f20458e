#include "platform/pages.h"

#include "platform/windows/system.h"

void *tb_pages_map(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

void tb_pages_unmap(void *start, size_t size) {
  (void)size;
  VirtualFree(start, 0, MEM_RELEASE);
}

void *tb_pages_remap(void *start, size_t size, size_t new_size) {
  (void)start, (void)size, (void)new_size;
  return NULL;
}

bool tb_pages_protect(void *start, size_t size, bool is_read_only) {
  DWORD earlier;
  return VirtualProtect(start, size, is_read_only ? PAGE_READONLY : PAGE_READWRITE, &earlier);
}

static bool (*_Atomic allow_write)(void *address);

static LONG CALLBACK handle_fault(EXCEPTION_POINTERS *fault) {
  const EXCEPTION_RECORD *record = fault->ExceptionRecord;
  bool (*allow)(void *) = allow_write;
  if (!allow || record->ExceptionCode != EXCEPTION_ACCESS_VIOLATION ||
      record->ExceptionInformation[0] != EXCEPTION_WRITE_FAULT)
    return EXCEPTION_CONTINUE_SEARCH;
  DWORD error = GetLastError();
  bool is_allowed = allow((void *)record->ExceptionInformation[1]);
  SetLastError(error);
  return is_allowed ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
}

void tb_pages_catch_writes(bool (*allow)(void *address)) {
  static void *handler;
  allow_write = allow;
  if (allow && !handler) handler = AddVectoredExceptionHandler(true, handle_fault);
  if (!allow && handler && RemoveVectoredExceptionHandler(handler)) handler = NULL;
}
