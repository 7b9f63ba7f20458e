// The size of a PNG or JPEG, read from its header. Only the player decodes pixels.
#pragma once

#include "base/text.h"

#include <stddef.h>

enum { TB_MAX_IMAGE_SIDE = 16384 };

bool tb_image_measure(const char *file, int *width, int *height, TbText *why);
bool tb_image_measure_bytes(void *bytes, size_t size, int *width, int *height, TbText *why);
