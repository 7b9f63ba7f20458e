// The backdrop, and what a sky image gives to the surfaces under it.
#pragma once

#include "player/draw3d/shading/programs.h"
#include "player/gpu/texture_cache.h"

// All zero is ready for use.
typedef struct TbSky {
  TbProgram gradient, pictured, blur;
  TbVertexArray empty_vertex_array;
  TbTexture *image;    // of this frame, or NULL
  TbRenderTarget maps; // see shaders/3d/sky_maps.glsl
  uint64_t key;        // of the image that they were made from
} TbSky;

// Call in each frame, before the rest. It makes the maps if the image is new.
void tb_sky_prepare(TbSky *sky, const TbLighting *lighting, TbTextureCache *textures);
// Lets the program in use read the maps.
void tb_sky_bind(TbSky *sky, TbProgram program, const TbLighting *lighting, TbSamplerCache *samplers);
// Fills what the depth buffer shows to be empty.
void tb_sky_draw(TbSky *sky, const TbView3D *view, const TbLighting *lighting, TbSamplerCache *samplers);
