// What a 3D camera must stay in front of.
#include "tumble/query.h"
#include "view/camera.h"
#include "world/trait.h"

enum { MOST_LOOKED_PAST = 32 };

// Props and characters come and go too fast to dodge.
static bool is_wall(const TbWorld *world, TbEntity collider) {
  for (int slot = tb_slot_of(collider); slot != TB_NONE; slot = tb_record(world, slot)->parent) {
    const TbRecord *record = tb_record(world, slot);
    const TbRigidBody *body = tb_record_trait(record, TB_RIGID_BODY_3D);
    if (body) return body->type != TB_DYNAMIC && !tb_record_trait(record, TB_CHARACTER_3D);
  }
  return true;
}

// How far a ball, or without one a ray, goes.
static double distance_to_wall(TbWorld *world, TbQuery query, TbEntity target, const TbCollider *ball) {
  TbEntity skipped[MOST_LOOKED_PAST] = {target};
  query.exclude = skipped;
  query.exclude_count = tb_entity_alive(world, target);
  for (;;) {
    const TbHitList *hits = ball ? tb_query_cast(world, &query, ball) : tb_query_ray(world, &query, false);
    if (!hits || hits->count == 0) return INFINITY;
    TbHit hit = hits->items[0];
    if (query.exclude_count == MOST_LOOKED_PAST || is_wall(world, hit.entity)) return hit.distance;
    skipped[query.exclude_count++] = hit.entity;
  }
}

double tb_camera_clearance(TbWorld *world, TbEntity target, TbVec3 from, TbVec3 to, double radius) {
  double length = tb_length(tb_sub(to, from));
  if (length == 0) return 1;
  TbQuery query = {.dimensions = 3,
                   .origin = from,
                   .direction = tb_sub(to, from),
                   .max_distance = length + radius,
                   .layers = UINT32_MAX};
  TbCollider ball = {.shape = TB_SHAPE_BALL, .radius = radius};
  // A ball passes through what it starts in, such as the floor under a small target. The ray catches that.
  double free = tb_min(distance_to_wall(world, query, target, &ball),
                       distance_to_wall(world, query, target, NULL) - radius);
  return tb_clamp(free / length, 0, 1);
}
