// Shader programs and their uniforms.
#pragma once

#include "base/maths/maths.h"

// Its handle is 0 if there is none.
typedef struct TbProgram {
  unsigned handle;
} TbProgram;

// Compiles NAME.vert.glsl and NAME.frag.glsl of shaders/, each after the lines of `defines`.
TbProgram tb_program_create(const char *name, const char *defines);
// The same, with a game's own text after the fragment shader. A failure leaves just the driver's log in
// SDL_GetError, in which that text is source 1 and counts its own lines.
// It has TB_EXTENDED defined, and `macros` before that text.
TbProgram tb_program_create_extended(const char *name, const char *defines, const char *macros,
                                     const char *extension);
// The macros of glsl_names.h for both stages. The caller frees them.
char *tb_program_reserve_names(const char *name, const char *defines);
void tb_program_free(TbProgram *program);
void tb_program_use(TbProgram program);

// These set a uniform of the program in use. One that it lacks is passed over.
void tb_uniform_float(TbProgram program, const char *name, double value);
void tb_uniform_integers(TbProgram program, const char *name, const int *values, int width);
void tb_uniform_vec2(TbProgram program, const char *name, double x, double y);
void tb_uniform_vec3(TbProgram program, const char *name, TbVec3 value);
void tb_uniform_vec4s(TbProgram program, const char *name, const float *values, int count);
void tb_uniform_mat3(TbProgram program, const char *name, TbMat3 value);
void tb_uniform_texture_unit(TbProgram program, const char *name, int unit);

typedef enum TbUniformType {
  TB_UNIFORM_FLOATS,
  TB_UNIFORM_INTEGERS, // or booleans
  TB_UNIFORM_MATRIX,
  TB_UNIFORM_TEXTURE,
  TB_UNIFORM_OTHER, // which cannot be read or written here
} TbUniformType;

typedef struct TbUniform {
  char name[128];
  const char *type_name; // as GLSL spells it
  TbUniformType type;
  int location;
  int width;  // the numbers in one element
  int length; // the elements, up to the last that is used
} TbUniform;

// False past the last of those that the program uses.
bool tb_program_uniform(TbProgram program, int index, TbUniform *uniform);
// Each takes `width` times `length` numbers. A texture's is its unit. Writing needs the program in use.
void tb_uniform_read(TbProgram program, const TbUniform *uniform, float *numbers);
void tb_uniform_write(const TbUniform *uniform, const float *numbers);
