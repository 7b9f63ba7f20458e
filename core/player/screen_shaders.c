// Shaders over the whole picture, and what all shaders share: their clock and their faults.
#include "player/player.h"
#include "tumble/entity.h"
#include "tumble/particles.h"
#include "tumble/world.h"

static void run(TbPlayer *player, TbWorld *world, const TbScreenShader *pass) {
  TbCanvas *canvas = &player->canvas;
  if (!tb_material_set(&canvas->material, &canvas->shaders, world, pass->shader, pass->uniforms)) return;
  tb_canvas_flush(canvas);
  TbTargetBinding picture = tb_target_binding();
  tb_target_use(&player->picture_copy, TB_LAYER_FORMAT, canvas->width, canvas->height);
  tb_target_copy_from(&player->picture, 0, 0);
  tb_target_restore(picture);
  tb_target_clear((TbColor){.a = 255});
  canvas->blend = TB_BLEND_ALPHA;
  TbShading shading = {.material = &canvas->material,
                       .frame = {TB_ZERO, {canvas->width, 0, 0}, {0, canvas->height, 0}},
                       .size = {player->screen.x, player->screen.y}};
  tb_canvas_shaded_target(canvas, &player->picture_copy, &shading);
}

// They would hide the debug view's marks, and get in the way of an editor's own viewpoint.
void tb_pass_screen_shaders(TbPlayer *player, TbWorld *world, bool cover_hud) {
  if (player->debug != TB_DEBUG_OFF || player->views.imposed || tb_world_count(world, TB_SCREEN_SHADER) == 0)
    return;
  TB_ARRAY(const TbScreenShader *) passes = {0};
  const TbEntityList *owners = tb_world_with_trait(world, TB_SCREEN_SHADER);
  tb_array_each (owner, owners) {
    const TbScreenShader *pass = tb_entity_trait(world, *owner, TB_SCREEN_SHADER);
    if (!pass->enabled || pass->covers_hud != cover_hud || !pass->shader || !*pass->shader) continue;
    tb_array_push(&passes, pass);
    int i = passes.count - 1;
    for (; i > 0 && passes.items[i - 1]->order > pass->order; i--) passes.items[i] = passes.items[i - 1];
    passes.items[i] = pass;
  }
  tb_array_each (pass, &passes) run(player, world, *pass);
  tb_array_free(&passes);
}

void tb_player_cover_hud(TbPlayer *player, TbWorld *world) { tb_pass_screen_shaders(player, world, true); }

void tb_player_set_time(TbPlayer *player, TbWorld *world, double alpha) {
  player->canvas.shaders.time = tb_particles_time(world, alpha);
}

bool tb_player_try_shader_3d(TbPlayer *player, TbWorld *world, const char *path, const TbValue *uniforms) {
  TbEffect effect = {.shader = (char *)path, .uniforms = (TbValue *)uniforms};
  return tb_effect_program(&player->renderer_3d.effects, world, &effect, TB_EFFECT | TB_TEXTURED).handle != 0;
}

const char *tb_player_take_shader_fault(TbPlayer *player, bool *is_fatal) {
  TbShaderCache *shaders = &player->canvas.shaders;
  if (!*shaders->fault) return NULL;
  SDL_SetError("%s", shaders->fault);
  tb_player_keep_error();
  *is_fatal = shaders->is_fatal;
  *shaders->fault = '\0';
  return tb_player_error();
}
