// The programs that draw meshes, their shadows and the sky. Each is compiled when it is first used.
#pragma once

#include "player/draw3d/lighting.h"
#include "player/gpu/program.h"
#include "player/gpu/vertex_array.h"
#include "view/lens.h"

// A software renderer runs both sides of every branch, so each mix of these is a program of its own.
typedef enum TbShaderFeature {
  TB_TEXTURED = 1,
  TB_ALPHA_TESTED = 2,
  TB_SHADOWED = 4,
  TB_INFINITE_PLANE = 8,
  TB_DEPTH_ONLY = 16, // depth alone, as the sun sees it
  TB_SHADER_VARIANTS = 32
} TbShaderFeature;

enum { TB_IMAGE_UNIT, TB_SHADOW_UNIT };

typedef struct TbPrograms3D {
  TbProgram meshes[TB_SHADER_VARIANTS], sky;
  TbVertexArray empty_vertex_array;
  bool has_one_tap; // of the shadow map, and not four
} TbPrograms3D;

// None on failure, with the reason in SDL_GetError.
TbProgram tb_mesh_program(TbPrograms3D *programs, int features);
// Uses the program, and gives it the view and the light.
void tb_program_begin(TbProgram program, const TbView3D *view, const TbLighting *lighting);
// Fills what the depth buffer shows to be empty.
void tb_draw_sky(TbPrograms3D *programs, const TbView3D *view, const TbLighting *lighting);
