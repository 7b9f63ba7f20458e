// Bytes that were compressed, or not, and then written as base64.
#pragma once

#include "base/text.h"

#include <stdint.h>

// Appends to `bytes`, with no zero after them.
bool tb_decode_base64(const char *text, TbText *bytes, TbText *why);
// `compression` is "", "zlib", "gzip" or "zstd". Fails, with the reason in `why`, unless the text holds
// exactly `size` bytes, and never unpacks more.
bool tb_unpack(const char *text, const char *compression, uint8_t *bytes, int size, TbText *why);
