#define _GNU_SOURCE

#include "player/window/driver.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

static int pin_if_driver(struct dl_phdr_info *library, size_t size, void *unused) {
  (void)size, (void)unused;
  const char *name = library->dlpi_name;
  if (strstr(name, "_dri.so") || strstr(name, "libgallium")) dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
  return 0;
}

void tb_driver_keep_loaded(void) { dl_iterate_phdr(pin_if_driver, NULL); }
