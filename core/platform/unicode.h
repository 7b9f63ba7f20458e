// UTF-16 and UTF-8, as the system converts them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Converts until the input ends, or comes to half a pair or half a unit. It moves `in` and `out` on, and
// takes what it has read from `left`. `out` needs room for one and a half times `left`.
void tb_utf16_to_utf8(bool is_big_endian, const char **in, size_t *left, char **out);
// How many bytes at the start of the text are valid.
size_t tb_utf8_valid_length(const char *text, size_t size);
