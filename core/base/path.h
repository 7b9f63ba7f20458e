// Paths, and keeping them inside a game's folder. A function that fails appends the reason to `why`.
#pragma once

#include "base/text.h"

bool tb_path_is_folder(const char *path);
// As tb_path_tidy_into. The caller frees the result.
char *tb_path_tidy(const char *path);

// The results are absolute and free of links. The caller frees them. NULL on failure.
char *tb_path_resolve(const char *path, TbText *why);
// Also fails unless `relative` names a file that lies within `root`, which must itself be resolved.
char *tb_path_resolve_within(const char *root, const char *relative, TbText *why);
// The same check for a file that a game can do without: it passes if there is none, in any letter case.
bool tb_path_check_optional(const char *root, const char *relative, TbText *why);
