// The programs that draw solids, their shadows and the sky. Each is compiled when it is first used.
#pragma once

#include "player/draw3d/lighting.h"
#include "player/gpu/gl.h"
#include "view/lens.h"

// A software renderer runs both sides of every branch, so each mix of these is a program of its own.
typedef enum TbShaderFeature {
  TB_TEXTURED = 1,
  TB_ALPHA_TESTED = 2,
  TB_SHADOWED = 4,
  TB_INFINITE_PLANE = 8, // a plane
  TB_DEPTH_ONLY = 16,    // depth alone, as the sun sees it
  TB_SHADER_VARIANTS = 32
} TbShaderFeature;

enum { TB_IMAGE_UNIT, TB_SHADOW_UNIT };

typedef struct TbPrograms3D {
  GLuint solids[TB_SHADER_VARIANTS], sky;
  GLuint empty_vertex_array;
  bool has_one_tap; // of the shadow map, and not four
} TbPrograms3D;

// 0 on failure, with the reason in SDL_GetError.
GLuint tb_mesh_program(TbPrograms3D *shaders, int features);
// Uses the program, and gives it the view and the light.
void tb_program_begin(GLuint program, const TbView3D *view, const TbLighting *lighting);
// Fills what the depth buffer shows to be empty.
void tb_draw_sky(TbPrograms3D *shaders, const TbView3D *view, const TbLighting *lighting);

// These set a uniform of the program in use.
void tb_uniform_number(GLuint program, const char *name, double value);
void tb_uniform_vector(GLuint program, const char *name, TbVec3 value);
void tb_uniform_axes(GLuint program, const char *name, TbMat3 value);
