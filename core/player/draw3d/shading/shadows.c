#include "player/draw3d/shading/shadows.h"

// Each slice ends this many times as far away as the one before. The shaders know it too.
static const double GROWTH = 3;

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
  shadows->side = side;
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

void tb_shadows_clear(TbShadows *shadows) {
  TbTargetFormat depth_alone = {.depth = TB_ATTACH_TEXTURE};
  tb_target_use(&shadows->maps, depth_alone, TB_CASCADES * shadows->side, shadows->side);
  tb_target_clear((TbColor){0});
}

static void pack(const TbCascade *cascade, float packed[4]) {
  packed[0] = cascade->center.x;
  packed[1] = cascade->center.y;
  packed[2] = cascade->center.z;
  packed[3] = 1 / cascade->radius;
}

TbShadowView tb_shadows_view(const TbShadows *shadows, int index) {
  const TbCascade *cascade = &shadows->cascades[index];
  TbShadowView view = {.area = {index * shadows->side, 0, shadows->side, shadows->side}, .rows[3][3] = 1};
  const TbVec3 axes[] = {shadows->axes.x, shadows->axes.y, shadows->axes.z};
  for (int i = 0; i < 3; i++) {
    double scale = (i == 2 ? -1 : 1) / cascade->radius;
    for (int j = 0; j < 3; j++) view.rows[i][j] = tb_component(axes[i], j) * scale;
    view.rows[i][3] = -tb_component(cascade->center, i) * scale;
  }
  return view;
}

void tb_shadows_bind(TbShadows *shadows, TbProgram program, TbSamplerCache *samplers) {
  const TbCascade *cascades = shadows->cascades;
  float packed[TB_CASCADES][4];
  for (int i = 0; i < TB_CASCADES; i++) pack(&cascades[i], packed[i]);
  tb_uniform_mat3(program, "sun_axes", shadows->axes);
  tb_uniform_vec4s(program, "cascades", (const float *)packed, TB_CASCADES);
  tb_uniform_float(program, "first_end", cascades[0].end);
  tb_uniform_float(program, "texel", 1.0 / shadows->side);
  tb_uniform_texture_unit(program, "shadow_map", TB_SHADOW_UNIT);
  TbSampler sampler = {.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP}, .compares_depth = true};
  tb_texture_bind(&shadows->maps.texture, TB_SHADOW_UNIT, sampler, samplers);
}
