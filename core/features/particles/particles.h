// Particles are not simulated. A puff says when and where some were born, and the rest follows from its seed.
#pragma once

#include "base/map.h"
#include "base/maths/maths.h"
#include "base/memory.h"
#include "tumble/image.h"
#include "tumble/particles.h"
#include "tumble/schema.h"

// An emitter's fields as they were, shared by the puffs that look alike.
typedef struct TbSpray {
  TbParticles fields; // without the image's path
  int dimensions;
  const TbImage *image;
  double reach; // nothing of a particle gets further than this from its emitter
  uint64_t key, serial;
  int users;
} TbSpray;

typedef struct TbPuff {
  const TbSpray *spray;
  TbVec3 from, to;    // the emitter's travel while they were born
  TbVec3 axes[3];     // the emitter's, of unit length
  double start, span; // seconds
  int count;
  uint64_t seed, serial;
} TbPuff;

typedef TB_ARRAY(TbPuff) TbPuffs;

enum { TB_MOST_PARTICLES = 200000 };

// All of a world's particles.
typedef struct TbAir {
  TbPools *pools;
  TB_POOLED(TbPuff) puffs;
  TB_SLOTS(TbSpray *) sprays;
  TbMap spray_by_key;
  uint64_t last_serial, bursts;
  int alive;
  bool is_shown;
} TbAir;

static inline TbTrait tb_particles_trait(int dimensions) {
  return dimensions == 2 ? TB_PARTICLES_2D : TB_PARTICLES_3D;
}

TbAir *tb_air_of(TbWorld *world);
// Gives the puff its serial and its spray, and returns that. NULL if it is empty, or there is no room.
TbSpray *tb_air_add(TbWorld *world, const TbParticles *fields, int dimensions, TbPuff puff);

typedef struct TbParticle {
  TbVec3 position, velocity;
  double size, angle;
  TbColor color;
} TbParticle;

// At the end of each tick.
void tb_particles_tick(TbWorld *world);
// Replaces the list with the 2D puffs that may reach into `view`, in drawing order. They last until the next
// tick.
TB_API void tb_puffs_gather(TbPuffs *list, TbWorld *world, TbBounds view);
// The same for all the 3D ones, in the order of their birth.
TB_API void tb_puffs_gather_3d(TbPuffs *list, TbWorld *world);
// The world's time in seconds, as a frame with this `alpha` shows it.
TB_API double tb_particles_time(const TbWorld *world, double alpha);

// None of its particles gets outside these.
static inline TbBounds tb_puff_bounds(const TbPuff *puff) {
  TbBounds path = {tb_lowest(puff->from, puff->to), tb_highest(puff->from, puff->to)};
  return tb_bounds_grow(path, puff->spray->reach);
}

// False unless it is alive at that time.
TB_API bool tb_particle_at(const TbPuff *puff, int index, double time, TbParticle *particle);
// By how much a spark is longer than it is wide.
static inline double tb_spark_stretch(double speed) { return 0.04 * speed; }
