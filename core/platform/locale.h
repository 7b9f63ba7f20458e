// Keeping the user's locale away from numbers that are read or written as text.
#pragma once

typedef struct TbLocale TbLocale;

// Numbers have a decimal point on this thread between these two, whatever locale the program has set.
TbLocale *tb_locale_suspend(void);
void tb_locale_resume(TbLocale *suspended);
