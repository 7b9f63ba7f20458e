#include "player/gpu/gl.h"

#include <SDL.h>

static bool attach(GLuint program, GLenum stage, const char *source) {
  const char *parts[] = {"#version 330 core\n", source};
  GLuint shader = glCreateShader(stage);
  GLint compiled = 0;
  glShaderSource(shader, 2, parts, NULL);
  glCompileShader(shader);
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[512];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    SDL_SetError("the graphics driver cannot compile a shader: %s", log);
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled;
}

GLuint tb_gl_program(const char *vertex_source, const char *fragment_source) {
  GLuint program = glCreateProgram();
  if (!attach(program, GL_VERTEX_SHADER, vertex_source)) return 0;
  if (!attach(program, GL_FRAGMENT_SHADER, fragment_source)) return 0;
  GLint linked = 0;
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return program;
  char log[512];
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  SDL_SetError("the graphics driver cannot link a shader: %s", log);
  return 0;
}

GLuint tb_gl_vertex_array(GLuint *vertex_buffer) {
  GLuint array, index_buffer;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glGenBuffers(1, &index_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
  glGenBuffers(1, vertex_buffer);
  glBindBuffer(GL_ARRAY_BUFFER, *vertex_buffer);
  return array;
}

void tb_gl_free_vertex_array(GLuint array, GLuint vertex_buffer) {
  GLint index_buffer = 0;
  glBindVertexArray(array);
  glGetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &index_buffer);
  glDeleteVertexArrays(1, &array);
  glDeleteBuffers(2, (GLuint[]){vertex_buffer, index_buffer});
}

void tb_gl_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, stride, (const void *)offset);
}

GLuint tb_gl_texture(const void *pixels, int width, int height, int pitch) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, pitch / 4);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

// The picture stays opaque, or a compositor would show the desktop through it.
void tb_gl_blend(GLenum factor) { glBlendFuncSeparate(factor, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); }
