// Opens the fixture game with some of its files replaced, and plays a little. A line `=== PATH` in an input
// begins another file.
#include "fuzz.h"

#include "base/memory.h"
#include "tumble/tumble.h"

#include <string.h>

static void replace_files(TbWorld *world, char *input, const char *end) {
  const char *path = FIRST_FILE;
  for (char *mark = NULL, *name_end = NULL;; input = name_end + 1) {
    mark = strstr(input, "\n=== ");
    name_end = mark ? strchr(mark + 1, '\n') : NULL;
    tb_world_set_text(world, path, input, (int)((name_end ? mark : end) - input));
    if (!name_end) return;
    path = mark + strlen("\n=== ");
    *name_end = '\0';
  }
}

static bool gives_line(const char *fault) {
  for (const char *colon = strchr(fault, ':'); colon; colon = strchr(colon + 1, ':'))
    if (colon[1] >= '1' && colon[1] <= '9') return true;
  return false;
}

static void play(TbWorld *world) {
  for (int tick = 0; tick < 3; tick++) {
    tb_world_begin_tick(world);
    tb_animators_update(world);
    tb_sprites_update(world);
    tb_physics_step(world, 1);
    tb_world_end_tick(world);
  }
  tb_world_hash(world);
  tb_value_free(tb_scene_describe(world));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *input = memcpy(tb_alloc(size + 1), data, size);
  TbWorld *world = tb_world_create();
  tb_game_configure(world, GAME, NULL);
  replace_files(world, input, input + size);
  if (tb_game_open(world, GAME))
    play(world);
  else if (!gives_line(tb_world_error(world)))
    report_finding(tb_world_error(world));
  else if (tb_world_count(world, TB_TRANSFORM) > 0)
    report_finding("a load that failed left entities behind");
  tb_world_destroy(world);
  free(input);
  return 0;
}
