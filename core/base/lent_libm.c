#define _GNU_SOURCE // NOLINT: for sincos
#include "base/lent_libm.h"

#include "base/libm.h"
#include "tumble/platform.h"

#include <math.h>
#include <stdlib.h>

void tb_libm_lend(TbLibrary *library, const char *symbol) {
#define IMPORT(type, name) {#name, (void (*)(void))(name)},
  static const TbImport imports[] = {TB_LIBM_ALL(IMPORT) IMPORT(void, qsort){0}};
  tb_library_rebind(library, symbol, imports);
}

// Chipmunk, ODE, its libccd, and Qhull.
__attribute__((constructor)) static void lend_to_linked_libraries(void) {
  static const char *const symbols[] = {"cpBodyInit", "dWorldCreate", "ccdMPRPenetration", "qh_new_qhull"};
  for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) tb_libm_lend(NULL, symbols[i]);
}

void tb_libm_lend_to_lua(void) { tb_libm_lend(NULL, "lua_call"); }
