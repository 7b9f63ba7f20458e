#include "physics/contacts/filter.h"

#include "physics/bodies/fixture.h"
#include "physics/joints/joint.h"
#include "physics/physics.h"
#include "physics/shapes/meeting.h"

// How far off a surface to look for a neighbour that is nearer. Steps lower than this do not trip anything.
#define PROBE 0.005

static bool lists(const TbPhysics *physics, TbEntity entity, const TbFixture *other) {
  const TbRelations *relations = entity ? physics->links.items[tb_slot_of(entity)].relations : NULL;
  if (!relations) return false;
  tb_array_each (slot, &relations->ignored) {
    if (*slot == tb_slot_of(other->entity) || (other->owner && *slot == tb_slot_of(other->owner)))
      return true;
  }
  return false;
}

bool tb_fixtures_collide(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  if (a->body == b->body || !(a->groups & b->mask) || !(b->groups & a->mask)) return false;
  const TbPhysics *physics = space->world->physics;
  if (physics->ignore_count > 0 && (lists(physics, a->entity, b) || lists(physics, a->owner, b)))
    return false;
  return tb_pool_size(&space->joints) == 0 || a->is_sensor || b->is_sensor ||
         !tb_joints_separate(space, a, b);
}

static void refilter(const TbLink *link) {
  if (link->body != TB_NONE) {
    tb_each_fixture (fixture, link->space, tb_body(link->space, link->body))
      tb_fixture_refilter(link->space, fixture);
  } else if (link->fixture != TB_NONE) {
    tb_fixture_refilter(link->space, link->fixture);
  }
}

bool tb_entity_ignore(TbWorld *world, TbEntity entity, TbEntity other, bool ignore) {
  if (!tb_link_require(world, entity) || !tb_link_require(world, other)) return false;
  int slots[] = {tb_slot_of(entity), tb_slot_of(other)};
  if (entity == other)
    return tb_text_refuse(tb_world_new_error_at(world, slots[0]), "ignore needs another entity");
  if (tb_ints_contain(&tb_relations(world, slots[0])->ignored, slots[1]) == ignore) return true;
  for (int side = 0; side < 2; side++) {
    TbInts *ignored = &tb_relations(world, slots[side])->ignored;
    if (ignore)
      tb_array_push(ignored, slots[1 - side]);
    else
      tb_ints_remove(ignored, slots[1 - side]);
  }
  world->physics->ignore_count += ignore ? 1 : -1;
  refilter(tb_link(world, slots[0]));
  return true;
}

void tb_ignores_forget(TbWorld *world, int slot) {
  if (!tb_link(world, slot)->relations) return;
  TbInts *ignored = &tb_relations(world, slot)->ignored;
  tb_array_each (other, ignored) tb_ints_remove(&tb_relations(world, *other)->ignored, slot);
  world->physics->ignore_count -= ignored->count;
  ignored->count = 0;
}

static bool is_neighbour(const TbSpace *space, const TbFixture *fixture, const TbFixture *other,
                         const TbFixture *visitor) {
  return other != fixture && (fixture->is_static || other->body == fixture->body) && !other->is_sensor &&
         (!other->is_one_way || fixture->is_one_way) && tb_fixtures_collide(space, other, visitor);
}

// Just off a true surface, nothing is nearer than that surface.
bool tb_is_on_seam(TbSpace *space, const TbFixture *fixture, int piece, TbVec3 point, TbVec3 outward,
                   const TbFixture *visitor) {
  const TbGeometry *geometry = fixture->placed.geometry;
  TbPlacedPiece probe = tb_piece_ball(tb_add_scaled(point, outward, PROBE), 0);
  double nearest =
      geometry->has_parts ? tb_shape_distance(&fixture->placed, piece, &probe, 4 * PROBE) : INFINITY;
  space->neighbours.count = 0;
  if (tb_body(space, fixture->body)->type != TB_DYNAMIC) {
    TbBox around = tb_box_from(tb_bounds_around(probe.pose.position, tb_splat(PROBE)));
    tb_tree_find_overlaps(fixture->is_static ? &space->static_tree : &space->moving_tree, around,
                          &space->neighbours);
  }
  tb_array_each (index, &space->neighbours) {
    const TbFixture *other = tb_fixture(space, *index);
    if (is_neighbour(space, fixture, other, visitor))
      nearest = tb_min(nearest, tb_shape_distance(&other->placed, TB_NONE, &probe, 4 * PROBE));
  }
  if (nearest == INFINITY || geometry->kind == TB_SHAPE_PLANE) return false;
  TbPlacedPiece own = tb_shape_piece(&fixture->placed, piece);
  return nearest < tb_gjk_distance(&probe, &own) - 1e-9;
}
