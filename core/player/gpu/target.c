#include "player/gpu/target.h"

#include "base/memory.h"
#include "tumble/files.h"

#include <SDL.h>
#include <stb/stb_image_write.h>

static void attach(const TbRenderTarget *target, GLuint *buffer, GLenum attachment, GLenum format,
                   int samples) {
  if (!*buffer) glGenRenderbuffers(1, buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width, target->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

bool tb_target_use(TbRenderTarget *target, int width, int height, bool for_3d) {
  if (!target->framebuffer) glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, width, height);
  if (width != target->width || height != target->height) {
    GLint most_samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    int samples = for_3d && !target->has_hard_edges ? SDL_min(4, most_samples) : 0;
    target->width = width;
    target->height = height;
    attach(target, &target->color, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (for_3d) attach(target, &target->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  }
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void tb_target_copy(const TbRenderTarget *target, GLuint framebuffer, int x, int y) {
  int width = target->width, height = target->height;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

typedef struct Saving {
  const char *path, *fault;
} Saving;

// The encoder calls this once, with the whole file.
static void save_png(void *context, void *bytes, int size) {
  Saving *saving = context;
  saving->fault = tb_file_save(saving->path, bytes, (size_t)size);
}

bool tb_target_save(const TbRenderTarget *target, const char *path) {
  int width = target->width, height = target->height, pitch = 3 * width;
  uint8_t *pixels = tb_alloc((size_t)pitch * (size_t)height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  // OpenGL's rows run from the bottom up.
  for (int y = 0; y < height; y++)
    glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels + (size_t)y * (size_t)pitch);
  Saving saving = {path, "there is no memory to encode it"};
  stbi_write_png_to_func(save_png, &saving, width, height, 3, pixels, pitch);
  free(pixels);
  if (saving.fault) SDL_SetError("cannot write %s: %s", path, saving.fault);
  return !saving.fault;
}
