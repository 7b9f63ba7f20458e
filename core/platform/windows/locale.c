#include "platform/locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

// This C library has one locale for the whole process. NULL stands for "C", which it nearly always is.
TbLocale *tb_locale_suspend(void) {
  const char *name = setlocale(LC_NUMERIC, NULL);
  char *suspended = strcmp(name, "C") == 0 ? NULL : _strdup(name);
  if (suspended) setlocale(LC_NUMERIC, "C");
  return (TbLocale *)suspended;
}

void tb_locale_resume(TbLocale *suspended) {
  if (suspended) setlocale(LC_NUMERIC, (const char *)suspended);
  free(suspended);
}
