#include "player/light2d/rays.h"

// In pixels. Solids that are closer than this are one.
static const double TOUCHING = 0.05;
// In radians, as in light.frag.glsl. A light that is right beside a corner would be dimmed all round.
static const double WIDEST_PENUMBRA = 0.5;
// In radii: farther than anything that is lit.
static const float FAR = 2;

// The directions are at every half step of the finest fan, so that they serve all fans.
static TbVec3 direction_of(const TbRayCaster *caster, const TbFan *fan, int ray) {
  return caster->directions.items[(2 * ray + 1) * (ptrdiff_t)(TB_MOST_RAYS / fan->count)];
}

// The rays that may meet a convex outline. Their numbers wrap round.
static TbSpan rays_toward(const TbFan *fan, const TbOutline *outline) {
  TbVec3 first = outline->items[0];
  double low = 0, high = 0;
  tb_array_each (point, outline) {
    double angle = atan2(tb_cross(first, *point).z, tb_dot(first, *point));
    low = tb_min(low, angle);
    high = tb_max(high, angle);
  }
  if (high - low >= TB_PI - 1e-6 || tb_length(first) < TOUCHING) return (TbSpan){0, fan->count};
  double start = atan2(first.y, first.x) + 3 * TB_PI, per_radian = fan->count / (2 * TB_PI);
  int from = (int)floor((start + low) * per_radian);
  return (TbSpan){from, (int)floor((start + high) * per_radian) - from + 1};
}

static void cross_outline(const TbFan *fan, TbRayCaster *caster) {
  const TbOutline *outline = &caster->outline;
  TbBounds reach = tb_bounds_around(TB_ZERO, tb_splat(fan->radius));
  if (outline->count < 2 || !tb_bounds_overlap(tb_outline_reach(outline, 0), reach)) return;
  TbSpan span = rays_toward(fan, outline);
  for (int i = span.first; i < span.first + span.count; i++) {
    int index = i & (fan->count - 1);
    TbVec3 along = direction_of(caster, fan, index), from = outline->items[outline->count - 1];
    double entry = INFINITY, exit = -INFINITY, from_side = tb_cross(along, from).z;
    tb_array_each (to, outline) {
      double to_side = tb_cross(along, *to).z;
      if ((from_side < 0) != (to_side < 0)) {
        double distance = tb_cross(from, *to).z / (to_side - from_side);
        entry = tb_min(entry, distance);
        exit = tb_max(exit, distance);
      }
      from = *to;
      from_side = to_side;
    }
    TbLightRay *ray = &fan->rays[index];
    if (exit < TOUCHING || entry > tb_min(fan->radius, ray->entry * fan->radius + fan->wall_depth)) continue;
    TbCrossing crossing = {index, tb_max(0, entry) / fan->radius, exit / fan->radius};
    tb_array_push(&caster->crossings, crossing);
    if (crossing.entry < ray->entry) ray->entry = ray->exit = crossing.entry;
  }
}

static void cross_shape(const TbFan *fan, TbRayCaster *caster, const TbDrawable *drawable) {
  const TbShapeView *shape = &drawable->shape;
  TbShapeSource source = tb_shape_type(shape->kind)->source;
  if (source != TB_FROM_LOOP && source != TB_FROM_CHAIN) {
    tb_outline_trace(&caster->outline, shape, drawable->pose);
    cross_outline(fan, caster);
    return;
  }
  for (int i = 0; i < shape->polygon_count; i++) {
    tb_outline_trace_piece(&caster->outline, shape, i, drawable->pose);
    cross_outline(fan, caster);
  }
}

// Carries each ray's exit through the pieces that touch, as far as the light reaches into them.
static void join_crossings(const TbFan *fan, TbRayCaster *caster) {
  double gap = TOUCHING / fan->radius, depth = fan->wall_depth / fan->radius;
  for (int before = -1; before != caster->crossings.count;) {
    before = caster->crossings.count;
    int kept = 0;
    tb_array_each (crossing, &caster->crossings) {
      TbLightRay *ray = &fan->rays[crossing->ray];
      if (crossing->entry <= ray->exit + gap)
        ray->exit = tb_max(ray->exit, crossing->exit);
      else if (crossing->entry < ray->entry + depth)
        caster->crossings.items[kept++] = *crossing;
    }
    caster->crossings.count = kept;
  }
}

static double clear_length(const TbFan *fan, int ray) {
  return tb_min(1, fan->rays[ray & (fan->count - 1)].entry);
}

// The share of the light that passes an edge, at this distance along a ray.
static double passing(const TbFan *fan, double angle, double edge_distance, double distance) {
  if (edge_distance >= distance) return INFINITY;
  double width = tb_min(fan->softness / fan->radius / edge_distance, WIDEST_PENUMBRA);
  return angle / (width * (1 - edge_distance / distance));
}

// An edge is where the next ray goes much farther than the run of the surface would take it.
static void spread_edges(const TbFan *fan, int side) {
  int way = side ? -1 : 1;
  double step = 2 * TB_PI / fan->count;
  for (int i = fan->count; i < 2 * fan->count; i++) {
    double distance = clear_length(fan, i), slope = fabs(distance - clear_length(fan, i - way));
    if (distance == 0 || clear_length(fan, i + way) - distance <= 2 * slope + 4 * step * distance) continue;
    double width = tb_min(fan->softness / fan->radius / distance, WIDEST_PENUMBRA);
    for (int apart = 1; (apart - 1) * step < width; apart++) {
      TbLightRay *ray = &fan->rays[(i + way * apart) & (fan->count - 1)];
      double angle = (apart - 0.5) * step, end = tb_min(1, ray->entry);
      if (passing(fan, angle, distance, end) >=
          passing(fan, ray->edges[side].angle, ray->edges[side].distance, end))
        continue;
      ray->edges[side].angle = angle;
      ray->edges[side].distance = distance;
    }
  }
}

void tb_fan_cast(const TbFan *fan, TbRayCaster *caster, const TbDrawables *casters) {
  for (int i = caster->directions.count; i < 2 * TB_MOST_RAYS; i++) {
    double angle = TB_PI * i / TB_MOST_RAYS - TB_PI;
    tb_array_push(&caster->directions, tb_vec3(cos(angle), sin(angle), 0));
  }
  for (int i = 0; i < fan->count; i++) fan->rays[i] = (TbLightRay){FAR, FAR, .edges = {{0, FAR}, {0, FAR}}};
  caster->crossings.count = 0;
  tb_array_each (drawable, casters) cross_shape(fan, caster, drawable);
  join_crossings(fan, caster);
  for (int side = 0; side < 2 && fan->softness > 0; side++) spread_edges(fan, side);
}

void tb_ray_caster_free(TbRayCaster *caster) {
  tb_array_free(&caster->directions);
  tb_array_free(&caster->crossings);
  tb_array_free(&caster->outline);
}
