#include "player/draw3d/shadows.h"

// Each slice ends this many times as far away as the one before. The shaders know it too.
static const double GROWTH = 3;

static void resize(TbShadows *shadows, int side) {
  if (side == shadows->side) return;
  shadows->side = side;
  if (!shadows->texture) glGenTextures(1, &shadows->texture);
  if (!shadows->framebuffer) glGenFramebuffers(1, &shadows->framebuffer);
  glBindTexture(GL_TEXTURE_2D, shadows->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, TB_CASCADES * side, side, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_SHORT, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindTexture(GL_TEXTURE_2D, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->texture, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

static TbVec3 along(TbMat3 axes, TbVec3 v) {
  return tb_vec3(tb_dot(v, axes.x), tb_dot(v, axes.y), tb_dot(v, axes.z));
}

// A ball keeps its size as the view turns, and it moves by whole texels, so the edges of shadows stand still.
static TbCascade cover(const TbShadows *shadows, const TbView3D *view, double start, double end) {
  const double margin = 1.02, sizes_per_doubling = 8;
  double flare = view->spread.x * view->spread.x + view->spread.y * view->spread.y;
  double middle = tb_min(end, (start + end) / 2 * (1 + flare));
  double radius = margin * sqrt((end - middle) * (end - middle) + end * end * flare);
  radius = exp2(ceil(log2(radius) * sizes_per_doubling) / sizes_per_doubling);
  double texel = 2 * radius / shadows->side;
  TbVec3 center = along(shadows->axes, tb_scale(view->axes.z, -middle));
  TbVec3 in_world = tb_add(center, along(shadows->axes, view->eye));
  TbVec3 excess = {remainder(in_world.x, texel), remainder(in_world.y, texel), remainder(in_world.z, texel)};
  return (TbCascade){tb_sub(center, excess), radius, end};
}

// The view's near distance shows how far off it stands. A slice that would be empty, or would hold the whole
// scene, moves by whole steps of GROWTH, so that the others stay as they are.
static double first_end(const TbView3D *view, const TbLighting *lighting, TbDepthRange extent) {
  const double fewest_meters = 6, near_distances = 60;
  if (lighting->shadow_distance > 0) return lighting->shadow_distance / pow(GROWTH, TB_CASCADES - 1);
  double end = tb_max(near_distances * view->near, fewest_meters * lighting->units_per_meter);
  while (end > extent.farthest && end > GROWTH * view->near) end /= GROWTH;
  while (end > 0 && end * GROWTH < 2 * extent.nearest && isfinite(extent.nearest)) end *= GROWTH;
  return end;
}

void tb_shadows_fit(TbShadows *shadows, const TbView3D *view, const TbLighting *lighting, TbDepthRange extent,
                    int side) {
  resize(shadows, side);
  TbVec3 across = tb_unit_or(tb_cross(tb_axis(1), lighting->to_sun), tb_axis(0));
  shadows->axes = (TbMat3){across, tb_cross(lighting->to_sun, across), lighting->to_sun};
  double start = 0, end = first_end(view, lighting, extent);
  for (int i = 0; i < TB_CASCADES; i++) {
    shadows->cascades[i] = cover(shadows, view, start, end);
    start = end;
    end *= GROWTH;
  }
}

int tb_shadows_reached_by(const TbShadows *shadows, TbBounds bounds) {
  TbMat3 axes = shadows->axes, spans = {tb_abs(axes.x), tb_abs(axes.y), tb_abs(axes.z)};
  TbVec3 center = along(axes, tb_lerp(bounds.low, bounds.high, 0.5));
  TbVec3 reach = along(spans, tb_scale(tb_sub(bounds.high, bounds.low), 0.5));
  int reached = 0;
  for (int i = 0; i < TB_CASCADES; i++) {
    TbVec3 offset = tb_sub(center, shadows->cascades[i].center);
    TbVec3 limit = tb_add(reach, tb_splat(shadows->cascades[i].radius));
    if (fabs(offset.x) < limit.x && fabs(offset.y) < limit.y && offset.z > -limit.z) reached |= 1 << i;
  }
  return reached;
}

void tb_shadows_clear(const TbShadows *shadows) {
  glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
  glClear(GL_DEPTH_BUFFER_BIT);
}

static void pack(const TbCascade *cascade, float packed[4]) {
  packed[0] = cascade->center.x;
  packed[1] = cascade->center.y;
  packed[2] = cascade->center.z;
  packed[3] = 1 / cascade->radius;
}

void tb_shadows_draw_into(const TbShadows *shadows, GLuint program, int cascade) {
  float packed[4];
  pack(&shadows->cascades[cascade], packed);
  glViewport(cascade * shadows->side, 0, shadows->side, shadows->side);
  tb_uniform_axes(program, "sun_axes", shadows->axes);
  glUniform4fv(glGetUniformLocation(program, "cascade"), 1, packed);
}

void tb_shadows_bind(const TbShadows *shadows, GLuint program) {
  const TbCascade *cascades = shadows->cascades;
  float packed[TB_CASCADES][4];
  for (int i = 0; i < TB_CASCADES; i++) pack(&cascades[i], packed[i]);
  tb_uniform_axes(program, "sun_axes", shadows->axes);
  glUniform4fv(glGetUniformLocation(program, "cascades"), TB_CASCADES, (const float *)packed);
  tb_uniform_number(program, "first_end", cascades[0].end);
  tb_uniform_number(program, "texel", 1.0 / shadows->side);
  glUniform1i(glGetUniformLocation(program, "shadow_map"), TB_SHADOW_UNIT);
  glActiveTexture(GL_TEXTURE0 + TB_SHADOW_UNIT);
  glBindTexture(GL_TEXTURE_2D, shadows->texture);
  glBindSampler(TB_SHADOW_UNIT, 0);
  glActiveTexture(GL_TEXTURE0);
}
