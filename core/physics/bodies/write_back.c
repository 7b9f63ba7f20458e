// After the solver: bodies move, and their traits are written.
#include "base/workers.h"
#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/state/links.h"
#include "physics/state/units.h"
#include "world/hierarchy.h"

#include <stdatomic.h>

// Whether it is leaving the range in which it can be simulated and saved.
static bool is_runaway(const TbSpace *space, const TbBody *body) {
  const TbSolverBody *sim = &body->sim;
  // Nearly every body is well within, which one sum shows.
  TbVec3 all = tb_add(tb_add(tb_abs(body->origin), tb_abs(sim->travel)),
                      tb_add(tb_abs(sim->velocity), tb_add(tb_abs(sim->spin), tb_abs(sim->turn))));
  double sum = tb_dot(tb_add_scaled(all, tb_abs(body->local_center), 2), TB_ONES) + 2 * body->reach;
  if (sum * tb_max(space->settings.units_per_meter, 1) < tb_min(TB_MAX_SPEED, TB_MAX_POSITION)) return false;
  double top_speed = tb_top_speed(space);
  double edge =
      tb_length_in(space, TB_MAX_POSITION) - 2 * (body->reach + tb_dot(tb_abs(body->local_center), TB_ONES));
  // A character is placed, not moved, and is held at the edge then.
  bool is_in_range = tb_within(tb_add(body->origin, sim->travel), edge) ||
                     (tb_is_zero(sim->travel) && tb_is_zero(sim->turn));
  return !(is_in_range && tb_within(sim->velocity, top_speed) && tb_within(sim->spin, TB_MAX_SPEED) &&
           tb_within(sim->turn, TB_MAX_SPEED));
}

static void stop_runaway(TbSpace *space, TbBody *body, TbRigidBody *trait) {
  TbSolverBody *sim = &body->sim;
  tb_world_warn(
      space->world, tb_slot_of(body->entity),
      "was made static, as it passed %g units or %g units/s; check the forces on it, or destroy it sooner",
      TB_MAX_POSITION, TB_MAX_SPEED);
  sim->velocity = sim->spin = sim->travel = sim->turn = TB_ZERO;
  trait->type = TB_STATIC;
  tb_world_mark(space->world, tb_slot_of(body->entity), TB_DIRTY_STRUCTURE);
}

// What must be done for a body on one thread, as it changes what bodies share.
enum { NEEDS_ALL = 1, NEEDS_LEAVES = 2, NEEDS_NOTE = 4, NEEDS_CHILDREN = 8 };

static void write_child_transform(TbSpace *space, const TbBody *body, int slot) {
  TbPose pose = tb_pose_out(space, tb_body_pose(body));
  if (body->type == TB_KINEMATIC) {
    // It also rides on its parent, which may have moved already, so only its own motion is added.
    TbFrame frame = tb_frame_in_world(space->world, slot);
    pose = (TbPose){tb_add(frame.position, tb_vector_out(space, body->sim.travel)),
                    tb_quat_turn(frame.rotation, body->sim.turn)};
  }
  tb_placement_set(space->world, slot, pose, space->dimensions);
}

// Returns its chores. Unless it has a parent, this changes only what is its own.
static unsigned advance(TbSpace *space, TbBody *body, const TbRecord *record, TbRigidBody *trait) {
  TbSolverBody *sim = &body->sim;
  TbVec3 origin_before = body->origin;
  sim->center = tb_add(sim->center, sim->travel);
  sim->rotation = space->dimensions == 2 ? tb_quat_turn_flat(sim->rotation, sim->turn.z)
                                         : tb_quat_turn(sim->rotation, sim->turn);
  body->origin = sim->center;
  if (!tb_is_zero(body->local_center))
    body->origin = tb_sub(body->origin, tb_rotate(sim->rotation, body->local_center));
  if (space->dimensions == 3) tb_body_orient_inertia(space, body);
  unsigned chores = record->first_child != TB_NONE ? NEEDS_CHILDREN : 0;
  tb_each_fixture (fixture, space, body)
    chores |= tb_fixture_move(space, tb_fixture(space, fixture), body) ? NEEDS_LEAVES : 0;

  tb_vector_update(space, &trait->velocity, body->velocity_before, sim->velocity);
  trait->angular_velocity = sim->spin;
  if (tb_is_zero(sim->travel) && tb_is_zero(sim->turn)) return chores;
  if (record->parent != TB_NONE) {
    write_child_transform(space, body, tb_slot_of(body->entity));
    return chores;
  }
  TbTransform *transform = tb_placement_begin_move(space->world, tb_record_trait(record, TB_TRANSFORM));
  tb_vector_update(space, &transform->position, origin_before, body->origin);
  if (space->dimensions == 2)
    transform->angles.z = tb_angle_add(transform->angles.z, sim->turn.z);
  else if (!tb_is_zero(sim->turn))
    transform->angles = tb_quat_to_angles(sim->rotation);
  return chores | (space->world->scratch->notes_changes ? NEEDS_NOTE : 0);
}

static void arrive(TbSpace *space, int index, const TbRigidBody *trait) {
  TbBody *body = tb_body(space, index);
  body->has_target = false;
  body->sim.velocity = tb_vector_in(space, trait->velocity);
  body->sim.spin = trait->angular_velocity;
  tb_body_place(space, index, body->extras->other_pose);
}

