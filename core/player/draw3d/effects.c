#include "player/draw3d/effects.h"

#include "player/draw3d/shading/programs.h"

TbProgram tb_effect_program(TbEffects3D *effects, TbWorld *world, const TbEffect *effect, int features) {
  effects->material.shader = NULL;
  if (!effect || !effect->shader || !*effect->shader) return (TbProgram){0};
  TbDefines defines = tb_feature_defines(features);
  TbShaderHost host = {.name = "mesh", .defines = defines.text, .first_unit = TB_UNITS_3D};
  bool is_set = tb_material_set_for(&effects->material, effects->shaders, &host, world, effect->shader,
                                    effect->uniforms);
  return is_set ? effects->material.shader->program : (TbProgram){0};
}

static void bind_color(TbProgram program, const char *name, TbColor color, double strength) {
  const float channels[] = {color.r / 255.0f, color.g / 255.0f, color.b / 255.0f,
                            color.is_set ? strength * color.a / 255 : 0};
  tb_uniform_vec4s(program, name, channels, 1);
}

void tb_effect_bind(TbEffects3D *effects, const TbDrawItem *item, TbProgram program) {
  const TbEffect *effect = item->effect;
  bind_color(program, "flash", effect->flash_color.is_set ? effect->flash_color : TB_WHITE, effect->flash);
  bind_color(program, "ember", effect->dissolve_color, 1);
  tb_uniform_vec3(program, "dissolve_grain_seed",
                  tb_vec3(effect->dissolve, effect->grain, (uint16_t)item->drawable->index));
  TbShaderMaterial *material = &effects->material;
  if (!material->shader) return;
  TbVec3 size = tb_abs(
      tb_times(tb_sub(item->part->bounds.high, item->part->bounds.low), tb_widen(item->instance.scale)));
  for (int i = 0; i < 2 && material->size_slot != TB_NONE; i++)
    material->numbers.items[material->size_slot + i] = tb_component(size, i);
  tb_material_upload(material->shader, material->numbers.items, material->images,
                     &effects->shaders->textures->samplers);
}
