#include "player/draw3d/lamp_shadows.h"

#include "base/hash.h"
#include "player/draw3d/frustum.h"
#include "tumble/entity.h"

#include <string.h>

// shaders/3d/lamps.glsl knows the first too.
enum { CUBES_ACROSS = 2, FADING_LAMPS = 8 };

// In radii, as in shaders/3d/lamps.glsl. What is nearer to the lamp is flattened against this plane, and
// still casts.
static const double NEAR = 1.0 / 256;

// A point is looked up a little way off its surface, which may be this angle into the next face.
static const double STRAY = 0.05;

// A face takes in a little over a right angle, so that no tap at its edge reads its neighbour.
static double face_spread(const TbLampShadows *shadows) {
  const double margin_texels = 2;
  return 1 / (1 - 2 * margin_texels / shadows->side);
}

static TbVec3 face_axis(int face) { return tb_scale(tb_axis(face / 2), face % 2 ? -1 : 1); }

static TbPixelArea face_area(const TbLampShadows *shadows, const TbShadowCube *cube, int face) {
  int slot = (int)(cube - shadows->cubes), side = shadows->side;
  return (TbPixelArea){(slot % CUBES_ACROSS * TB_CUBE_FACES + face) * side, slot / CUBES_ACROSS * side, side,
                       side};
}

static bool lights_face(const TbLamp3D *lamp, int face) {
  double to_corner = acos(1 / sqrt(3)), widest = lamp->light->cone_degrees * TB_PI / 360 + to_corner + STRAY;
  return lamp->light->type != TB_SPOT_LIGHT || tb_dot(lamp->beam, face_axis(face)) > cos(widest);
}

// A face's pyramid is out of view if its tip and its base both lie outside one side.
static bool sees_face(const TbSeenLamp *seen, int face, const TbView3D *view) {
  TbFrustum frustum = tb_frustum_of(view);
  for (int i = 0; i < TB_COUNT(frustum.sides); i++) {
    TbVec3 inward = frustum.sides[i];
    double along = tb_dot(inward, face_axis(face)), aside = tb_dot(tb_abs(inward), TB_ONES) - fabs(along);
    double base = seen->lamp->light->radius * (along + aside * (1 + STRAY));
    if (tb_dot(inward, seen->from_eye) + tb_max(base, 0) < 0) return false;
  }
  return true;
}

static int faces_in_view(const TbSeenLamp *seen, const TbView3D *view) {
  int faces = 0;
  for (int face = 0; face < TB_CUBE_FACES; face++)
    faces |= (lights_face(seen->lamp, face) && sees_face(seen, face, view)) << face;
  return faces;
}

static void make_room(TbLampShadows *shadows, int count, int side) {
  if (count <= shadows->capacity) return;
  shadows->capacity = CUBES_ACROSS;
  while (shadows->capacity < count) shadows->capacity *= 2;
  int fitting = tb_gpu_largest_texture() / (TB_MOST_SHADOWED_LAMPS / CUBES_ACROSS);
  shadows->side = side < fitting ? side : fitting;
  memset(shadows->cubes, 0, sizeof shadows->cubes);
}

// The lamp's own cube, or else the one that has waited longest.
static TbShadowCube *find_cube(TbLampShadows *shadows, TbEntity entity) {
  TbShadowCube *oldest = shadows->cubes;
  for (TbShadowCube *cube = oldest; cube < shadows->cubes + shadows->capacity; cube++) {
    if (cube->entity == entity) return cube;
    if (cube->last_used < oldest->last_used) oldest = cube;
  }
  return oldest;
}

// The lamps are ranked whichever way the camera faces, so turning changes nothing. The last few fade toward
// the first that is left out, so two that trade places there have no shadows to lose.
static int choose_lamps(TbSeenLamps *ranked, const TbView3D *view, TbSeenLamp **chosen) {
  TbSeenLamp *wanting[TB_MOST_SHADOWED_LAMPS + 1];
  int wanted = 0, count = 0;
  for (int i = 0; i < ranked->count && wanted < TB_COUNT(wanting); i++)
    if (ranked->items[i].lamp->light->shadows != TB_SHADOWS_NONE) wanting[wanted++] = &ranked->items[i];
  double start = INFINITY, end = INFINITY;
  if (wanted > TB_MOST_SHADOWED_LAMPS) {
    end = wanting[--wanted]->remoteness;
    start = wanting[wanted - FADING_LAMPS - 1]->remoteness;
  }
  for (int i = 0; i < wanted; i++) {
    TbSeenLamp *seen = wanting[i];
    if (!tb_lamp_is_in_view(seen, view)) continue;
    seen->shadow_strength = seen->remoteness <= start ? 1 : (end - seen->remoteness) / (end - start);
    chosen[count++] = seen;
  }
  return count;
}

