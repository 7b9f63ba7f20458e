// Shared libraries that are loaded only when they are needed.
#pragma once

typedef struct TbLibrary TbLibrary;

// By its bare name, such as "assimp", and its major version. It stays loaded until the program ends.
// On failure it returns NULL and sets `fault`, which lasts until the next call.
TbLibrary *tb_library_load(const char *name, int version, const char **fault);
// NULL if it has none of that name.
void *tb_library_symbol(TbLibrary *library, const char *name);
