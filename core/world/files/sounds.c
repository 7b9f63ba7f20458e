// What a world can tell of a sound with no device.
#include "assets/sound.h"
#include "base/path.h"
#include "tumble/files.h"
#include "world/world.h"

double tb_world_sound_length(TbWorld *world, const char *path) {
  TbText *why = tb_world_new_error(world);
  char *file = tb_path_resolve_within(world->root, path, why);
  if (!file) return 0;
  tb_text_append(why, "\"%s\" ", path);
  TbSoundFile sound;
  bool is_open = tb_sound_file_open(&sound, file, why);
  free(file);
  if (!is_open) return 0;
  tb_sound_file_close(&sound);
  return (double)sound.length / sound.rate;
}
