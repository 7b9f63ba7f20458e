// Files that the runtime reads and writes for itself.
#pragma once

#include "tumble/types.h"

/// Whether `path` names a regular file that can be read, and lies within the game's folder.
TB_API bool tb_world_has_file(TbWorld *world, const char *path);
/// The path from the game's folder to a file in it, or NULL. It lasts until the next call to this.
TB_API const char *tb_world_relative_path(TbWorld *world, const char *path);
/// Replaces a file anywhere, whole or not at all, and makes the folders above it.
TB_API bool tb_world_write_file(TbWorld *world, const char *path, const char *text);
