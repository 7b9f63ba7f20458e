// Giving Tumble's maths to the shared libraries whose results reach the simulation.
#define _GNU_SOURCE // NOLINT: for sincos
#include "base/maths/libm.h"
#include "platform/rebind.h"
#include "tumble/platform.h"

#include <math.h>
#include <stdlib.h>

// From now on, the library that defines `symbol` calls the functions of base/maths/libm.h, and the qsort of
// base/sort.c, in place of the system's.
static void lend(const char *symbol) {
#define IMPORT(type, name) {#name, (void (*)(void))(name)},
  static const TbImport imports[] = {TB_LIBM_ALL(IMPORT) IMPORT(void, qsort){0}};
  tb_library_rebind(symbol, imports);
}

// Chipmunk, ODE, its libccd, Qhull, Recast, Detour and DetourCrowd.
__attribute__((constructor)) static void lend_to_linked_libraries(void) {
  static const char *const symbols[] = {"cpBodyInit",       "dWorldCreate",         "ccdMPRPenetration",
                                        "qh_new_qhull",     "_Z15rcAllocPolyMeshv", "_Z14dtAllocNavMeshv",
                                        "_Z12dtAllocCrowdv"};
  for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) lend(symbols[i]);
}

void tb_libm_lend_to_lua(void) { lend("lua_call"); }