void tb_lamp_shadows_choose(TbLampShadows *shadows, TbSeenLamps *ranked, const TbView3D *view, int side) {
  TbSeenLamp *chosen[TB_MOST_SHADOWED_LAMPS];
  int count = shadows->count = view->is_distant ? 0 : choose_lamps(ranked, view, chosen);
  make_room(shadows, count, side);
  shadows->views++;
  for (TbShadowCube *cube = shadows->cubes; cube < shadows->cubes + shadows->capacity; cube++) {
    cube->seen = NULL;
    for (int i = 0; i < count; i++)
      if (cube->entity == chosen[i]->lamp->entity) cube->last_used = shadows->views;
  }
  for (int i = 0; i < count; i++) {
    TbShadowCube *cube = find_cube(shadows, chosen[i]->lamp->entity);
    cube->entity = chosen[i]->lamp->entity;
    cube->last_used = shadows->views;
    cube->seen = chosen[i];
    cube->faces_in_view = faces_in_view(chosen[i], view);
    chosen[i]->shadow_cube = (int)(cube - shadows->cubes);
  }
}

// The bits of the faces in view that something within these bounds may shade.
static int faces_reached(const TbLampShadows *shadows, const TbShadowCube *cube, TbBounds bounds) {
  if (!tb_lamp_reaches(cube->seen, bounds)) return 0;
  TbVec3 low = tb_sub(bounds.low, cube->seen->from_eye), high = tb_sub(bounds.high, cube->seen->from_eye);
  TbVec3 gaps = tb_lamp_gaps(cube->seen, bounds);
  int faces = 0;
  for (int face = 0; face < TB_CUBE_FACES; face++) {
    int axis = face / 2;
    double depth = face % 2 ? -tb_component(low, axis) : tb_component(high, axis);
    double aside = tb_max(tb_component(gaps, (axis + 1) % 3), tb_component(gaps, (axis + 2) % 3));
    faces |= (depth * face_spread(shadows) > aside) << face;
  }
  return faces & cube->faces_in_view;
}

// A lantern or a flame would shut all the light in, and a torch's stick would black out what is below it. A
// room that holds a lamp is wider, and a wall that holds one is beside it.
static bool holds(TbWorld *world, const TbDrawItem *item, const TbSeenLamp *seen, double units_per_meter) {
  const double widest_meters = 3;
  TbVec3 size = tb_sub(item->bounds.high, item->bounds.low);
  TbBounds with_flame = tb_bounds_sweep(item->bounds, tb_vec3(0, size.y / 2, 0));
  return tb_bounds_overlap(with_flame, (TbBounds){seen->from_eye, seen->from_eye}) &&
         tb_max(size.x, size.z) < widest_meters * units_per_meter &&
         (item->instance.glow > 0 || tb_entity_is_within(world, seen->lamp->entity, item->drawable->entity));
}

static bool can_move(const TbDrawable *drawable) { return drawable->role != TB_ROLE_STATIC; }

static bool blocks(TbWorld *world, const TbDrawItem *item, const TbSeenLamp *seen, double units_per_meter) {
  TbEntity entity = item->drawable->entity, wearer = seen->lamp->wearer;
  return entity != seen->lamp->entity && !holds(world, item, seen, units_per_meter) &&
         !tb_entity_is_within(world, entity, wearer) &&
         (seen->lamp->light->shadows == TB_SHADOWS_ALL || !can_move(item->drawable));
}

void tb_lamp_shadows_claim(const TbLampShadows *shadows, TbDrawList *items) {
  for (const TbShadowCube *cube = shadows->cubes; cube < shadows->cubes + shadows->capacity; cube++) {
    for (int i = 0; cube->seen && i < items->all.count; i++) {
      TbDrawItem *item = &items->all.items[i];
      if (item->casts_shadow && faces_reached(shadows, cube, item->bounds))
        item->passes |= 1 << TB_LAMPS_PASS;
    }
  }
}

