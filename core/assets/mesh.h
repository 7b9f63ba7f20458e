// Triangle meshes from OBJ and glTF files.
#pragma once

#include "base/text.h"
#include "tumble/inspect.h"

// `path`, and every file that it refers to, must lie within `root`. NULL, with the reason in `why`, on
// failure.
TbMesh *tb_mesh_read(const char *root, const char *path, TbText *why);
void tb_mesh_free(TbMesh *mesh);
