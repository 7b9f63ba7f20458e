// Particles, which are for the eye alone.
#pragma once

#include "tumble/renderable.h"
#include "tumble/traits.h"
#include "tumble/types.h"

typedef enum TbSpeck { TB_SPECK_DOT, TB_SPECK_CIRCLE, TB_SPECK_SQUARE, TB_SPECK_SPARK } TbSpeck;

typedef struct TbParticles {
  double rate;
  bool prewarm;
  double lifetime, speed, direction_deg, spread_deg, variation;
  TbVec3 direction; ///< in 3D, in place of the angle
  TbVec3 area, gravity;
  double drag, spin;
  double size, end_scale;
  TbColor color, end_color;
  double end_opacity;
  TbSpeck shape;
  char *image;
  TbRectangle region;
  TbSampling filter;
  TbBlend blend;
  double order;      ///< in 2D
  double brightness; ///< in 3D
  bool has_started;
} TbParticles;

/// Gives off particles at once, which need no entity to outlive.
TB_API bool tb_world_burst(TbWorld *world, const TbParticles *fields, double x, double y, double count);
TB_API bool tb_world_burst_3d(TbWorld *world, const TbParticles *fields, double x, double y, double z,
                              double count);
TB_API bool tb_entity_burst(TbWorld *world, TbEntity entity, double count);
TB_API void tb_particles_clear(TbWorld *world);
/// Emitters rest until this says that the world will be drawn.
TB_API void tb_particles_show(TbWorld *world);
