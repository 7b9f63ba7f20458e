#include "physics/reconcile/reconcile.h"

#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/joints/joint.h"
#include "physics/reconcile/characters.h"
#include "physics/state/units.h"
#include "world/trait.h"

enum {
  INHERITED = TB_DIRTY_STRUCTURE | TB_DIRTY_POSE | TB_DIRTY_TELEPORT,
  EVERYTHING = INHERITED | TB_DIRTY_VELOCITY | TB_DIRTY_BODY | TB_DIRTY_MASS | TB_DIRTY_SHAPE |
               TB_DIRTY_MATERIAL | TB_DIRTY_FILTER,
};

TbLink *tb_link_require(TbWorld *world, TbEntity entity) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return NULL;
  if (world->dirty.count > 0) tb_reconcile(world);
  return tb_link(world, slot);
}

static void mark_all(TbWorld *world, TbTrait trait, uint32_t dirty) {
  tb_array_each (entry, &world->with_trait[trait].entries) {
    if (entry->entity) tb_world_mark(world, tb_slot_of(entry->entity), dirty);
  }
}

void tb_reconcile_mark_all(TbWorld *world) {
  tb_array_each (slot, &world->dirty) tb_record(world, *slot)->dirty = 0;
  world->dirty.count = 0;
  mark_all(world, TB_TRANSFORM, EVERYTHING | TB_DIRTY_SETTINGS | TB_DIRTY_JOINT);
}

void tb_reconcile_settings(TbSpace *space) {
  TbWorld *world = space->world;
  TbTrait trait = tb_twin(TB_PHYSICS_2D, space->dimensions);
  TbPhysicsSettings before = space->settings, *defaults = tb_trait_create(NULL, trait);
  space->settings = *defaults;
  tb_trait_free(trait, defaults);
  tb_array_each (entry, &world->with_trait[trait].entries) {
    if (entry->entity)
      space->settings = *(const TbPhysicsSettings *)tb_entity_trait(world, entry->entity, trait);
  }
  if (!tb_equal(space->settings.gravity, before.gravity))
    mark_all(world, tb_twin(TB_RIGID_BODY_2D, space->dimensions), TB_DIRTY_BODY);
  if (space->settings.units_per_meter == before.units_per_meter) return;
  mark_all(world, tb_twin(TB_RIGID_BODY_2D, space->dimensions), EVERYTHING);
  mark_all(world, tb_twin(TB_COLLIDER_2D, space->dimensions), EVERYTHING);
  mark_all(world, tb_twin(TB_JOINT_2D, space->dimensions), TB_DIRTY_JOINT);
}

static void mark_below(TbWorld *world, int slot, uint32_t dirty) {
  tb_each_child (child, world, slot) {
    tb_world_mark(world, child, dirty);
    mark_below(world, child, dirty);
  }
}

// The collider of a node is cut from its parent's mesh.
static void mark_nodes(TbWorld *world, int slot) {
  if (world->with_trait[TB_MODEL_NODE].size == 0) return;
  tb_each_child (child, world, slot) {
    const TbRecord *record = tb_record(world, child);
    if (tb_record_trait(record, TB_MODEL_NODE) && tb_record_trait(record, TB_COLLIDER_3D))
      tb_world_mark(world, child, TB_DIRTY_SHAPE);
  }
}

static void invalidate_mass(TbSpace *space, int index) {
  if (index == TB_GROUND || index == TB_NONE || tb_body(space, index)->needs_mass) return;
  tb_body(space, index)->needs_mass = true;
  tb_array_push(&space->scratch->stale_masses, index);
}

// Drops what a destroyed entity ignored, and what ignored it.
static void forget_ignores(TbWorld *world, int slot) {
  if (!tb_link(world, slot)->relations) return;
  TbPooledInts *ignored = &tb_relations(world, slot)->ignored;
  tb_array_each (other, ignored) tb_pooled_ints_remove(&tb_relations(world, *other)->ignored, slot);
  world->physics->ignore_count -= ignored->count;
  ignored->count = 0;
}

