#include "player/target.h"

#include <SDL_image.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void attach(const TbTarget *target, GLuint *buffer, GLenum attachment, GLenum format, int samples) {
  if (!*buffer) glGenRenderbuffers(1, buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width, target->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

bool tb_target_use(TbTarget *target, int width, int height, bool for_3d) {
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

void tb_target_copy(const TbTarget *target, GLuint framebuffer, int x, int y) {
  int width = target->width, height = target->height;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static bool write_png(SDL_Surface *picture, const char *path) {
  FILE *file = fopen(path, "wb");
  bool written = file && IMG_SavePNG_RW(picture, SDL_RWFromFP(file, SDL_FALSE), 1) == 0 && !ferror(file);
  if (file && fclose(file) != 0) written = false;
  if (!written) SDL_SetError("cannot write %s: %s", path, strerror(errno));
  return written;
}

bool tb_target_save(const TbTarget *target, const char *path) {
  int width = target->width, height = target->height;
  SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
  if (!picture) return false;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  // OpenGL's rows run from the bottom up.
  for (int y = 0; y < height; y++) {
    uint8_t *row = (uint8_t *)picture->pixels + (size_t)y * picture->pitch;
    glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
  }
  bool written = write_png(picture, path);
  SDL_FreeSurface(picture);
  return written;
}
