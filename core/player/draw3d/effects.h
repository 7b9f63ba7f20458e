// An Effect3D: its flash and dissolve, and a game's own shader as part of the mesh program.
#pragma once

#include "player/draw3d/draw_list.h"
#include "player/materials/shader_cache.h"

// Set `shaders` before use.
typedef struct TbEffects3D {
  TbShaderCache *shaders;
  TbShaderMaterial material; // of the item in hand
} TbEffects3D;

// The program with these features and the effect's shader. None if it has no shader, or with a fault noted if
// that or its uniforms will not do.
TbProgram tb_effect_program(TbEffects3D *effects, TbWorld *world, const TbEffect *effect, int features);
// Gives the item's effect to the program in use, which is the one that was last asked for if there was one.
void tb_effect_bind(TbEffects3D *effects, const TbDrawItem *item, TbProgram program);
