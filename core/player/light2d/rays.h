// What one light can see: a fan of rays, each with the first solid that it meets.
//
// A shadow is soft on its lit side alone, so no light ever passes a wall. Pieces that touch count as one
// solid, so the seams between tiles do not show.
#pragma once

#include "player/draw2d/outline.h"
#include "view/drawable.h"

enum { TB_FEWEST_RAYS = 128, TB_MOST_RAYS = 2048 };

// Two texels, as light.frag.glsl reads them. Lengths are shares of the light's radius.
typedef struct TbLightRay {
  float entry, exit, unused[2];
  // On each side, the edge of a shadow that dims this ray most: its angle from the ray, and its distance.
  struct {
    float angle, distance;
  } edges[2];
} TbLightRay;

typedef struct TbCrossing {
  int ray;
  float entry, exit;
} TbCrossing;

// All zero is ready for use.
typedef struct TbRayCaster {
  TB_ARRAY(TbVec3) directions;
  TB_ARRAY(TbCrossing) crossings;
  TbOutline outline;
} TbRayCaster;

// Ray i points at an angle of (i + 1/2) / count of a turn, from -X. Lengths are in pixels.
typedef struct TbFan {
  TbLightRay *rays;
  int count; // a power of two
  double radius, softness, wall_depth;
} TbFan;

// Fills in the rays. The casters are in pixels, with the light at the origin.
void tb_fan_cast(const TbFan *fan, TbRayCaster *caster, const TbDrawables *casters);
void tb_ray_caster_free(TbRayCaster *caster);
