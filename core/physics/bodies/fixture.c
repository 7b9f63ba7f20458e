#include "physics/bodies/fixture.h"

#include "features/models/ragdoll.h"
#include "physics/bodies/body.h"
#include "physics/bodies/geometry_cache.h"
#include "physics/contacts/pair.h"
#include "physics/state/units.h"

// Room in the tree for a moving fixture, in metres. More room for fast ones would save moves in the tree, but
// costs far more in idle pairs.
#define FAT_MARGIN 0.04

static TbTree *tree_of(TbSpace *space, const TbFixture *fixture) {
  return fixture->is_static ? &space->static_tree : &space->moving_tree;
}

int tb_fixture_create(TbSpace *space, int slot) {
  int index = tb_slots_take(space->pools, &space->fixtures);
  const TbRecord *record = tb_record(space->world, slot);
  *tb_fixture(space, index) =
      (TbFixture){.entity = record->entity, .serial = record->serial, .body = TB_NONE, .first_edge = TB_NONE};
  return index;
}

static void detach(TbSpace *space, TbFixture *fixture) {
  if (fixture->body == TB_NONE) return;
  if (fixture->previous == TB_NONE)
    tb_body(space, fixture->body)->first_fixture = fixture->next;
  else
    tb_fixture(space, fixture->previous)->next = fixture->next;
  if (fixture->next != TB_NONE) tb_fixture(space, fixture->next)->previous = fixture->previous;
}

static void attach(TbSpace *space, int index, int body) {
  TbFixture *fixture = tb_fixture(space, index);
  detach(space, fixture);
  fixture->body = body;
  fixture->previous = TB_NONE;
  fixture->next = tb_body(space, body)->first_fixture;
  if (fixture->next != TB_NONE) tb_fixture(space, fixture->next)->previous = index;
  tb_body(space, body)->first_fixture = index;
}

static void note_if_wall(TbSpace *space, const TbFixture *fixture) {
  if (fixture->is_static && !fixture->is_sensor)
    space->walls_revision = ++space->scratch->last_walls_revision;
}

static void leave_tree(TbSpace *space, TbFixture *fixture) {
  note_if_wall(space, fixture);
  if (fixture->is_in_tree) tb_tree_remove(tree_of(space, fixture), (int)(fixture - space->fixtures.items));
  fixture->is_in_tree = false;
}

void tb_fixture_destroy(TbSpace *space, int index) {
  TbFixture *fixture = tb_fixture(space, index);
  tb_each_edge (edge, space, fixture) tb_pair_destroy(space, edge / 2, true);
  detach(space, fixture);
  leave_tree(space, fixture);
  tb_geometry_give_back(space, (TbGeometry *)fixture->placed.geometry);
  fixture->entity = TB_NO_ENTITY;
  tb_slots_release(space->pools, &space->fixtures, index);
}

typedef double Xy __attribute__((vector_size(2 * sizeof(double))));

static Xy xy_of(TbVec3 v) { return (Xy){v.x, v.y}; }

// What the general way gives, in a third of the instructions.
static TbBounds flat_bounds(const TbPlacedShape *shape, double margin, TbVec3 sweep) {
  const TbGeometry *geometry = shape->geometry;
  Xy center = xy_of(shape->pose.position), half = xy_of(geometry->bounds.high);
  if (geometry->kind != TB_SHAPE_BALL) {
    TbQuat q = shape->pose.rotation;
    double cosine = 1 - 2 * q.z * q.z, sine = 2 * q.z * q.w;
    Xy middle = (half + xy_of(geometry->bounds.low)) * 0.5;
    half -= middle;
    center += middle * cosine + (Xy){-middle[1], middle[0]} * sine;
    half = half * fabs(cosine) + (Xy){half[1], half[0]} * fabs(sine);
  }
  center += xy_of(sweep) * 0.5;
  half += xy_of(tb_abs(sweep)) * 0.5 + margin;
  Xy low = center - half, high = center + half;
  return (TbBounds){{low[0], low[1], -margin}, {high[0], high[1], margin}};
}

