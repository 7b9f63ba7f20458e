#include "player/gpu/device.h"

#include "base/memory.h"
#include "player/gpu/gl.h"

#include <SDL.h>
#include <string.h>

#define DEFINE(type, name) PFNGL##type##PROC name;
TB_GL_FUNCTIONS(DEFINE)

bool tb_gpu_start(void) {
  int missing = 0;
#define FIND(type, name) missing += ((name) = (PFNGL##type##PROC)SDL_GL_GetProcAddress(#name)) == NULL;
  TB_GL_FUNCTIONS(FIND)
  if (missing > 0) SDL_SetError("the driver lacks %d of its functions", missing);
  // llvmpipe allocates and frees megabytes in each frame. glibc would hand them back to the system and fault
  // them in again, which can cost a third of the frame, but it keeps up to twice the largest block that it
  // has seen freed.
  if (missing == 0 && tb_gpu_is_software()) free(tb_alloc(16 << 20));
  return missing == 0;
}

bool tb_gpu_is_software(void) {
  const char *renderer = (const char *)glGetString(GL_RENDERER);
  return renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"));
}

int tb_gpu_largest_texture(void) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  return largest;
}

// Returns `enabled`.
static bool enable(GLenum feature, bool enabled) {
  if (enabled)
    glEnable(feature);
  else
    glDisable(feature);
  return enabled;
}

static void set_blend_factors(TbBlendMode mode) {
  static const struct {
    GLenum source, source_alpha, target_alpha;
  } factors[] = {
      [TB_BLEND_MODE_STRAIGHT] = {GL_SRC_ALPHA, GL_ZERO, GL_ONE},
      [TB_BLEND_MODE_PREMULTIPLIED] = {GL_ONE, GL_ZERO, GL_ONE},
      [TB_BLEND_MODE_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_ONE},
      [TB_BLEND_MODE_LAYER] = {GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
  };
  glBlendFuncSeparate(factors[mode].source, GL_ONE_MINUS_SRC_ALPHA, factors[mode].source_alpha,
                      factors[mode].target_alpha);
}

void tb_gpu_set_state(const TbRenderState *state) {
  static const GLenum depth_tests[] = {
      [TB_DEPTH_LESS] = GL_LESS,
      [TB_DEPTH_LESS_OR_EQUAL] = GL_LEQUAL,
      [TB_DEPTH_GREATER_OR_EQUAL] = GL_GEQUAL,
  };
  const TbPixelArea *scissor = state->scissor;
  if (enable(GL_BLEND, state->blend != TB_BLEND_MODE_NONE)) set_blend_factors(state->blend);
  if (enable(GL_DEPTH_TEST, state->depth_test != TB_DEPTH_UNTESTED))
    glDepthFunc(depth_tests[state->depth_test]);
  glDepthMask(state->writes_depth);
  enable(GL_DEPTH_CLAMP, state->clamps_depth);
  if (enable(GL_POLYGON_OFFSET_FILL, state->biases_depth)) glPolygonOffset(1, 2);
  if (enable(GL_CULL_FACE, state->culls_back_faces || state->culls_front_faces))
    glCullFace(state->culls_back_faces ? GL_BACK : GL_FRONT);
  glFrontFace(state->is_mirrored ? GL_CW : GL_CCW);
  if (state->line_width > 0) glLineWidth(state->line_width);
  for (int i = 0; i < TB_MOST_CLIP_PLANES; i++) enable(GL_CLIP_DISTANCE0 + i, i < state->clip_planes);
  enable(GL_SCISSOR_TEST, scissor != NULL);
  if (scissor) glScissor(scissor->x, scissor->y, scissor->width, scissor->height);
}

void tb_gpu_set_viewport(TbPixelArea area) { glViewport(area.x, area.y, area.width, area.height); }
