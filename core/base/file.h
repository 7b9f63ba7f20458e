// Whole files and paths. A function that fails appends the reason to `why`.
#pragma once

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>

enum { TB_MAX_FILE_MEGABYTES = 256 };

// For reading. NULL unless it is a regular file within the limit.
FILE *tb_file_open(const char *path, TbText *why);
bool tb_file_read(const char *path, TbText *contents, TbText *why);
// Writes beside `path` and renames, so that a crash or a full disk leaves the old file whole.
bool tb_file_replace(const char *path, const char *contents, TbText *why);
// Differs after each save of the file. 0 if there is none.
uint64_t tb_file_stamp(const char *path);
bool tb_path_is_folder(const char *path);

// The results are absolute and free of links. The caller frees them. NULL on failure.
char *tb_path_resolve(const char *path, TbText *why);
// Also fails unless `relative` names a file that lies within `root`, which must itself be resolved.
char *tb_path_resolve_within(const char *root, const char *relative, TbText *why);
// The same check for a file that a game can do without: it passes if there is none.
bool tb_path_check_optional(const char *root, const char *relative, TbText *why);
