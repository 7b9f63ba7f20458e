// A material's numbers and maps, as shaders/3d/material.glsl takes them.
#pragma once

#include "player/draw3d/draw_list.h"
#include "player/draw3d/quality.h"

// The TbShaderFeatures that the material needs in a view, besides those of its base colour.
int tb_material_features(const TbMaterial *material);
// Gives the program in use all of the item's material that these features read.
void tb_material_bind(const TbDrawItem *item, int features, TbProgram program, TbTextureCache *textures,
                      TbQuality quality);
