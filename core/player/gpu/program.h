// Shader programs and their uniforms.
#pragma once

#include "base/maths.h"

// Its handle is 0 if there is none.
typedef struct TbProgram {
  unsigned handle;
} TbProgram;

// Compiles NAME.vert.glsl and NAME.frag.glsl of shaders/, each after the lines of `defines`.
TbProgram tb_program_create(const char *name, const char *defines);
void tb_program_use(TbProgram program);

// These set a uniform of the program in use. One that it lacks is passed over.
void tb_uniform_float(TbProgram program, const char *name, double value);
void tb_uniform_vec2(TbProgram program, const char *name, double x, double y);
void tb_uniform_vec3(TbProgram program, const char *name, TbVec3 value);
void tb_uniform_vec4s(TbProgram program, const char *name, const float *values, int count);
void tb_uniform_mat3(TbProgram program, const char *name, TbMat3 value);
void tb_uniform_texture_unit(TbProgram program, const char *name, int unit);
