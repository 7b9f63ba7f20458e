// Triangle meshes from OBJ and glTF files.
#pragma once

#include "assets/model_data.h"
#include "base/memory.h"
#include "base/text.h"
#include "tumble/image.h"
#include "tumble/inspect.h"

enum { TB_MAX_MESH_TRIANGLES = 1000000, TB_MAX_MESH_VERTICES = 3 * TB_MAX_MESH_TRIANGLES };

typedef TB_ARRAY(char *) TbPaths;

// `path`, and every file that it refers to, must lie within `root`. NULL, with the reason in `why`, on
// failure. What it had to do without is appended to `warning`, and the files that it asked for to `parts`,
// for the caller to free.
TbMesh *tb_mesh_read(const char *root, const char *path, TbPaths *parts, TbText *warning, TbText *why);
void tb_mesh_free(TbMesh *mesh);
