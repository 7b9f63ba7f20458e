// Loads a saved state into the fixture game, plays a little, and checks that what it then saves loads too.
#include "fuzz.h"

#include "base/memory.h"
#include "tumble/tumble.h"

#include <string.h>

static void play(TbWorld *world, int ticks) {
  for (int tick = 0; tick < ticks; tick++) {
    tb_world_begin_tick(world);
    tb_animators_update(world);
    tb_sprites_update(world);
    tb_physics_step(world, 1);
    tb_cameras_update(world);
    tb_physics_catch_up(world);
    tb_world_end_tick(world);
  }
  tb_world_hash(world);
}

// Destroying follows links that a step does not.
static void thin_out(TbWorld *world) {
  const TbEntityList *all = tb_world_with_trait(world, TB_TRANSFORM);
  for (int i = 1; i < all->count; i += 3) tb_entity_destroy(world, all->items[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *input = memcpy(tb_alloc(size + 1), data, size);
  TbWorld *world = tb_world_create();
  tb_game_configure(world, GAME, NULL);
  bool is_loaded = tb_saved_state_load(world, input, size);
  if (!is_loaded && !*tb_world_error(world)) report_finding("a load failed with no reason");
  play(world, 3);
  char *text = tb_saved_state_describe(world);
  thin_out(world);
  play(world, 1);
  if (!tb_saved_state_load(world, text, strlen(text))) report_finding(tb_world_error(world));
  tb_saved_state_free(text);
  tb_world_destroy(world);
  free(input);
  return 0;
}
