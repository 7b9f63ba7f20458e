#include "platform/locale.h"

#include <locale.h>

TbLocale *tb_locale_suspend(void) { return (TbLocale *)uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0)); }

void tb_locale_resume(TbLocale *suspended) { freelocale(uselocale((locale_t)suspended)); }
