#include "platform/library.h"

#include <dlfcn.h>
#include <stdio.h>

TbLibrary *tb_library_load(const char *name, int version, const char **fault) {
  char file[128];
  snprintf(file, sizeof file, "lib%s.so.%d", name, version);
  TbLibrary *library = dlopen(file, RTLD_LAZY | RTLD_NODELETE);
  if (!library) *fault = dlerror();
  return library;
}

void *tb_library_symbol(TbLibrary *library, const char *name) { return dlsym(library, name); }
