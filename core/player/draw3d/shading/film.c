#include "player/draw3d/shading/film.h"

#include <stdio.h>

static const TbTargetFormat BRIGHT_TEXTURE = {.color = TB_ATTACH_TEXTURE, .is_bright = true};
static const TbSampler SMOOTH = {.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP}};
static const TbSampler EXACT = {.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP}, .is_nearest = true};

void tb_film_load(TbFilm *film, const TbLighting *lighting, bool is_multisampled, int width, int height) {
  bool is_bright = tb_lighting_passes_white(lighting);
  if (is_bright != film->format.is_bright) tb_target_free(&film->scene);
  film->format =
      (TbTargetFormat){.color = is_bright && !is_multisampled ? TB_ATTACH_TEXTURE : TB_ATTACH_BUFFER,
                       .depth = TB_ATTACH_BUFFER,
                       .is_multisampled = is_multisampled,
                       .is_bright = is_bright};
  tb_target_use(&film->scene, film->format, width, height);
}

static TbTexture *resolve(TbFilm *film) {
  if (!film->format.is_multisampled) return &film->scene.texture;
  tb_target_use(&film->resolved, BRIGHT_TEXTURE, film->scene.width, film->scene.height);
  tb_target_copy_from(&film->scene, 0, 0);
  return &film->resolved.texture;
}

// Covers the target in use with the source, through taps that are `reach` of its texels off each axis.
static void blur(TbDeveloper *developer, TbProgram program, TbTexture *source, double reach,
                 TbSamplerCache *samplers) {
  tb_uniform_vec2(program, "reach", reach / source->width, reach / source->height);
  tb_texture_bind(source, 0, SMOOTH, samplers);
  tb_gpu_draw_screen_triangle(&developer->empty_vertex_array);
}

// Shrinks the excess step by step, and then mixes each level into the one before, so that no light is gained
// or lost. Levels that are finer than a fixed share of the picture only pass the rest on, so a halo looks
// alike at any size.
static TbTexture *spread_halos(TbFilm *film, TbDeveloper *developer, TbTexture *scene, double exposure,
                               TbSamplerCache *samplers) {
  const int finest_height = 200, coarsest_height = 12;
  const double scatter = 0.65;
  if (!developer->excess.handle) {
    developer->excess = tb_program_create("bloom", "#define EXCESS 1\n");
    developer->blur = tb_program_create("bloom", "#define EXCESS 0\n");
  }
  TbRenderTarget *first = film->halos, *level = first;
  tb_gpu_set_state(&(TbRenderState){0});
  tb_target_use(first, BRIGHT_TEXTURE, (scene->width + 3) / 4, (scene->height + 3) / 4);
  tb_program_use(developer->excess);
  tb_uniform_float(developer->excess, "exposure", exposure);
  blur(developer, developer->excess, scene, 1, samplers);
  tb_program_use(developer->blur);
  for (; level->height > coarsest_height && level < first + TB_MOST_BLOOM_LEVELS - 1; level++) {
    tb_target_use(level + 1, BRIGHT_TEXTURE, (level->width + 1) / 2, (level->height + 1) / 2);
    blur(developer, developer->blur, &level->texture, 1, samplers);
  }
  tb_gpu_set_state(&(TbRenderState){.blend = TB_BLEND_MODE_STRAIGHT});
  for (; level > first; level--) {
    tb_target_use(level - 1, BRIGHT_TEXTURE, level[-1].width, level[-1].height);
    tb_uniform_float(developer->blur, "opacity", level[-1].height > finest_height ? 1 : scatter);
    blur(developer, developer->blur, &level->texture, 0.6, samplers);
  }
  return &first->texture;
}

static TbProgram finish_for(TbDeveloper *developer, TbToneMapping tones, bool blooms) {
  TbProgram *program = &developer->finishes[tones][blooms];
  if (program->handle) return *program;
  char defines[64];
  snprintf(defines, sizeof defines, "#define TONES %d\n#define BLOOMS %d\n", tones, blooms);
  return *program = tb_program_create("film", defines);
}

void tb_film_develop(TbFilm *film, TbDeveloper *developer, const TbLighting *lighting,
                     TbSamplerCache *samplers, TbTargetBinding picture, int x, int y) {
  if (!film->format.is_bright) {
    tb_target_restore(picture);
    tb_target_copy_from(&film->scene, x, y);
    return;
  }
  bool blooms = lighting->bloom > 0;
  TbTexture *scene = resolve(film);
  if (blooms)
    tb_texture_bind(spread_halos(film, developer, scene, lighting->exposure, samplers), 1, SMOOTH, samplers);
  TbProgram program = finish_for(developer, lighting->tone_mapping, blooms);
  tb_program_use(program);
  tb_uniform_float(program, "exposure", lighting->exposure);
  tb_uniform_float(program, "bloom", lighting->bloom);
  tb_uniform_texture_unit(program, "halos", 1);
  tb_texture_bind(scene, 0, EXACT, samplers);
  tb_target_restore((TbTargetBinding){picture.framebuffer, {x, y, scene->width, scene->height}});
  tb_gpu_set_state(&(TbRenderState){0});
  tb_gpu_draw_screen_triangle(&developer->empty_vertex_array);
  tb_target_restore(picture);
}
