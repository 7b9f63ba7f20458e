// The sun, the sky and the fog of the 3D world.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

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
} TbLight;
