// The two ends of a tick, and what the features do there.
#include "base/maths/float_mode.h"
#include "features/particles/particles.h"
#include "world/world.h"

// A tick runs in the standard float mode. This keeps the host's own until the tick that displaced it ends.
static _Thread_local struct {
  const TbWorld *world;
  unsigned mode;
} displaced;

void tb_world_begin_tick(TbWorld *world) {
  if (tb_float_mode() != TB_STANDARD_FLOAT_MODE) {
    displaced.world = world;
    displaced.mode = tb_float_mode();
    tb_float_mode_set(TB_STANDARD_FLOAT_MODE);
  }
  world->tick++;
  world->ticking = true;
}

void tb_world_end_tick(TbWorld *world) {
  tb_particles_tick(world);
  world->ticking = false;
  if (displaced.world != world) return;
  tb_float_mode_set(displaced.mode);
  displaced.world = NULL;
}
