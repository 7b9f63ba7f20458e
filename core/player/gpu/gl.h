// Small helpers over OpenGL 3.3. Its objects are freed with the context.
#pragma once

#include <epoxy/gl.h>

#include <stdbool.h>
#include <stddef.h>

// The sources have no #version line. Returns 0 on failure, with the reason in SDL_GetError.
GLuint tb_gl_program(const char *vertex_source, const char *fragment_source);
// Makes and binds a vertex array with a buffer of indices, and makes and binds a buffer for its vertices.
GLuint tb_gl_vertex_array(GLuint *vertex_buffer);
// Frees such an array and both its buffers.
void tb_gl_free_vertex_array(GLuint array, GLuint vertex_buffer);
// Points an attribute into the bound buffer. Bytes are read as 0 to 1.
void tb_gl_attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset);
// Makes and binds a texture from rows of 32-bit ARGB pixels, which start `pitch` bytes apart.
GLuint tb_gl_texture(const void *pixels, int width, int height, int pitch);
// Colours are multiplied by `factor`, and added to what their alpha leaves. Between draws it is GL_SRC_ALPHA.
void tb_gl_blend(GLenum factor);
