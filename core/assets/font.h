// TrueType and OpenType files, as far as a headless world knows them.
#pragma once

#include "base/text.h"

// Whether FreeType, with which the player draws, can use the file. If not, the reason is appended to `why`.
bool tb_font_is_sound(const char *file, TbText *why);
