#include "platform/rebind.h"

// Here every library is built with Tumble's own functions linked into it.
void tb_library_rebind(const char *symbol, const TbImport *imports) {
  (void)symbol;
  (void)imports;
}
