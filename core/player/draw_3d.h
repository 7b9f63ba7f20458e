// 3D shapes, lit by a sun and the sky, with one instanced draw call for each opaque model.
#pragma once

#include "player/model_cache.h"
#include "view/lens.h"

typedef struct TbInstance {
  float position[3]; // from the eye, which keeps floats precise far from the origin
  float rotation[4];
  float scale[3];
  uint8_t color[4];
} TbInstance;

typedef struct TbRenderer3D {
  GLuint solid_program, sky_program;
  GLuint instance_buffer, empty_vertex_array;
  TbModelCache models;
  TB_ARRAY(TbInstance) instances;
} TbRenderer3D;

bool tb_renderer_3d_init(TbRenderer3D *renderer);
void tb_renderer_3d_free(TbRenderer3D *renderer);

void tb_draw_sky(const TbRenderer3D *renderer);
// Reorders the list. The bound framebuffer must have a depth buffer.
// Faces that wires will lie on stand back a little, so that those show.
void tb_draw_3d(TbRenderer3D *renderer, TbDrawables *list, const TbView3D *camera, bool under_wires);
// The shapes' edges, unlit, and faint where something is in front of them.
void tb_draw_wires_3d(TbRenderer3D *renderer, TbDrawables *list, const TbView3D *camera, double width);
