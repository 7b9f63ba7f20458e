#include "player/gpu/program.h"

#include "base/memory.h"
#include "player/gpu/glsl_names.h"
#include "player/shaders/shaders.h"

#include "player/gpu/gl.h"
#include <SDL.h>

static const char *source_of(const char *file) {
  for (const TbShaderFile *each = TB_SHADER_FILES; each->name; each++)
    if (SDL_strcmp(each->name, file) == 0) return each->source;
  return "#error there is no such file\n";
}

static void name_file(char file[64], const char *name, GLenum stage) {
  SDL_snprintf(file, 64, "%s.%s.glsl", name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
}

static bool attach(GLuint program, GLenum stage, const char *name, const char *defines, const char *macros,
                   const char *extension) {
  char file[64];
  name_file(file, name, stage);
  const char *version = extension ? "#version 330 core\n#define TB_EXTENDED\n" : "#version 330 core\n";
  const char *parts[] = {version, defines,       "#line 1\n", source_of(file),
                         macros,  "#line 1 1\n", extension,   "\n"};
  GLuint shader = glCreateShader(stage);
  GLint compiled = 0;
  glShaderSource(shader, extension ? SDL_arraysize(parts) : 4, parts, NULL);
  glCompileShader(shader);
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[512];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (extension)
      SDL_SetError("%s", log);
    else
      SDL_SetError("the graphics driver cannot compile the shader %s: %s", file, log);
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled;
}

static bool link_stages(GLuint program, const char *name, bool is_extended) {
  GLint linked = 0;
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return true;
  char log[512];
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  if (is_extended)
    SDL_SetError("%s", log);
  else
    SDL_SetError("the graphics driver cannot link the %s shaders: %s", name, log);
  return false;
}

static TbProgram create(const char *name, const char *defines, const char *macros, const char *extension) {
  GLuint program = glCreateProgram();
  if (attach(program, GL_VERTEX_SHADER, name, defines, NULL, NULL) &&
      attach(program, GL_FRAGMENT_SHADER, name, defines, macros, extension) &&
      link_stages(program, name, extension != NULL))
    return (TbProgram){program};
  glDeleteProgram(program);
  return (TbProgram){0};
}

TbProgram tb_program_create(const char *name, const char *defines) {
  return create(name, defines, NULL, NULL);
}

TbProgram tb_program_create_extended(const char *name, const char *defines, const char *macros,
                                     const char *extension) {
  return create(name, defines, macros, extension);
}

char *tb_program_reserve_names(const char *name, const char *defines) {
  TbChars macros = {0};
  char file[64];
  tb_glsl_reserve_names(&macros, defines);
  for (int i = 0; i < 2; i++) {
    name_file(file, name, i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    tb_glsl_reserve_names(&macros, source_of(file));
  }
  tb_array_push(&macros, '\0');
  return macros.items;
}

void tb_program_free(TbProgram *program) {
  glDeleteProgram(program->handle);
  program->handle = 0;
}

void tb_program_use(TbProgram program) { glUseProgram(program.handle); }

static GLint locate(TbProgram program, const char *name) {
  return glGetUniformLocation(program.handle, name);
}

void tb_uniform_float(TbProgram program, const char *name, double value) {
  glUniform1f(locate(program, name), value);
}

void tb_uniform_integers(TbProgram program, const char *name, const int *values, int width) {
  PFNGLUNIFORM1IVPROC writers[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
  writers[width - 1](locate(program, name), 1, values);
}

void tb_uniform_vec2(TbProgram program, const char *name, double x, double y) {
  glUniform2f(locate(program, name), x, y);
}

void tb_uniform_vec3(TbProgram program, const char *name, TbVec3 value) {
  glUniform3f(locate(program, name), value.x, value.y, value.z);
}

void tb_uniform_vec4s(TbProgram program, const char *name, const float *values, int count) {
  glUniform4fv(locate(program, name), count, values);
}

void tb_uniform_mat3(TbProgram program, const char *name, TbMat3 value) {
  TbVec3 x = value.x, y = value.y, z = value.z;
  float columns[] = {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
  glUniformMatrix3fv(locate(program, name), 1, GL_FALSE, columns);
}

void tb_uniform_texture_unit(TbProgram program, const char *name, int unit) {
  glUniform1i(locate(program, name), unit);
}

static void describe_type(GLenum type, TbUniform *uniform) {
  static const struct {
    const char *name;
    GLenum code;
    TbUniformType type;
    int width;
  } types[] = {
      {"float", GL_FLOAT, TB_UNIFORM_FLOATS, 1},
      {"vec2", GL_FLOAT_VEC2, TB_UNIFORM_FLOATS, 2},
      {"vec3", GL_FLOAT_VEC3, TB_UNIFORM_FLOATS, 3},
      {"vec4", GL_FLOAT_VEC4, TB_UNIFORM_FLOATS, 4},
      {"int", GL_INT, TB_UNIFORM_INTEGERS, 1},
      {"ivec2", GL_INT_VEC2, TB_UNIFORM_INTEGERS, 2},
      {"ivec3", GL_INT_VEC3, TB_UNIFORM_INTEGERS, 3},
      {"ivec4", GL_INT_VEC4, TB_UNIFORM_INTEGERS, 4},
      {"bool", GL_BOOL, TB_UNIFORM_INTEGERS, 1},
      {"mat2", GL_FLOAT_MAT2, TB_UNIFORM_MATRIX, 4},
      {"mat3", GL_FLOAT_MAT3, TB_UNIFORM_MATRIX, 9},
      {"mat4", GL_FLOAT_MAT4, TB_UNIFORM_MATRIX, 16},
      {"sampler2D", GL_SAMPLER_2D, TB_UNIFORM_TEXTURE, 1},
      {"", 0, TB_UNIFORM_OTHER, 0},
  };
  int i = 0;
  while (types[i].code && types[i].code != type) i++;
  uniform->type_name = types[i].name;
  uniform->type = types[i].type;
  uniform->width = types[i].width;
}

bool tb_program_uniform(TbProgram program, int index, TbUniform *uniform) {
  GLint count = 0;
  glGetProgramiv(program.handle, GL_ACTIVE_UNIFORMS, &count);
  if (index >= count) return false;
  GLenum type = 0;
  glGetActiveUniform(program.handle, index, sizeof uniform->name, NULL, &uniform->length, &type,
                     uniform->name);
  size_t end = SDL_strlen(uniform->name);
  if (end > 3 && SDL_strcmp(uniform->name + end - 3, "[0]") == 0) uniform->name[end - 3] = '\0';
  uniform->location = locate(program, uniform->name);
  describe_type(uniform->location < 0 ? 0 : type, uniform);
  return true;
}

void tb_uniform_read(TbProgram program, const TbUniform *uniform, float *numbers) {
  for (int i = 0; i < uniform->length && uniform->width > 0; i++, numbers += uniform->width) {
    char element[sizeof uniform->name + 16];
    SDL_snprintf(element, sizeof element, "%s[%d]", uniform->name, i);
    glGetUniformfv(program.handle, i == 0 ? uniform->location : locate(program, element), numbers);
  }
}

static void write_integers(const TbUniform *uniform, const float *numbers) {
  int count = uniform->width * uniform->length;
  GLint *integers = tb_alloc(count * sizeof *integers);
  for (int i = 0; i < count; i++) integers[i] = (GLint)tb_clamp(numbers[i], -2e9, 2e9);
  PFNGLUNIFORM1IVPROC writers[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
  writers[uniform->width - 1](uniform->location, uniform->length, integers);
  free(integers);
}

void tb_uniform_write(const TbUniform *uniform, const float *numbers) {
  PFNGLUNIFORM1FVPROC vectors[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  PFNGLUNIFORMMATRIX2FVPROC matrices[] = {glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv};
  if (uniform->type == TB_UNIFORM_FLOATS)
    vectors[uniform->width - 1](uniform->location, uniform->length, numbers);
  else if (uniform->type == TB_UNIFORM_MATRIX)
    matrices[uniform->width / 8](uniform->location, uniform->length, GL_FALSE, numbers);
  else if (uniform->type != TB_UNIFORM_OTHER)
    write_integers(uniform, numbers);
}
