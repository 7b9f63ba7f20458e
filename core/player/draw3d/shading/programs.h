// The programs that draw meshes and their shadows. Each is compiled when it is first used.
#pragma once

#include "assets/material.h"
#include "base/map.h"
#include "player/draw3d/shading/lighting.h"
#include "player/gpu/program.h"
#include "player/gpu/vertex_array.h"
#include "view/lens.h"

// A software renderer runs both sides of every branch, so each mix of these is a program of its own. The
// shaders have a macro of each name.
#define TB_SHADER_FEATURES(X)                                                                                \
  X(TEXTURED)                                                                                                \
  X(ALPHA_TESTED)                                                                                            \
  X(BILLBOARD)                                                                                               \
  X(POSED)                                                                                                   \
  X(SKINNED)                                                                                                 \
  X(EFFECT) /* an Effect3D's */                                                                              \
  X(ADDS)                                                                                                    \
  X(MULTIPLIES)                                                                                              \
  X(INFINITE_PLANE)                                                                                          \
  X(DEPTH_ONLY) /* for a shadow map */                                                                       \
  X(ONE_TAP)    /* of a shadow map, and not four */                                                          \
  X(SHADOWED)   /* from the sun */                                                                           \
  X(LAMPLIT)                                                                                                 \
  X(LAMP_SHADOWED)                                                                                           \
  X(SKYLIT) /* by an image */                                                                                \
  X(UNLIT)                                                                                                   \
  X(PHYSICAL) /* glTF's metallic-roughness model */                                                          \
  X(METALLIC_ROUGHNESS_MAPPED)                                                                               \
  X(NORMAL_MAPPED)                                                                                           \
  X(OCCLUSION_MAPPED)                                                                                        \
  X(EMISSIVE_MAPPED)

#define TB_FEATURE_BIT(name) TB_##name##_BIT,
#define TB_FEATURE_FLAG(name) TB_##name = 1 << TB_##name##_BIT,
enum { TB_SHADER_FEATURES(TB_FEATURE_BIT) };
typedef enum TbShaderFeature { TB_SHADER_FEATURES(TB_FEATURE_FLAG) } TbShaderFeature;

// A material's maps take the first units, by their TbMapKind.
enum {
  TB_IMAGE_UNIT = TB_BASE_COLOR_MAP,
  TB_SHADOW_UNIT = TB_MAP_KINDS,
  TB_LAMPS_UNIT,
  TB_LAMP_CELLS_UNIT,
  TB_LAMP_SHADOWS_UNIT,
  TB_SKY_UNIT,
  TB_POSES_UNIT,
  TB_DEFORMATIONS_UNIT,
  TB_UNITS_3D
};

typedef struct TbPrograms3D {
  TB_ARRAY(TbProgram) meshes;
  TbMap by_features;
} TbPrograms3D;

typedef struct TbDefines {
  char text[1024];
} TbDefines;

TbDefines tb_feature_defines(int features);
// None on failure, with the reason in SDL_GetError.
TbProgram tb_mesh_program(TbPrograms3D *programs, int features);
void tb_programs_3d_free(TbPrograms3D *programs);
// Uses the program, and gives it the view and the light.
void tb_program_begin(TbProgram program, const TbView3D *view, const TbLighting *lighting);
