// Giving Tumble's maths to a shared library whose results reach the simulation.
#pragma once

#include "platform/library.h"

// From now on, the library that defines `symbol` calls the functions of base/libm.h, and the qsort of
// base/sort.c, in place of the system's.
// With no `library`, the symbol is looked for in the whole program.
void tb_libm_lend(TbLibrary *library, const char *symbol);