// Lets go of what the entity no longer has. A body waits until its fixtures have found another.
static void prune(TbWorld *world, int slot) {
  const TbRecord *record = tb_record(world, slot);
  TbLink *link = tb_link(world, slot);
  int dimensions = tb_record_dimensions(record);
  TbSpace *space = dimensions ? tb_space(world, dimensions) : NULL;
  bool same = space && link->entity == record->entity && link->space == space;
  if (link->fixture != TB_NONE && !(same && tb_record_twin(record, TB_COLLIDER_2D))) {
    invalidate_mass(link->space, tb_fixture(link->space, link->fixture)->body);
    tb_fixture_destroy(link->space, link->fixture);
    link->fixture = TB_NONE;
  }
  if (link->body != TB_NONE && !(same && tb_record_twin(record, TB_RIGID_BODY_2D))) {
    tb_array_push(&link->space->scratch->to_destroy, link->body);
    link->body = TB_NONE;
  }
  if (link->entity != record->entity) {
    world->physics->stay_reporters -= link->reports_stays;
    link->reports_stays = false;
    forget_ignores(world, slot);
  }
  link->entity = record->entity;
  link->space = space;
  tb_joints_note(world, slot);
}

static void change_type(TbSpace *space, int index, TbRigidBody *trait) {
  TbBody *body = tb_body(space, index);
  tb_body_activate(space, index);
  if (trait->type == TB_STATIC) tb_body_deactivate(space, index);
  bool was_kinematic = body->type == TB_KINEMATIC;
  body->type = trait->type;
  body->has_target = false;
  body->force = body->torque = TB_ZERO;
  // It had no pairs with what is static or kinematic, and its fixtures stay in the same tree.
  if (was_kinematic && body->type == TB_DYNAMIC)
    tb_each_fixture (fixture, space, body) tb_fixture_refilter(space, fixture);
}

// A velocity along a locked axis, or on a static body, reads back as the zero that it is.
static void read_velocity(const TbSpace *space, TbBody *body, TbRigidBody *trait) {
  if (body->type == TB_STATIC) trait->velocity = trait->angular_velocity = TB_ZERO;
  for (int axis = 0; axis < 3 && body->type == TB_DYNAMIC; axis++) {
    TbVec3 others = tb_sub(TB_ONES, tb_axis(axis));
    if (trait->lock_translation[axis]) trait->velocity = tb_times(trait->velocity, others);
    if (trait->lock_rotation[axis] || trait->fixed_rotation)
      trait->angular_velocity = tb_times(trait->angular_velocity, others);
  }
  body->sim.velocity = tb_limit(tb_vector_in(space, trait->velocity), TB_MAX_SPEED);
  body->sim.spin = trait->angular_velocity;
}

static void read_body(TbSpace *space, TbBody *body, const TbRigidBody *trait) {
  bool dynamic = body->type == TB_DYNAMIC;
  body->sim.linear_damping = dynamic ? trait->linear_damping : 0;
  body->sim.angular_damping = dynamic ? trait->angular_damping : 0;
  body->gravity_scale = trait->gravity_scale;
  if (body->extras || !tb_equal(trait->constant_force, TB_ZERO) ||
      !tb_equal(trait->constant_torque, TB_ZERO)) {
    tb_body_extras(space, body)->constant_force = tb_vector_in(space, trait->constant_force);
    body->extras->constant_torque = tb_torque_in(space, trait->constant_torque);
  }
  body->can_sleep = trait->can_sleep;
  space->ccd_count += trait->ccd - body->has_ccd;
  body->has_ccd = trait->ccd;
}

static void read_pose(TbSpace *space, int index, int slot, uint32_t dirty) {
  TbBody *body = tb_body(space, index);
  bool is_target = body->type == TB_KINEMATIC && body->has_stepped && body->character == TB_NONE &&
                   !(dirty & TB_DIRTY_TELEPORT);
  if (is_target && !body->has_target) tb_body_extras(space, body)->other_pose = tb_body_pose(body);
  body->has_target = is_target;
  space->has_targets |= is_target;
  tb_body_place(space, index, tb_pose_in(space, tb_frame_in_world(space->world, slot)));
  if (body->type == TB_STATIC || body->character != TB_NONE)
    tb_each_fixture (fixture, space, body) tb_fixture_disturb(space, fixture);
}

