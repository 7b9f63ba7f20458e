// Changing what a shared library imports.
#pragma once

typedef struct TbImport {
  const char *name;
  void (*function)(void);
} TbImport;

// Has whichever file defines `symbol` call these functions in place of those that it imports by their names.
// No other file is touched, and unloading Tumble undoes it. The list ends with zeros.
void tb_library_rebind(const char *symbol, const TbImport *imports);
