// The two models of a mesh file.
#pragma once

#include "player/draw3d/models/model.h"

// All its nodes at rest, joined into as few parts as can be.
TbModel tb_model_create_still(const TbMesh *mesh);
// Its primitives as they are, for the vertex shader to pose.
TbModel tb_model_create_posed(const TbMesh *mesh);
