#include "player/draw3d/quality.h"

#include "player/gpu/device.h"

#include <SDL.h>

#include <stdio.h>
#include <string.h>

TbQuality tb_quality_choose(void) {
  const char *wanted = SDL_getenv("TUMBLE_QUALITY");
  bool is_fast = tb_gpu_is_software() && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0;
  if (wanted && (strcmp(wanted, "fast") == 0 || strcmp(wanted, "full") == 0))
    is_fast = strcmp(wanted, "fast") == 0;
  else if (wanted && *wanted)
    fprintf(stderr, "tumble: warning: TUMBLE_QUALITY is \"%s\"; set it to fast or full\n", wanted);
  return (TbQuality){is_fast};
}
