// The encodings that text files come in.
#pragma once

#include "base/text.h"

// The first byte that is not UTF-8, or NULL.
const char *tb_text_find_non_utf8(const TbText *text);
// Of a place in the text, from 1.
int tb_text_line_at(const TbText *text, const char *place);