// Below a body that moved, dynamic bodies stay where they are in the world, and all else rides along.
static void carry_children(TbWorld *world, int slot, const TbSpace *carrier) {
  tb_each_child (child, world, slot) {
    const TbLink *link = tb_link(world, child);
    const TbBody *body = link->body == TB_NONE ? NULL : tb_body(link->space, link->body);
    if (body && body->type == TB_DYNAMIC)
      tb_placement_set(world, child, tb_pose_out(link->space, tb_body_pose(body)), link->space->dimensions);
    else if (body || (link->space && link->space != carrier) ||
             (link->relations && link->relations->end_of[3 - carrier->dimensions].count > 0))
      tb_world_mark(world, child, TB_DIRTY_CARRIED);
    carry_children(world, child, carrier);
  }
}

void tb_body_write_position(TbSpace *space, const TbBody *body, TbVec3 before) {
  TbWorld *world = space->world;
  int slot = tb_slot_of(body->entity);
  if (tb_record(world, slot)->parent == TB_NONE)
    tb_vector_update(space, &tb_placement_move(world, slot)->position, before, body->origin);
  else
    tb_placement_set(world, slot, tb_pose_out(space, tb_body_pose(body)), space->dimensions);
  carry_children(world, slot, space);
}

// Each of these is found through the one before, so they are fetched in stages.
TB_INLINE void prefetch_after(const TbSpace *space, int position, int end) {
  if (position + 12 >= end) return;
  tb_prefetch(tb_body_ahead(space, position + 12), offsetof(TbBody, spin_before));
  const TbBody *body = tb_body_ahead(space, position + 8);
  tb_prefetch(tb_record(space->world, tb_slot_of(body->entity)), offsetof(TbRecord, usual_traits[2]));
  if (body->first_fixture != TB_NONE)
    tb_prefetch(tb_fixture(space, body->first_fixture), offsetof(TbFixture, entity));
  body = tb_body_ahead(space, position + 4);
  if (body->first_fixture != TB_NONE) {
    const TbGeometry *geometry = tb_fixture(space, body->first_fixture)->placed.geometry;
    __builtin_prefetch(geometry);
    tb_prefetch(&geometry->bounds, sizeof geometry->bounds);
  }
  const TbRecord *record = tb_record(space->world, tb_slot_of(body->entity));
  tb_prefetch(tb_record_trait(record, TB_TRANSFORM), sizeof(TbPlacement));
  tb_prefetch(tb_record_trait(record, tb_twin(TB_RIGID_BODY_2D, space->dimensions)),
              offsetof(TbRigidBody, constant_force));
}

typedef struct Pass {
  TbSpace *space;
  atomic_uint rests;
} Pass;

static void advance_plain_bodies(void *context, int first, int end, int worker) {
  (void)worker;
  Pass *pass = context;
  TbSpace *space = pass->space;
  unsigned rests = TB_RESTLESS;
  for (int i = first > 0 ? first : 1; i < end; i++) {
    prefetch_after(space, i, end);
    TbBody *body = tb_body(space, space->awake.items[i]);
    const TbRecord *record = tb_record(space->world, tb_slot_of(body->entity));
    body->has_stepped = true;
    space->scratch->chores.items[i] = NEEDS_ALL;
    if (body->has_target || record->parent != TB_NONE || is_runaway(space, body)) continue;
    space->scratch->chores.items[i] = (uint8_t)advance(
        space, body, record, tb_record_trait(record, tb_twin(TB_RIGID_BODY_2D, space->dimensions)));
    rests |= tb_body_count_rest(body, space->step_seconds);
  }
  pass->rests |= rests;
}

static unsigned advance_any_body(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  TbRigidBody *trait = tb_body_trait(space, body);
  if (body->has_target) {
    arrive(space, index, trait);
    return 0;
  }
  if (is_runaway(space, body)) stop_runaway(space, body, trait);
  return advance(space, body, tb_record(space->world, tb_slot_of(body->entity)), trait);
}

unsigned tb_space_write_back(TbSpace *space) {
  Pass pass = {.space = space};
  tb_array_resize(&space->scratch->chores, space->awake.count);
  tb_parallel_for(advance_plain_bodies, &pass, space->awake.count, TB_BODY_GRAIN);
  unsigned rests = pass.rests;
  TbInts *parents = &space->world->physics->scratch->found;
  parents->count = 0;
  for (int i = 1; i < space->awake.count; i++) {
    unsigned chores = space->scratch->chores.items[i];
    if (!chores) continue;
    TbBody *body = tb_body(space, space->awake.items[i]);
    if (chores & NEEDS_ALL) {
      chores = advance_any_body(space, space->awake.items[i]);
      rests |= tb_body_count_rest(body, space->step_seconds);
    }
    if (chores & NEEDS_LEAVES)
      tb_each_fixture (fixture, space, body) tb_fixture_update_leaf(space, tb_fixture(space, fixture));
    if (chores & NEEDS_NOTE) tb_world_note_change(space->world, tb_slot_of(body->entity));
    if (chores & NEEDS_CHILDREN) tb_array_push(parents, tb_slot_of(body->entity));
  }
  tb_array_each (slot, parents) carry_children(space->world, *slot, space);
  return rests;
}
