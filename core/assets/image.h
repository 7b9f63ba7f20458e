// The size of a PNG or JPEG, read from its header. Only the player decodes pixels.
#pragma once

#include "base/text.h"

#include <stddef.h>

enum { TB_MAX_IMAGE_SIDE = 16384 };

bool tb_image_measure(const char *file, int *width, int *height, TbText *why);
// The same checks, of an image that lies in memory.
bool tb_image_check_bytes(void *bytes, size_t size, TbText *why);
