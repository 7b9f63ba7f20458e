// Renderable3D, lit by a sun and the sky, with one instanced draw call for each kind of opaque shape.
#pragma once

#include "player/camera.h"
#include "player/gl.h"

typedef struct TbInstance {
  float position[3]; // from the eye, which keeps floats precise far from the origin
  float rotation[4];
  float half_size[3];
  uint8_t color[4];
} TbInstance;

typedef struct TbUploadedMesh {
  GLuint vertex_array;
  int index_count;
} TbUploadedMesh;

typedef struct TbRenderer3D {
  GLuint solid_program, sky_program;
  GLuint instance_buffer, empty_vertex_array;
  TB_ARRAY(TbUploadedMesh) meshes; // by TbShapeKind, each made when it is first drawn
  TB_ARRAY(TbInstance) instances;
} TbRenderer3D;

bool tb_renderer_3d_init(TbRenderer3D *renderer);
void tb_renderer_3d_free(TbRenderer3D *renderer);

void tb_draw_sky(const TbRenderer3D *renderer);
// Uses the list up. The bound framebuffer must have a cleared depth buffer.
void tb_draw_3d(TbRenderer3D *renderer, TbDrawables *list, const TbCamera3D *camera);
