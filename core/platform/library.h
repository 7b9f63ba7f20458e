// Shared libraries that are loaded only when they are needed.
#pragma once

typedef struct TbLibrary TbLibrary;

// By its bare name, such as "assimp", and its major version. It stays loaded until the program ends.
// On failure it returns NULL and sets `fault`, which lasts until the next call.
TbLibrary *tb_library_load(const char *name, int version, const char **fault);
// NULL if it has none of that name.
void *tb_library_symbol(TbLibrary *library, const char *name);

typedef struct TbImport {
  const char *name;
  void (*function)(void);
} TbImport;

// Has whichever file defines `symbol` call these functions in place of those that it imports by their names.
// No other file is touched, and unloading Tumble undoes it. With no `library`, the symbol is looked for in
// the whole program. The list ends with zeros.
void tb_library_rebind(TbLibrary *library, const char *symbol, const TbImport *imports);
