#include "player/gpu/target.h"

#include "player/gpu/gl.h"

static int sample_count(TbTargetFormat format) {
  const int wanted = 4;
  GLint most = 0;
  if (format.is_multisampled) glGetIntegerv(GL_MAX_SAMPLES, &most);
  return most < wanted ? most : wanted;
}

static void attach_buffer(const TbRenderTarget *target, GLuint *buffer, GLenum point, GLenum stored,
                          int samples) {
  if (!*buffer) glGenRenderbuffers(1, buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, stored, target->width, target->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, *buffer);
}

static void attach_texture(TbRenderTarget *target, GLenum point, TbTextureFormat format) {
  tb_texture_free(&target->texture);
  target->texture = tb_texture_create(format, target->width, target->height, NULL);
  glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, target->texture.handle, 0);
}

static void attach_all(TbRenderTarget *target, TbTargetFormat format) {
  int samples = sample_count(format);
  if (format.color == TB_ATTACH_BUFFER)
    attach_buffer(target, &target->color_buffer, GL_COLOR_ATTACHMENT0,
                  format.is_bright ? GL_RGBA16F : GL_RGBA8, samples);
  if (format.depth == TB_ATTACH_BUFFER)
    attach_buffer(target, &target->depth_buffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  if (format.color == TB_ATTACH_TEXTURE)
    attach_texture(target, GL_COLOR_ATTACHMENT0, format.is_bright ? TB_TEXTURE_BRIGHT : TB_TEXTURE_COLOR);
  if (format.depth == TB_ATTACH_TEXTURE) attach_texture(target, GL_DEPTH_ATTACHMENT, TB_TEXTURE_DEPTH);
  if (format.color == TB_NO_ATTACHMENT) {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
}

bool tb_target_use(TbRenderTarget *target, TbTargetFormat format, int width, int height) {
  if (!target->framebuffer) glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, width, height);
  if (width != target->width || height != target->height) {
    target->width = width;
    target->height = height;
    attach_all(target, format);
  }
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void tb_target_free(TbRenderTarget *target) {
  glDeleteFramebuffers(1, &target->framebuffer);
  glDeleteRenderbuffers(2, (GLuint[]){target->color_buffer, target->depth_buffer});
  tb_texture_free(&target->texture);
  *target = (TbRenderTarget){0};
}

void tb_target_use_window(void) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  // A sampler would override the settings of the other renderer's textures.
  glActiveTexture(GL_TEXTURE0);
  glBindSampler(0, 0);
}

TbTargetBinding tb_target_binding(void) {
  GLint framebuffer = 0, area[4] = {0};
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  glGetIntegerv(GL_VIEWPORT, area);
  return (TbTargetBinding){framebuffer, {area[0], area[1], area[2], area[3]}};
}

void tb_target_restore(TbTargetBinding binding) {
  glBindFramebuffer(GL_FRAMEBUFFER, binding.framebuffer);
  tb_gpu_set_viewport(binding.viewport);
}

void tb_target_clear(TbColor color) {
  tb_gpu_set_state(&(TbRenderState){.writes_depth = true});
  glClearColor(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, color.a / 255.0f);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void tb_target_clear_depth(TbPixelArea area) {
  tb_gpu_set_state(&(TbRenderState){.writes_depth = true, .scissor = &area});
  glClear(GL_DEPTH_BUFFER_BIT);
}

void tb_target_copy_from(const TbRenderTarget *source, int x, int y) {
  int width = source->width, height = source->height;
  tb_gpu_set_state(&(TbRenderState){0});
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source->framebuffer);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

uint8_t *tb_target_read_rgb(const TbRenderTarget *target) {
  size_t pitch = 3 * (size_t)target->width;
  uint8_t *pixels = tb_alloc(pitch * target->height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  // OpenGL's rows run from the bottom up.
  for (int y = 0; y < target->height; y++)
    glReadPixels(0, target->height - 1 - y, target->width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels + y * pitch);
  return pixels;
}
