// The sun, sky, fog and lamps of the 3D world, and the lights and darkness of the 2D one.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef enum TbToneMapping { TB_TONES_CLIPPED, TB_TONES_SOFT, TB_TONES_FILMIC } TbToneMapping;

/// A colour that is not set has a default, or follows another.
typedef struct TbLight {
  TbVec3 to_sun; ///< of any length
  TbColor sun_color;
  double sun_intensity;
  TbColor sky_color, horizon_color, ground_color;
  double ambient;
  TbColor ambient_sky, ambient_ground;
  TbColor fog_color;
  double fog_start, fog_end;
  bool has_shadows;
  double shadow_distance;
  char *sky_image;
  double sky_angle;
  double exposure;
  TbToneMapping tone_mapping;
  double bloom;
} TbLight;

typedef enum TbShadowCasters { TB_SHADOWS_ALL, TB_SHADOWS_STATIC, TB_SHADOWS_NONE } TbShadowCasters;

typedef struct TbLight2D {
  bool enabled;
  TbColor color;
  double intensity, radius, falloff, flicker;
  TbVec3 offset;
  double cone_degrees, cone_softness, direction;
  TbShadowCasters shadows;
  double softness, wall_depth;
} TbLight2D;

typedef enum TbLightType { TB_POINT_LIGHT, TB_SPOT_LIGHT } TbLightType;

/// A spot shines along its entity's -Z.
typedef struct TbLight3D {
  bool enabled;
  TbLightType type;
  TbColor color;
  double intensity, radius, falloff, flicker;
  TbVec3 offset;
  double cone_degrees, cone_softness;
  TbShadowCasters shadows;
} TbLight3D;

typedef struct TbAmbient2D {
  TbColor color;
  double intensity;
  double unlit_order;
} TbAmbient2D;
