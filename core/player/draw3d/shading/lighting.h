// A Light with its defaults filled in, as the shaders take it.
#pragma once

#include "base/maths/maths.h"
#include "tumble/image.h"
#include "tumble/light.h"
#include "tumble/schema.h"

// Colours are linear: the squares of what a screen shows.
typedef struct TbLighting {
  TbVec3 to_sun; // of unit length
  TbVec3 sun, ambient_sky, ambient_ground;
  TbVec3 sky, horizon, ground, fog;
  TbVec3 haze;                // what a plane fades into, as a screen shows it
  double fog_start, fog_rate; // the rate is 0 for no fog
  double shadow_distance, units_per_meter;
  bool has_shadows, has_sky;
  const TbImage *sky_image; // or NULL. With one, the ambient colours multiply its light
  double sky_angle;
  double exposure, bloom;
  TbToneMapping tone_mapping;
} TbLighting;

// NULL gives the defaults.
TbLighting tb_lighting_from(TbWorld *world, const TbLight *light, double units_per_meter);
TbVec3 tb_linear_or(TbColor color, TbVec3 fallback);

// Whether what is brighter than white must be kept for the film, and not clipped as it is drawn.
static inline bool tb_lighting_passes_white(const TbLighting *lighting) {
  return lighting->exposure != 1 || lighting->bloom > 0 || lighting->tone_mapping != TB_TONES_CLIPPED;
}
