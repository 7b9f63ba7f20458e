// 3D particles: squares that face the eye, unlit, drawn from far to near among what else can be seen through.
#pragma once

#include "features/particles/particles.h"
#include "player/draw3d/shading/programs.h"
#include "player/gpu/texture_cache.h"

// As shaders/3d/particle.vert.glsl reads it.
typedef struct TbParticleInstance {
  float center[3];        // in the view's axes
  float across[2], up[2]; // half its sides, on the screen's axes
  uint8_t color[4];
  float shape, brightness, adds;
  float region[4]; // the centres of the image's first and last texels, from 0 to 1
} TbParticleInstance;

typedef struct TbSeenParticle {
  double distance;
  const TbSpray *spray;
  int instance;
} TbSeenParticle;

// All zero is ready for use.
typedef struct TbParticles3D {
  TbPuffs puffs; // to be gathered before a view is drawn
  double time;
  TB_ARRAY(TbParticleInstance) instances, batch;
  TB_ARRAY(TbSeenParticle) seen; // those still to be drawn, the farthest last
  TbProgram programs[2];         // for shapes, and for images
  TbVertexArray square;
  TbInstanceBuffer buffer;
} TbParticles3D;

// Works out those of the puffs that the view may see. Returns how many are alive.
int tb_particles_3d_place(TbParticles3D *particles, const TbView3D *view);

static inline bool tb_particles_3d_lie_beyond(const TbParticles3D *particles, double distance) {
  return particles->seen.count > 0 && particles->seen.items[particles->seen.count - 1].distance >= distance;
}

// Draws what is left at that distance or more, with a program of its own. Returns the number of draw calls.
int tb_particles_3d_draw(TbParticles3D *particles, double distance, const TbView3D *view,
                         const TbLighting *lighting, TbTextureCache *textures);
void tb_particles_3d_free(TbParticles3D *particles);