static TbShadowView face_view(const TbLampShadows *shadows, const TbShadowCube *cube, int face) {
  TbShadowView view = {.area = face_area(shadows, cube, face)};
  double spread = face_spread(shadows), per_radius = 1 / cube->seen->lamp->light->radius;
  const TbVec3 rows[] = {tb_scale(tb_axis((face / 2 + 1) % 3), 1 / spread),
                         tb_scale(tb_axis((face / 2 + 2) % 3), 1 / spread),
                         tb_scale(face_axis(face), (1 + NEAR) / (1 - NEAR)), face_axis(face)};
  for (int i = 0; i < 4; i++) {
    for (int j = 0; j < 3; j++) view.rows[i][j] = tb_component(rows[i], j) * per_radius;
    view.rows[i][3] =
        -tb_dot(rows[i], cube->seen->from_eye) * per_radius - (i == 2 ? 2 * NEAR / (1 - NEAR) : 0);
  }
  return view;
}

// Fills the casters of each face, and its digest. That is a sum, as their order changes with the eye's place.
static void find_casters(TbLampShadows *shadows, const TbShadowCube *cube, const TbDrawList *items,
                         double units_per_meter, uint64_t digests[TB_CUBE_FACES]) {
  const TbLamp3D *lamp = cube->seen->lamp;
  for (int face = 0; face < TB_CUBE_FACES; face++) {
    shadows->casters[face].count = 0;
    digests[face] = tb_hash_number(tb_hash_vec3(0, lamp->position), lamp->light->radius);
  }
  tb_array_each (each, &items->sorted) {
    const TbDrawItem *item = *each;
    int faces = item->passes & 1 << TB_LAMPS_PASS ? faces_reached(shadows, cube, item->bounds) : 0;
    if (!faces || !blocks(items->resources.world, item, cube->seen, units_per_meter)) continue;
    uint64_t digest = tb_item_digest(item, &items->resources);
    for (int face = 0; face < TB_CUBE_FACES; face++) {
      if (!(faces & 1 << face)) continue;
      tb_array_push(&shadows->casters[face], item);
      digests[face] += digest;
    }
  }
}

void tb_lamp_shadows_update(TbLampShadows *shadows, const TbDrawList *items, double units_per_meter,
                            TbDrawCasters *draw, void *context) {
  if (shadows->count == 0) return;
  TbTargetBinding picture = tb_target_binding();
  tb_target_use(&shadows->maps, (TbTargetFormat){.depth = TB_ATTACH_TEXTURE},
                CUBES_ACROSS * TB_CUBE_FACES * shadows->side,
                shadows->capacity / CUBES_ACROSS * shadows->side);
  for (TbShadowCube *cube = shadows->cubes; cube < shadows->cubes + shadows->capacity; cube++) {
    if (!cube->seen) continue;
    uint64_t digests[TB_CUBE_FACES];
    find_casters(shadows, cube, items, units_per_meter, digests);
    for (int face = 0; face < TB_CUBE_FACES; face++) {
      if (!(cube->faces_in_view & 1 << face) || cube->digests[face] == digests[face]) continue;
      cube->digests[face] = digests[face];
      TbShadowView view = face_view(shadows, cube, face);
      tb_target_clear_depth(view.area);
      draw(context, &shadows->casters[face], &view);
    }
  }
  tb_target_restore(picture);
}

void tb_lamp_shadows_bind(TbLampShadows *shadows, TbProgram program, TbSamplerCache *samplers) {
  const float sizes[] = {1.0f / shadows->maps.width, 1.0f / shadows->maps.height, shadows->side,
                         shadows->side / (2 * face_spread(shadows))};
  tb_uniform_vec4s(program, "lamp_shadow_sizes", sizes, 1);
  tb_uniform_texture_unit(program, "lamp_shadows", TB_LAMP_SHADOWS_UNIT);
  TbSampler sampler = {.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP}, .compares_depth = true};
  tb_texture_bind(&shadows->maps.texture, TB_LAMP_SHADOWS_UNIT, sampler, samplers);
}

void tb_lamp_shadows_free(TbLampShadows *shadows) {
  for (int face = 0; face < TB_CUBE_FACES; face++) tb_array_free(&shadows->casters[face]);
}