bool tb_fixture_move(const TbSpace *space, TbFixture *fixture, const TbBody *body) {
  TbPose pose = tb_body_pose(body);
  fixture->placed.pose = fixture->is_centered ? pose : tb_pose_compose(pose, fixture->local);
  double margin = TB_CONTACT_MARGIN / 2 + body->skin;
  TbVec3 sweep = tb_limit(tb_scale(body->sim.velocity, space->step_seconds), TB_LOOK_AHEAD);
  TbBounds bounds =
      space->dimensions == 2
          ? flat_bounds(&fixture->placed, margin, sweep)
          : tb_bounds_sweep(tb_bounds_grow(tb_shape_rough_bounds(&fixture->placed), margin), sweep);
  fixture->swept = tb_box_from(bounds);

  // A box that was stretched for speed shrinks again once the body has stopped.
  bool snug = tb_box_half_perimeter(&fixture->fat) - tb_box_half_perimeter(&fixture->swept) < 12 * FAT_MARGIN;
  if (fixture->is_in_tree && snug && tb_box_contains(&fixture->fat, &fixture->swept)) return false;
  fixture->fat = tb_box_from(tb_bounds_grow(bounds, fixture->is_static ? 0 : FAT_MARGIN));
  return fixture->is_leaf_stale = true;
}

void tb_fixture_update_leaf(TbSpace *space, TbFixture *fixture) {
  if (!fixture->is_leaf_stale) return;
  fixture->is_leaf_stale = false;
  fixture->is_in_tree = true;
  tb_tree_put(tree_of(space, fixture), (int)(fixture - space->fixtures.items), fixture->fat);
}

void tb_fixture_follow(TbSpace *space, TbFixture *fixture, const TbBody *body) {
  note_if_wall(space, fixture);
  if (tb_fixture_move(space, fixture, body)) tb_fixture_update_leaf(space, fixture);
}

void tb_fixture_disturb(TbSpace *space, int index) {
  tb_each_edge (edge, space, tb_fixture(space, index)) tb_pair_refresh(space, edge / 2);
}

// A move in the tree has the broadphase offer all its neighbours again.
void tb_fixture_refilter(TbSpace *space, int index) {
  const TbFixture *fixture = tb_fixture(space, index);
  tb_tree_put(tree_of(space, fixture), index, fixture->fat);
  tb_fixture_disturb(space, index);
}

bool tb_fixture_read_shape(TbSpace *space, TbFixture *fixture, const TbCollider *trait, TbVec3 scale) {
  TbMeshPart part = tb_mesh_part_of(space->world, tb_slot_of(fixture->entity), trait);
  const TbGeometry *before = fixture->placed.geometry;
  const TbGeometry *geometry = tb_geometry_take(space, trait, part, scale);
  tb_mesh_part_release(&part);
  bool changed = geometry != before;
  tb_geometry_give_back(space, (TbGeometry *)before);
  fixture->placed.geometry = geometry;
  fixture->scale = scale;
  if (geometry->warning && geometry->warning != fixture->last_warning) {
    tb_world_warn(space->world, tb_slot_of(fixture->entity), "%s", geometry->warning);
    fixture->last_warning = geometry->warning;
  }
  return changed;
}

static void read_material(const TbSpace *space, TbFixture *fixture, const TbCollider *trait) {
  fixture->density = trait->density;
  fixture->friction = trait->friction;
  fixture->restitution = trait->restitution;
  fixture->rolling_resistance = trait->rolling_resistance;
  fixture->friction_combine = trait->friction_combine;
  fixture->restitution_combine = trait->restitution_combine;
  fixture->surface_speed =
      tb_length_in(space, fixture->scale.x < 0 ? -trait->surface_speed : trait->surface_speed);
}

static void read_filter(const TbLayers *layers, TbFixture *fixture, const TbCollider *trait) {
  int layer = trait->layer ? tb_layers_find(layers, trait->layer, NULL) : TB_NONE;
  fixture->groups = layer == TB_NONE ? trait->groups : 1U << layer;
  fixture->mask = layer == TB_NONE ? trait->mask : layers->collides_with[layer];
  fixture->is_sensor = trait->is_sensor;
  fixture->is_one_way = trait->one_way;
}

