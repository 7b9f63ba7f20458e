#include "player/draw3d/shading/programs.h"

#include <stdio.h>

TbDefines tb_feature_defines(int features) {
#define NAME(name) #name,
  static const char *const names[] = {TB_SHADER_FEATURES(NAME)};
  TbDefines defines;
  for (int bit = 0, length = 0; bit < TB_COUNT(names); bit++)
    length += snprintf(defines.text + length, sizeof defines.text - length, "#define %s %d\n", names[bit],
                       features >> bit & 1);
  return defines;
}

TbProgram tb_mesh_program(TbPrograms3D *programs, int features) {
  int slot = tb_map_get(&programs->by_features, features);
  if (slot != TB_NONE) return programs->meshes.items[slot];
  TbDefines defines = tb_feature_defines(features);
  TbProgram program = tb_program_create("mesh", defines.text);
  tb_map_put(&programs->by_features, features, programs->meshes.count);
  tb_array_push(&programs->meshes, program);
  return program;
}

void tb_programs_3d_free(TbPrograms3D *programs) {
  tb_array_free(&programs->meshes);
  tb_map_free(&programs->by_features);
}

void tb_program_begin(TbProgram program, const TbView3D *view, const TbLighting *lighting) {
  tb_program_use(program);
  tb_uniform_vec3(program, "eye", view->eye);
  tb_uniform_mat3(program, "view_axes", view->axes);
  tb_uniform_vec3(program, "lens", tb_vec3(view->spread.x, view->spread.y, view->near));
  tb_uniform_vec3(program, "to_sun", lighting->to_sun);
  tb_uniform_vec3(program, "sun", lighting->sun);
  tb_uniform_vec3(program, "ambient_sky", lighting->ambient_sky);
  tb_uniform_vec3(program, "ambient_ground", lighting->ambient_ground);
  tb_uniform_vec3(program, "haze", lighting->haze);
  tb_uniform_vec3(program, "fog", lighting->fog);
  tb_uniform_vec3(program, "fog_ramp", tb_vec3(lighting->fog_start, lighting->fog_rate, 0));
  // The film holds roots, in half floats.
  tb_uniform_float(program, "brightest", tb_lighting_passes_white(lighting) ? 1e4 : 1);
}
