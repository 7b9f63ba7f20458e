#include "player/gpu/texture.h"

#include "player/gpu/gl.h"

#include <SDL.h>
#include <string.h>

static const struct {
  GLenum stored, channels, type;
} FORMATS[] = {
    [TB_TEXTURE_COLOR] = {GL_RGBA8, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV},
    [TB_TEXTURE_COVERAGE] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [TB_TEXTURE_BRIGHT] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [TB_TEXTURE_NUMBERS] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TB_TEXTURE_INTEGERS] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [TB_TEXTURE_DEPTH] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
};

static void bind_for_writing(const TbTexture *texture) {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture->handle);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

TbTexture tb_texture_create(TbTextureFormat format, int width, int height, const void *texels) {
  TbTexture texture = {.format = format, .width = width, .height = height};
  glGenTextures(1, &texture.handle);
  bind_for_writing(&texture);
  // Or the driver would set memory aside for mipmaps.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  // Left to choose, llvmpipe stores BGRA, which is the one format that it fills with rectangles.
  GLenum stored = format == TB_TEXTURE_COLOR && tb_gpu_is_software() ? GL_RGBA : FORMATS[format].stored;
  glTexImage2D(GL_TEXTURE_2D, 0, stored, width, height, 0, FORMATS[format].channels, FORMATS[format].type,
               texels);
  if (format == TB_TEXTURE_COVERAGE)
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, (GLint[]){GL_RED, GL_RED, GL_RED, GL_RED});
  return texture;
}

void tb_texture_write(const TbTexture *texture, TbPixelArea area, const void *texels) {
  bind_for_writing(texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height,
                  FORMATS[texture->format].channels, FORMATS[texture->format].type, texels);
}

void tb_texture_free(TbTexture *texture) {
  glDeleteTextures(1, &texture->handle);
  *texture = (TbTexture){0};
}

// True anisotropic filtering is too slow in software, and would blur pixel art. A finer mipmap stands in.
static void sharpen_at_a_slant(GLuint handle, TbSampler sampler) {
  if (!sampler.is_nearest && !tb_gpu_is_software() &&
      SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic"))
    glSamplerParameterf(handle, GL_TEXTURE_MAX_ANISOTROPY, 8);
  else
    glSamplerParameterf(handle, GL_TEXTURE_LOD_BIAS, -0.5f);
}

static GLuint create_sampler(TbSampler sampler) {
  static const GLint wraps[] = {
      [TB_WRAP_REPEAT] = GL_REPEAT,
      [TB_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
      [TB_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
  };
  const GLint enlarged = sampler.is_nearest ? GL_NEAREST : GL_LINEAR;
  const GLint shrunk[] = {
      [TB_MIPMAPS_UNUSED] = enlarged,
      [TB_MIPMAPS_NEAREST] = GL_LINEAR_MIPMAP_NEAREST,
      [TB_MIPMAPS_LINEAR] = GL_LINEAR_MIPMAP_LINEAR,
  };
  GLuint handle;
  glGenSamplers(1, &handle);
  glSamplerParameteri(handle, GL_TEXTURE_MAG_FILTER, enlarged);
  glSamplerParameteri(handle, GL_TEXTURE_MIN_FILTER, shrunk[sampler.mipmaps]);
  glSamplerParameteri(handle, GL_TEXTURE_WRAP_S, wraps[sampler.wrap[0]]);
  glSamplerParameteri(handle, GL_TEXTURE_WRAP_T, wraps[sampler.wrap[1]]);
  if (sampler.is_anisotropic) sharpen_at_a_slant(handle, sampler);
  if (sampler.compares_depth) glSamplerParameteri(handle, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  return handle;
}

static GLuint find_sampler(TbSamplerCache *cache, TbSampler sampler) {
  tb_array_each (cached, cache) {
    if (memcmp(&cached->sampler, &sampler, sizeof sampler) == 0) return cached->handle;
  }
  TbCachedSampler added = {sampler, create_sampler(sampler)};
  tb_array_push(cache, added);
  return added.handle;
}

void tb_texture_bind(TbTexture *texture, int unit, TbSampler sampler, TbSamplerCache *cache) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture->handle);
  if (sampler.mipmaps != TB_MIPMAPS_UNUSED && !texture->has_mipmaps) {
    glGenerateMipmap(GL_TEXTURE_2D);
    texture->has_mipmaps = true;
  }
  glBindSampler(unit, find_sampler(cache, sampler));
}