static bool has_field(const TbSpace *space, const TbFixture *fixture) {
  const TbRecord *record = tb_record(space->world, tb_slot_of(fixture->entity));
  return fixture->is_sensor && (tb_record_trait(record, tb_twin(TB_FORCE_FIELD_2D, space->dimensions)) ||
                                tb_record_trait(record, tb_twin(TB_FLUID_2D, space->dimensions)));
}

// A body hears its children's events, so when a collider changes hands its touches end and begin again.
static void hand_over(TbSpace *space, int index, int body) {
  TbFixture *fixture = tb_fixture(space, index);
  TbEntity owner =
      tb_body(space, body)->entity == fixture->entity ? TB_NO_ENTITY : tb_body(space, body)->entity;
  if (owner != fixture->owner)
    tb_each_edge (edge, space, fixture) tb_pair_destroy(space, edge / 2, false);
  fixture->owner = owner;
  attach(space, index, body);
}

TbPose tb_fixture_locate(const TbSpace *space, const TbCollider *trait, TbFrame frame, TbVec3 *scale) {
  TbPose local = tb_pose_in(space, frame);
  *scale = tb_vector_in(space, frame.scale);
  if (!tb_is_zero(trait->offset)) local.position = tb_pose_apply(local, tb_times(trait->offset, *scale));
  return local;
}

// A collider of tiles gets a new centre when it is cut or stretched, but no part of it has moved. So the
// characters on it must not be carried.
static void keep_footings(TbSpace *space, const TbFixture *fixture, TbPose local) {
  tb_each_edge (edge, space, fixture) {
    int rider = tb_body(space, tb_pair(space, edge / 2)->bodies[!(edge % 2)])->character;
    TbCharacterSim *character = rider == TB_NONE ? NULL : &space->characters.items[rider];
    if (character && character->ground == fixture->entity)
      character->footing = tb_pose_unapply(local, tb_pose_apply(fixture->local, character->footing));
  }
}

bool tb_fixture_update(TbSpace *space, int index, const TbCollider *trait, int body, TbFrame frame,
                       uint32_t dirty) {
  TbFixture *fixture = tb_fixture(space, index);
  TbVec3 scale;
  TbPose local = tb_fixture_locate(space, trait, frame, &scale);
  bool is_static = tb_body(space, body)->type == TB_STATIC;
  bool rehomed = body != fixture->body || is_static != fixture->is_static;
  bool reshaped =
      ((dirty & TB_DIRTY_SHAPE) || !tb_equal(scale, fixture->scale) || !fixture->placed.geometry) &&
      tb_fixture_read_shape(space, fixture, trait, scale);
  bool moved = !tb_pose_equal(local, fixture->local);
  bool reweigh = rehomed || reshaped || moved || (dirty & TB_DIRTY_MASS);
  if (!reweigh && !(dirty & (TB_DIRTY_MATERIAL | TB_DIRTY_FILTER))) return false;

  if (moved && reshaped && !rehomed && tb_entity_trait(space->world, fixture->entity, TB_TILE_COLLIDER))
    keep_footings(space, fixture, local);
  // A new leaf has the broadphase offer all its neighbours again, to pass the new filter.
  if (rehomed || (dirty & TB_DIRTY_FILTER)) leave_tree(space, fixture);
  if (body != fixture->body) hand_over(space, index, body);
  fixture->is_static = is_static;
  fixture->local = local;
  fixture->is_centered = tb_pose_equal(local, TB_ORIGIN);

  read_material(space, fixture, trait);
  read_filter(&space->world->layers, fixture, trait);
  if (tb_ragdoll_is_limp(space->world, tb_slot_of(fixture->entity))) fixture->groups = fixture->mask = 0;
  tb_fixture_follow(space, fixture, tb_body(space, body));
  // A field that has just gone wakes what was in it too.
  fixture->has_field |= has_field(space, fixture);
  tb_fixture_disturb(space, index);
  fixture->has_field = has_field(space, fixture);
  tb_body_activate(space, body);
  return reweigh;
}