static void update_body(TbWorld *world, int slot) {
  TbRecord *record = tb_record(world, slot);
  TbRigidBody *trait = tb_record_twin(record, TB_RIGID_BODY_2D);
  if (!trait || record->dirty == TB_DIRTY_JOINT) return;
  TbLink *link = tb_link(world, slot);
  TbSpace *space = link->space;
  uint32_t dirty = record->dirty;
  if (link->body == TB_NONE) {
    link->body = tb_body_create(space, record->entity);
    dirty = EVERYTHING;
  }
  TbBody *body = tb_body(space, link->body);
  if (body->type != trait->type) {
    change_type(space, link->body, trait);
    dirty |= TB_DIRTY_VELOCITY | TB_DIRTY_BODY | TB_DIRTY_MASS;
  }
  if (dirty & TB_DIRTY_BODY) read_body(space, body, trait);
  if (dirty & (TB_DIRTY_VELOCITY | TB_DIRTY_MASS)) read_velocity(space, body, trait);
  if (dirty & TB_DIRTY_MASS) invalidate_mass(space, link->body);
  if ((dirty & TB_DIRTY_POSE) || ((dirty & TB_DIRTY_CARRIED) && body->type != TB_DYNAMIC))
    read_pose(space, link->body, slot, dirty);
  else if (dirty & TB_DIRTY_VELOCITY)
    tb_each_fixture (fixture, space, body) tb_fixture_follow(space, tb_fixture(space, fixture), body);
  tb_body_activate(space, link->body);
}

static void update_fixture(TbWorld *world, int slot) {
  const TbRecord *record = tb_record(world, slot);
  const TbCollider *trait = tb_record_twin(record, TB_COLLIDER_2D);
  if (!trait || !(record->dirty & ~(uint32_t)(TB_DIRTY_VELOCITY | TB_DIRTY_BODY | TB_DIRTY_JOINT))) return;
  TbLink *link = tb_link(world, slot);
  TbSpace *space = link->space;
  if (link->fixture == TB_NONE) link->fixture = tb_fixture_create(space, slot);
  int fixture = link->fixture, body_before = tb_fixture(space, fixture)->body;
  TbFrame frame;
  int body = tb_find_body(space, slot, &frame);
  if (!tb_fixture_update(space, fixture, trait, body, frame, record->dirty)) return;
  invalidate_mass(space, body_before);
  invalidate_mass(space, body);
}

static void update_character(TbWorld *world, int slot) {
  const TbLink *link = tb_link(world, slot);
  uint32_t dirty = tb_record(world, slot)->dirty;
  if (link->body != TB_NONE && (dirty & (TB_DIRTY_STRUCTURE | TB_DIRTY_TELEPORT)))
    tb_character_reconcile(link->space, link->body, dirty & TB_DIRTY_TELEPORT);
}

static void finish_bodies(TbSpace *space) {
  tb_array_each (index, &space->scratch->to_destroy) {
    tb_character_remove(space, *index);
    tb_body_destroy(space, *index);
  }
  tb_array_each (index, &space->scratch->stale_masses) {
    TbBody *body = tb_body(space, *index);
    body->needs_mass = false;
    if (!body->entity) continue;
    tb_body_update_mass(space, *index, tb_body_trait(space, body));
    tb_array_each (joint, &body->joints) tb_joint_fit_masses(space, tb_joint(space, *joint));
    tb_each_fixture (fixture, space, body) tb_fixture_disturb(space, fixture);
    tb_body_activate(space, *index);
  }
  space->scratch->to_destroy.count = space->scratch->stale_masses.count = 0;
}

void tb_reconcile(TbWorld *world) {
  TbPooledInts *dirty = &world->dirty;
  if (dirty->count == 0) return;
  uint32_t any = 0;
  bool new_ids = false;
  tb_array_each (slot, dirty) {
    const TbRecord *record = tb_record(world, *slot);
    any |= record->dirty;
    new_ids |= record->entity && record->id && (record->dirty & TB_DIRTY_STRUCTURE);
  }
  for (int i = 0; i < 2 && (any & TB_DIRTY_SETTINGS); i++) tb_reconcile_settings(&world->physics->spaces[i]);
  for (int i = 0, count = dirty->count; i < count; i++) {
    const TbRecord *record = tb_record(world, dirty->items[i]);
    if (record->entity && (record->dirty & INHERITED))
      mark_below(world, dirty->items[i], record->dirty & INHERITED);
    if (record->entity && (record->dirty & TB_DIRTY_SHAPE)) mark_nodes(world, dirty->items[i]);
  }
  tb_array_each (slot, dirty) prune(world, *slot);
  tb_array_each (slot, dirty) update_body(world, *slot);
  tb_array_each (slot, dirty) update_fixture(world, *slot);
  tb_array_each (slot, dirty) update_character(world, *slot);
  for (int i = 0; i < 2; i++) tb_joints_refresh(&world->physics->spaces[i], new_ids);
  for (int i = 0; i < 2; i++) finish_bodies(&world->physics->spaces[i]);
  tb_array_each (slot, dirty) tb_record(world, *slot)->dirty = 0;
  dirty->count = 0;
}
