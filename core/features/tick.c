// The two ends of a tick, and what the features do there.
#include "features/particles/particles.h"
#include "world/world.h"

void tb_world_begin_tick(TbWorld *world) {
  world->tick++;
  world->ticking = true;
}

void tb_world_end_tick(TbWorld *world) {
  tb_particles_tick(world);
  world->ticking = false;
}
