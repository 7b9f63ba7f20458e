// Darkness and lights. The lights are summed in a map of half the picture's size, which then multiplies it.
#pragma once

#include "player/draw2d/canvas.h"
#include "player/light2d/rays.h"
#include "view/lamps.h"
#include "view/lens.h"

// Lengths are shares of the light's radius.
typedef struct TbLightVertex {
  float x, y, u, v; // in pixels; and from the light, in the world's axes
  float color[3], falloff;
  float beam[2], cone_start, cone_end; // the angles from the beam over which it fades
  float first_ray, ray_count, softness, wall_depth;
} TbLightVertex;

// All zero is ready for use.
typedef struct TbLightRenderer {
  TbProgram light_program, darkness_program;
  TbRenderTarget map;
  TbTexture ray_texture;
  TbVertexArray quads, no_vertices;
  TbLamps lamps;
  TbDrawables casters;
  TbRayCaster ray_caster;

  // Of the lights that wait to be drawn.
  TB_ARRAY(TbLightVertex) vertices;
  TB_ARRAY(uint32_t) indices;
  TbLightRay *rays;
  int ray_count;
} TbLightRenderer;

// Lights what the canvas has drawn inside its clip.
void tb_draw_lights(TbLightRenderer *renderer, TbCanvas *canvas, TbWorld *world, const TbAmbient2D *ambient,
                    const TbLens *lens, double alpha);
void tb_light_renderer_free(TbLightRenderer *renderer);
