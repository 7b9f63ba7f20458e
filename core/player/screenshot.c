// The picture as a PNG file.
#include "player/player.h"
#include "tumble/files.h"

#include <stb/stb_image_write.h>

typedef struct Saving {
  const char *path, *fault;
} Saving;

// The encoder calls this once, with the whole file.
static void save_png(void *context, void *bytes, int size) {
  Saving *saving = context;
  saving->fault = tb_file_save(saving->path, bytes, (size_t)size);
}

bool tb_player_screenshot(TbPlayer *player, const char *path) {
  const TbRenderTarget *picture = &player->picture;
  tb_canvas_flush(&player->canvas);
  uint8_t *pixels = tb_target_read_rgb(picture);
  Saving saving = {path, "there is no memory to encode it"};
  stbi_write_png_to_func(save_png, &saving, picture->width, picture->height, 3, pixels, 3 * picture->width);
  free(pixels);
  if (!saving.fault) return true;
  SDL_SetError("cannot write %s: %s", path, saving.fault);
  tb_player_keep_error();
  return false;
}
