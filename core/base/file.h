// Whole files. A function that fails appends the reason to `why`.
#pragma once

#include "base/text.h"
#include "tumble/files.h"

#include <stdint.h>
#include <stdio.h>

// For reading. NULL unless it is a regular file within the limit.
FILE *tb_file_open(const char *path, TbText *why);
bool tb_file_read(const char *path, TbText *contents, TbText *why);
// `tb_file_save`, for text.
bool tb_file_replace(const char *path, const char *contents, TbText *why);
// Differs after each save of the file. 0 if there is none.
uint64_t tb_file_stamp(const char *path);
