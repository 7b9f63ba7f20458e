// Views of shapes, contacts and joints, for drawing.
#include "physics/joints/joint.h"
#include "physics/reconcile/characters.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

bool tb_entity_shape(TbWorld *world, TbEntity entity, TbShapeView *view) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link || link->fixture == TB_NONE) return false;
  const TbGeometry *geometry = tb_fixture(link->space, link->fixture)->placed.geometry;
  *view = (TbShapeView){.key = geometry->key,
                        .kind = geometry->kind,
                        .units = tb_length_out(link->space, 1),
                        .half_size = geometry->whole.half_size,
                        .radius = geometry->whole.radius,
                        .is_flipped = geometry->is_flipped,
                        .points = geometry->polygons.points.items,
                        .polygons = geometry->polygons.spans.items,
                        .polygon_count = geometry->polygons.spans.count,
                        .outline = geometry->outline};
  return true;
}

static void add_points(const TbSpace *space, TbPair *pair, const TbManifold *manifold,
                       TbContactViews *views) {
  // The ground's anchors are from the origin, and so are coarse.
  const TbBody *a = tb_body(space, pair->bodies[0]), *b = tb_body(space, pair->bodies[1]);
  bool on_b = pair->bodies[0] == TB_GROUND;
  for (const TbContactPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
    TbVec3 position = tb_add((on_b ? b : a)->sim.center, tb_widen(on_b ? point->anchor_b : point->anchor_a));
    tb_array_push(views, (TbContactView){tb_vector_out(space, position), tb_widen(manifold->normal),
                                         tb_length_out(space, point->separation),
                                         tb_length_out(space, manifold->total_impulse)});
  }
}

// Those of the pairs whose faster body runs at this rate. A sleeping or a static body counts as waiting.
static void add_contacts(const TbSpace *space, const TbIntSet *pairs, TbRate rate, TbContactViews *views) {
  TbInts *found = &space->world->physics->scratch->found;
  tb_int_set_list(pairs, found);
  tb_array_each (index, found) {
    TbPair *pair = tb_pair(space, *index);
    if (pair->fixtures[0] == TB_NONE || pair->is_sensor || !pair->is_touching) continue;
    TbRate fastest = TB_WAITING;
    for (int side = 0; side < 2; side++) {
      const TbBody *body = tb_body(space, pair->bodies[side]);
      if (body->solver_index) fastest = TB_FULL_RATE;
      if (body->is_parked && body->rate < fastest) fastest = body->rate;
    }
    for (int i = 0; fastest == rate && i < pair->manifold_count; i++)
      add_points(space, pair, tb_pair_manifold(pair, i), views);
  }
}

const TbContactViews *tb_physics_contacts(TbWorld *world, int dimensions) {
  tb_reconcile(world);
  const TbSpace *space = &world->physics->spaces[dimensions == 3];
  TbContactViews *views = &world->physics->scratch->contact_views;
  views->count = 0;
  add_contacts(space, &space->active[0], TB_FULL_RATE, views);
  add_contacts(space, &space->rates.halved_pairs, TB_HALF_RATE, views);
  return views;
}

bool tb_entity_character(TbWorld *world, TbEntity entity, TbCharacterView *view) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link || link->body == TB_NONE || link->fixture == TB_NONE) return false;
  const TbSpace *space = link->space;
  const TbBody *body = tb_body(space, link->body);
  if (body->character == TB_NONE) return false;
  const TbCharacterSim *character = &space->characters.items[body->character];
  const TbCharacter *controller = tb_character_controller(space, body);
  TbVec3 down = character->ground ? tb_unit_or(space->settings.gravity, TB_ZERO) : TB_ZERO;
  *view = (TbCharacterView){.center =
                                tb_vector_out(space, tb_fixture(space, link->fixture)->placed.pose.position),
                            .velocity = tb_vector_out(space, character->real_velocity),
                            .foot = tb_vector_out(space, character->contact),
                            .ground_normal = controller ? controller->ground_normal : tb_negate(down),
                            .weight = tb_heavy_controller(space, body) ? down : TB_ZERO,
                            .is_crushed = character->is_crushed};
  return true;
}

bool tb_entity_joint(TbWorld *world, TbEntity entity, int dimensions, TbJointView *view) {
  const TbLink *link = tb_link_require(world, entity);
  int index = link ? link->joints[dimensions == 3] : TB_NONE;
  const TbSpace *space = &world->physics->spaces[dimensions == 3];
  if (index == TB_NONE || !tb_joint(space, index)->is_active) return false;
  const TbJointSim *joint = tb_joint(space, index);
  for (int side = 0; side < 2; side++) {
    view->centers[side] = view->anchors[side] = tb_joint_anchor(space, joint, side);
    if (joint->bodies[side] != TB_GROUND)
      view->centers[side] = tb_vector_out(space, tb_body(space, joint->bodies[side])->sim.center);
  }
  int base = !joint->ends[1];
  TbQuat rotation =
      tb_quat_multiply(tb_body(space, joint->bodies[base])->sim.rotation, joint->frames[base].rotation);
  view->axis = tb_rotate(rotation, joint->constraint.axis);
  TbQuat other =
      tb_quat_multiply(tb_body(space, joint->bodies[!base])->sim.rotation, joint->frames[!base].rotation);
  view->axle = tb_rotate(other, joint->constraint.axle);
  view->marks[base] = tb_rotate(rotation, tb_perpendicular(joint->constraint.axis));
  view->marks[!base] = tb_rotate(other, tb_perpendicular(joint->constraint.axis));
  return true;
}
