#include "platform/library.h"

#include "platform/windows/system.h"

#include <stdio.h>

TbLibrary *tb_library_load(const char *name, int version, const char **fault) {
  static char message[768];
  char file[128];
  snprintf(file, sizeof file, "lib%s-%d.dll", name, version);
  HMODULE library = LoadLibraryA(file);
  if (library) return (TbLibrary *)library;
  const char *reason = tb_windows_reason(GetLastError());
  snprintf(message, sizeof message, "%s: %s", file, reason);
  *fault = message;
  return NULL;
}

void *tb_library_symbol(TbLibrary *library, const char *name) {
  return (void *)GetProcAddress((HMODULE)library, name);
}

// Here every library is built with Tumble's own functions linked into it.
void tb_library_rebind(TbLibrary *library, const char *symbol, const TbImport *imports) {
  (void)library;
  (void)symbol;
  (void)imports;
}
