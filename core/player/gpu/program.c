#include "player/gpu/program.h"

#include "player/shaders/shaders.h"

#include <SDL.h>
#include <epoxy/gl.h>

static const char *source_of(const char *file) {
  for (const TbShaderFile *each = TB_SHADER_FILES; each->name; each++)
    if (SDL_strcmp(each->name, file) == 0) return each->source;
  return "#error there is no such file\n";
}

static bool attach(GLuint program, GLenum stage, const char *name, const char *defines) {
  char file[64];
  SDL_snprintf(file, sizeof file, "%s.%s.glsl", name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
  const char *parts[] = {"#version 330 core\n", defines, "#line 1\n", source_of(file)};
  GLuint shader = glCreateShader(stage);
  GLint compiled = 0;
  glShaderSource(shader, SDL_arraysize(parts), parts, NULL);
  glCompileShader(shader);
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[512];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    SDL_SetError("the graphics driver cannot compile the shader %s: %s", file, log);
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled;
}

static bool link_stages(GLuint program, const char *name) {
  GLint linked = 0;
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return true;
  char log[512];
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  SDL_SetError("the graphics driver cannot link the %s shaders: %s", name, log);
  return false;
}

TbProgram tb_program_create(const char *name, const char *defines) {
  GLuint program = glCreateProgram();
  if (attach(program, GL_VERTEX_SHADER, name, defines) &&
      attach(program, GL_FRAGMENT_SHADER, name, defines) && link_stages(program, name))
    return (TbProgram){program};
  glDeleteProgram(program);
  return (TbProgram){0};
}

void tb_program_use(TbProgram program) { glUseProgram(program.handle); }

static GLint locate(TbProgram program, const char *name) {
  return glGetUniformLocation(program.handle, name);
}

void tb_uniform_float(TbProgram program, const char *name, double value) {
  glUniform1f(locate(program, name), value);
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
