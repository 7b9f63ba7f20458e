#include "player/draw3d/programs.h"

#include "player/gpu/device.h"

#include <stdio.h>

TbProgram tb_mesh_program(TbPrograms3D *programs, int features) {
  if (programs->meshes[features].handle) return programs->meshes[features];
  char defines[256];
  snprintf(defines, sizeof defines,
           "#define TEXTURED %d\n#define ALPHA_TESTED %d\n#define SHADOWED %d\n#define INFINITE_PLANE %d\n"
           "#define DEPTH_ONLY %d\n#define ONE_TAP %d\n",
           features & TB_TEXTURED, features & TB_ALPHA_TESTED, features & TB_SHADOWED,
           features & TB_INFINITE_PLANE, features & TB_DEPTH_ONLY, programs->has_one_tap);
  return programs->meshes[features] = tb_program_create("mesh", defines);
}

void tb_program_begin(TbProgram program, const TbView3D *view, const TbLighting *lighting) {
  tb_program_use(program);
  tb_uniform_mat3(program, "view_axes", view->axes);
  tb_uniform_vec3(program, "lens", tb_vec3(view->spread.x, view->spread.y, view->near));
  tb_uniform_vec3(program, "to_sun", lighting->to_sun);
  tb_uniform_vec3(program, "sun", lighting->sun);
  tb_uniform_vec3(program, "ambient_sky", lighting->ambient_sky);
  tb_uniform_vec3(program, "ambient_ground", lighting->ambient_ground);
  tb_uniform_vec3(program, "haze", lighting->haze);
  tb_uniform_vec3(program, "fog", lighting->fog);
  tb_uniform_vec3(program, "fog_ramp", tb_vec3(lighting->fog_start, lighting->fog_rate, 0));
}

void tb_draw_sky(TbPrograms3D *programs, const TbView3D *view, const TbLighting *lighting) {
  if (!programs->sky.handle) programs->sky = tb_program_create("sky", "");
  tb_program_begin(programs->sky, view, lighting);
  tb_uniform_vec3(programs->sky, "sky", lighting->sky);
  tb_uniform_vec3(programs->sky, "horizon", lighting->horizon);
  tb_uniform_vec3(programs->sky, "ground", lighting->ground);
  tb_gpu_set_state(&(TbRenderState){.depth_test = TB_DEPTH_LESS_OR_EQUAL});
  tb_gpu_draw_screen_triangle(&programs->empty_vertex_array);
}
