#include "player/draw3d/shading/sky.h"

// As shaders/3d/sky_maps.glsl has them.
enum { MAP_SIDE = 256, LAST_LEVEL = 4 };

static const TbSampler ROUND_THE_HORIZON = {.wrap = {TB_WRAP_REPEAT, TB_WRAP_CLAMP},
                                            .mipmaps = TB_MIPMAPS_LINEAR};

static void make_maps(TbSky *sky, TbSamplerCache *samplers) {
  if (!sky->blur.handle) sky->blur = tb_program_create("reflections", "");
  TbTargetBinding before = tb_target_binding();
  tb_target_use(&sky->maps, (TbTargetFormat){.color = TB_ATTACH_TEXTURE, .is_bright = true}, 2 * MAP_SIDE,
                MAP_SIDE);
  tb_target_clear((TbColor){0});
  tb_program_use(sky->blur);
  tb_texture_bind(sky->image, 0, ROUND_THE_HORIZON, samplers);
  for (int level = 0; level <= LAST_LEVEL; level++) {
    int side = MAP_SIDE >> level;
    tb_gpu_set_viewport((TbPixelArea){2 * (MAP_SIDE - side), 0, side - 1, side - 1});
    tb_uniform_float(sky->blur, "roughness", (double)level / LAST_LEVEL);
    tb_uniform_float(sky->blur, "side", side - 1);
    tb_gpu_draw_screen_triangle(&sky->empty_vertex_array);
  }
  tb_target_restore(before);
}

void tb_sky_prepare(TbSky *sky, const TbLighting *lighting, TbTextureCache *textures) {
  const TbImage *image = lighting->sky_image;
  sky->image = image ? tb_texture_cache_get(textures, image) : NULL;
  if (!image || (sky->maps.framebuffer && sky->key == image->key && !image->is_canvas)) return;
  sky->key = image->key;
  make_maps(sky, &textures->samplers);
}

static void give_angle(TbProgram program, const TbLighting *lighting) {
  tb_uniform_vec2(program, "sky_turn", cos(lighting->sky_angle), sin(lighting->sky_angle));
}

void tb_sky_bind(TbSky *sky, TbProgram program, const TbLighting *lighting, TbSamplerCache *samplers) {
  give_angle(program, lighting);
  tb_uniform_texture_unit(program, "sky_maps", TB_SKY_UNIT);
  tb_texture_bind(&sky->maps.texture, TB_SKY_UNIT, (TbSampler){.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP}},
                  samplers);
}

void tb_sky_draw(TbSky *sky, const TbView3D *view, const TbLighting *lighting, TbSamplerCache *samplers) {
  TbProgram *program = sky->image ? &sky->pictured : &sky->gradient;
  if (!program->handle)
    *program = tb_program_create("sky", sky->image ? "#define PICTURED 1\n" : "#define PICTURED 0\n");
  tb_program_begin(*program, view, lighting);
  tb_uniform_vec3(*program, "sky", lighting->sky);
  tb_uniform_vec3(*program, "horizon", lighting->horizon);
  tb_uniform_vec3(*program, "ground", lighting->ground);
  if (sky->image) {
    // The driver's own choice of mipmap would leave a line where the image's ends meet.
    double pixel_angle = 2 * atan(view->spread.y) / tb_target_binding().viewport.height;
    tb_uniform_float(*program, "mipmap", log2(pixel_angle * sky->image->height / TB_PI) - 0.5);
    give_angle(*program, lighting);
    tb_texture_bind(sky->image, 0, ROUND_THE_HORIZON, samplers);
  }
  tb_gpu_set_state(&(TbRenderState){.depth_test = TB_DEPTH_LESS_OR_EQUAL});
  tb_gpu_draw_screen_triangle(&sky->empty_vertex_array);
}
