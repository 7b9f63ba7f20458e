// Between the mover and the world: platforms, pushes, and the calls that scripts make.
#include "physics/characters/character.h"

#include "features/models/ragdoll.h"
#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"
#include "world/audit.h"
#include "world/hierarchy.h"
#include "world/trait.h"

TbVec3 tb_space_up(const TbSpace *space) { return tb_unit_or(tb_negate(space->settings.gravity), TB_ZERO); }

TbCharacter *tb_character_settings(TbSpace *space, const TbBody *body) {
  TbCharacter *controller = tb_character_controller(space, body);
  if (controller) return controller;
  if (!space->scratch->default_character)
    space->scratch->default_character = tb_trait_create(NULL, tb_twin(TB_CHARACTER_2D, space->dimensions));
  // The default skin is 2 cm, whatever the world's units are.
  space->scratch->default_character->skin = tb_length_out(space, 0.02);
  return space->scratch->default_character;
}

const TbFixture *tb_character_fixture(const TbSpace *space, TbEntity entity, const char **why) {
  const TbLink *link = tb_link(space->world, tb_slot_of(entity));
  const TbFixture *fixture =
      link->space == space && link->fixture != TB_NONE ? tb_fixture(space, link->fixture) : NULL;
  *why = "a character needs a collider of its own, and a body whose bodyType is \"kinematic\"";
  if (!fixture || link->body == TB_NONE || tb_body(space, link->body)->type != TB_KINEMATIC) return NULL;
  *why = "a character's collider must be solid and convex, such as a capsule or a box";
  const TbGeometry *geometry = fixture->placed.geometry;
  return geometry->has_parts || geometry->kind == TB_SHAPE_PLANE || fixture->is_sensor ? NULL : fixture;
}

const TbFixture *tb_character_ground_of(const TbSpace *space, const TbCharacterSim *character) {
  int slot = tb_world_slot(space->world, character->ground);
  const TbLink *link = slot == TB_NONE ? NULL : tb_link(space->world, slot);
  if (!link || link->space != space || link->fixture == TB_NONE) return NULL;
  // It may have picked up what it stood on.
  const TbFixture *ground = tb_fixture(space, link->fixture);
  return ground->body == character->body ? NULL : ground;
}

// In 3D it stays upright. It does not turn into a wall.
static void turn_with(TbMover *mover, const TbCharacterSim *character, const TbFixture *ground) {
  TbVec3 turn = tb_quat_turn_between(character->ground_rotation, ground->placed.pose.rotation);
  if (mover->space->dimensions == 3) turn = tb_scale(mover->up, tb_dot(turn, mover->up));
  if (tb_within(turn, 1e-12)) return;
  TbQuat before = mover->shape.pose.rotation;
  mover->shape.pose.rotation = tb_quat_turn(before, turn);
  if (tb_mover_is_buried(mover))
    mover->shape.pose.rotation = before;
  else
    mover->turn = turn;
}

// It goes where the spot that it stood over has gone. That is the same however often it is asked in a tick.
static void ride(TbMover *mover, TbCharacterSim *character, const TbFixture *ground, bool turns) {
  TbVec3 start = mover->shape.pose.position;
  TbVec3 carry = tb_sub(tb_pose_apply(ground->placed.pose, character->footing), character->foot);
  mover->ground = (TbSurfaceHit){ground, 0, mover->up, tb_add(character->contact, carry)};
  if (ground->is_static) return;
  if (!tb_within(carry, 1e-9)) {
    mover->ignored_body = ground->body;
    tb_mover_gather(mover, tb_length(carry));
    tb_mover_glide(mover, carry);
    mover->ignored_body = TB_NONE;
    mover->waypoint_count = 0;
    character->carried = tb_add(character->carried, carry);
    character->ridden = tb_add(character->ridden, tb_sub(mover->shape.pose.position, start));
  }
  if (turns) turn_with(mover, character, ground);
}

TbMover tb_character_mover(TbSpace *space, const TbFixture *fixture, const TbCharacter *settings) {
  return (TbMover){.space = space,
                   .fixture = fixture,
                   .shape = tb_shape_piece(&fixture->placed, 0),
                   .up = tb_space_up(space),
                   .skin = tb_character_skin(space, settings),
                   .step_height = tb_length_in(space, settings->step_height),
                   .step_width = tb_length_in(space, settings->step_width),
                   .snap_distance = tb_length_in(space, settings->snap_distance),
                   // A slope of exactly the limit is within it.
                   .climb_cosine = cos(settings->climb_degrees * TB_PI / 180) - 1e-7,
                   .slide_cosine = cos(settings->slide_degrees * TB_PI / 180) - 1e-7,
                   .ignored_body = TB_NONE};
}

TbMover tb_character_begin(TbSpace *space, const TbFixture *fixture, const TbCharacter *settings,
                           bool rising) {
  TbCharacterSim *character = tb_character_add(space, fixture->body, settings);
  TbMover mover = tb_character_mover(space, fixture, settings);
  const TbFixture *ground = tb_mover_is_top_down(&mover) ? NULL : tb_character_ground_of(space, character);
  if (ground && tb_within(tb_sub(mover.shape.pose.position, character->position), 1e-6))
    ride(&mover, character, ground, settings->turns_with_ground);
  tb_mover_mark(&mover);
  tb_mover_gather(&mover, mover.skin);
  tb_mover_recover(&mover, rising);
  return mover;
}

// As if a body of `mass` had run into it and stuck. The push is at its centre, so that a crate does not tip.
static void push(TbSpace *space, const TbSurfaceHit *hit, double mass, TbVec3 velocity) {
  TbBody *body = tb_body(space, hit->fixture->body);
  TbVec3 way = tb_negate(hit->normal), yielding = tb_times(body->sim.inverse_mass, way);
  double approach = tb_dot(tb_sub(velocity, body->sim.velocity), way);
  if (approach <= 0) return;
  TbVec3 change = tb_scale(yielding, approach / (1 / mass + tb_dot(yielding, way)));
  body->sim.velocity = tb_limit(tb_add(body->sim.velocity, change), tb_top_speed(space));
  tb_body_trait(space, body)->velocity = tb_vector_out(space, body->sim.velocity);
  tb_world_mark(space->world, tb_slot_of(body->entity), TB_DIRTY_VELOCITY);
}

// A turn about Y alone is added to its angle, where a conversion would flip the other two past a quarter
// turn.
static void write_turn(TbSpace *space, const TbBody *body, TbVec3 turn) {
  int slot = tb_slot_of(body->entity);
  if (tb_is_zero(turn) || tb_record(space->world, slot)->parent != TB_NONE) return;
  TbVec3 *angles = &tb_placement_move(space->world, slot)->angles;
  if (space->dimensions == 2)
    angles->z = tb_angle_add(angles->z, turn.z);
  else if (turn.x == 0 && turn.z == 0 && angles->x == 0 && angles->z == 0)
    angles->y = tb_angle_add(angles->y, turn.y);
  else
    *angles = tb_quat_to_angles(body->sim.rotation);
}

// The body is placed rather than given a target, so it shoves nothing with a kinematic body's endless mass.
static void place(TbSpace *space, int index, TbVec3 position, TbVec3 turn) {
  TbBody *body = tb_body(space, index);
  TbVec3 before = body->origin;
  if (tb_within(tb_sub(position, before), 1e-9) && tb_is_zero(turn)) return;
  double edge = tb_length_in(space, TB_MAX_POSITION);
  if (!tb_within(position, edge) && tb_within(before, edge * (1 - 1e-12)))
    tb_world_warn(space->world, tb_slot_of(body->entity),
                  "is held at %g units from the origin; give it a floor, or destroy it sooner",
                  TB_MAX_POSITION);
  TbQuat rotation = tb_is_zero(turn) ? body->sim.rotation : tb_quat_turn(body->sim.rotation, turn);
  tb_body_place(space, index, (TbPose){tb_limit(position, edge), rotation});
  write_turn(space, body, turn);
  tb_each_fixture (fixture, space, body) tb_fixture_disturb(space, fixture);
  tb_body_write_position(space, body, before);
  if (body->joints.count > 0) tb_body_activate(space, index);
}

void tb_character_finish(TbMover *mover, TbCharacter *settings, TbVec3 velocity) {
  TbSpace *space = mover->space;
  const TbFixture *ground = mover->ground.fixture;
  const TbBody *body = tb_body(space, mover->fixture->body);
  TbCharacterSim *character = &space->characters.items[body->character];
  TbVec3 offset = tb_sub(mover->fixture->placed.pose.position, body->origin);
  if (!tb_is_zero(mover->turn)) offset = tb_rotate(tb_quat_turn(TB_NO_ROTATION, mover->turn), offset);
  tb_mover_mark(mover);
  tb_character_extend_trail(mover, character, offset);
  place(space, mover->fixture->body, tb_sub(mover->shape.pose.position, offset), mover->turn);
  double push_mass = settings->push_mass > 0 ? settings->push_mass : settings->mass;
  for (int i = 0; i < mover->pushed_count && push_mass > 0; i++)
    push(space, &mover->pushed[i], push_mass, velocity);

  character->is_new = false;
  character->ground = ground ? ground->entity : TB_NO_ENTITY;
  character->position = mover->fixture->placed.pose.position;
  character->contact = mover->ground.point;
  if (!tb_is_zero(velocity)) character->velocity = velocity;
  if (ground) {
    // Loose ground carries an upright one by its soles. By its middle, each wobble of a plank would fling it
    // aside.
    bool is_upright = !settings->turns_with_ground || space->dimensions == 3;
    bool by_soles = is_upright && tb_body(space, ground->body)->type == TB_DYNAMIC;
    double drop = by_soles ? tb_dot(tb_sub(character->contact, character->position), mover->up) : 0;
    character->foot = tb_add_scaled(character->position, mover->up, drop);
    character->footing = tb_pose_unapply(ground->placed.pose, character->foot);
    character->ground_rotation = ground->placed.pose.rotation;
  }
  settings->is_slipping = mover->slips;
  settings->is_grounded = ground != NULL;
  settings->ground_normal = ground ? tb_add(mover->ground.normal, TB_ZERO) : TB_ZERO;
}

void tb_character_follow_ragdoll(TbSpace *space, TbCharacterSim *character) {
  TbVec3 position;
  character->ground = TB_NO_ENTITY;
  int slot = tb_slot_of(tb_body(space, character->body)->entity);
  if (!tb_ragdoll_find_place(space->world, slot, &position)) return;
  position = tb_vector_in(space, position);
  if (!tb_within(tb_sub(position, tb_body(space, character->body)->origin), 1e-6))
    place(space, character->body, position, TB_ZERO);
}

void tb_character_lift_off(TbCharacter *controller, TbCharacterSim *character) {
  controller->is_grounded = controller->has_stood = controller->is_rising = false;
  controller->ground_normal = TB_ZERO;
  character->ground = TB_NO_ENTITY;
}

static const TbFixture *require_character(TbWorld *world, TbEntity entity, const char *call,
                                          TbSpace **space) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link) return NULL;
  const char *why;
  *space = link->space ? link->space : tb_space(world, 2);
  const TbFixture *fixture = tb_character_fixture(*space, entity, &why);
  if (!fixture) tb_text_append(tb_world_new_error_at(world, tb_slot_of(entity)), "%s: %s", call, why);
  return fixture;
}

bool tb_character_move(TbWorld *world, TbEntity entity, const TbVec3 *travel, TbMove *move) {
  TbSpace *space;
  const TbFixture *fixture = require_character(world, entity, "move", &space);
  if (!fixture) return false;
  if (!tb_within(*travel, TB_MAX_SIZE))
    return tb_text_refuse(tb_world_new_error_at(world, tb_slot_of(entity)),
                          "move: each component must be from %g to %g, not (%g, %g, %g)", -TB_MAX_SIZE,
                          TB_MAX_SIZE, travel->x, travel->y, travel->z);
  TbVec3 wanted = tb_vector_in(space, *travel), start = fixture->placed.pose.position;
  TbCharacter *settings = tb_character_settings(space, tb_body(space, fixture->body));
  TbMover mover = tb_character_begin(space, fixture, settings, tb_dot(wanted, tb_space_up(space)) > 0);
  tb_audit_note_push(world, entity, wanted, TB_ZERO);
  tb_mover_walk(&mover, wanted);
  tb_character_finish(&mover, settings, tb_scale(wanted, 1 / world->tick_length));
  *move = (TbMove){tb_vector_out(space, tb_sub(fixture->placed.pose.position, start)),
                   mover.ground.fixture != NULL, mover.hit_ceiling, mover.hit_wall};
  return true;
}

bool tb_character_launch(TbWorld *world, TbEntity entity, double x, double y, double z) {
  TbSpace *space;
  const TbFixture *fixture = require_character(world, entity, "launch", &space);
  int slot = tb_slot_of(entity);
  if (!fixture) return false;
  TbCharacter *controller = tb_record_require_trait(world, slot, tb_twin(TB_CHARACTER_2D, space->dimensions));
  TbVec3 velocity = {x, y, space->dimensions == 2 ? 0 : z};
  if (!controller) return false;
  if (!tb_within(velocity, TB_MAX_SPEED))
    return tb_text_refuse(tb_world_new_error_at(world, slot),
                          "launch: each component must be from %g to %g, not (%g, %g, %g)", -TB_MAX_SPEED,
                          TB_MAX_SPEED, x, y, z);
  controller->velocity = velocity;
  controller->is_rising = false;
  if (tb_dot(velocity, tb_space_up(space)) > 0)
    tb_character_lift_off(controller, &space->characters.items[tb_body(space, fixture->body)->character]);
  return true;
}

// Sweeping the shape up and down covers just what the taller one would.
int tb_character_resize(TbWorld *world, TbEntity entity, double half_height) {
  TbSpace *space;
  const TbFixture *fixture = require_character(world, entity, "resize", &space);
  if (!fixture) return -1;
  int slot = tb_slot_of(entity);
  const TbShapeType *type = tb_shape_type(fixture->placed.geometry->kind);
  TbTrait trait = tb_twin(TB_COLLIDER_2D, space->dimensions);
  const TbField *field =
      tb_trait_field(trait, type->height == TB_HEIGHT_BOX || space->dimensions == 2 ? "halfH" : "halfHeight");
  TbText *why = tb_world_new_error_at(world, slot);
  tb_text_append(why, "resize: the half height ");
  if (type->height == TB_HEIGHT_NO || type->has_top) {
    tb_text_append(why, "can be changed only on a box, a capsule or a cylinder");
    return -1;
  }
  if (!tb_field_check_scalar(world, trait, field, half_height, why)) return -1;

  TbCharacter *settings = tb_character_settings(space, tb_body(space, fixture->body));
  TbMover mover = tb_character_begin(space, fixture, settings, false);
  const TbField *offset_field = tb_trait_field(trait, "offsetY");
  double before = tb_field_scalar(field, tb_entity_trait(world, entity, trait)),
         offset = tb_field_scalar(offset_field, tb_entity_trait(world, entity, trait)),
         growth = (half_height - before) * fabs(fixture->scale.y), lowered = 0;
  TbVec3 up = tb_unit_or(mover.up, tb_vec3(0, space->dimensions == 2 ? -1 : 1, 0));
  if (growth > 0) {
    tb_mover_gather(&mover, 2 * growth);
    lowered = 2 * growth - tb_mover_sweep(&mover, tb_scale(up, 2 * growth)).distance;
    if (lowered > 0 && tb_mover_sweep(&mover, tb_scale(up, -lowered)).fixture) return 0;
  }
  // An origin that is at the feet, as a model's is, stays there, and the offset takes up the growth.
  double raised =
      offset * fixture->scale.y * tb_dot(up, tb_rotate(fixture->placed.pose.rotation, tb_vec3(0, 1, 0)));
  bool is_on_origin = raised > 0 && raised > 0.999 * before * fabs(fixture->scale.y);
  double rise = (is_on_origin ? 0 : growth) - lowered;
  tb_mover_shift(&mover, up, rise);
  // Its centre moves, but it has gone nowhere.
  TbCharacterSim *character = &space->characters.items[tb_body(space, fixture->body)->character];
  character->last_origin = tb_add_scaled(character->last_origin, up, rise);
  mover.waypoint_count = 0;
  if (mover.ground.fixture) mover.ground.normal = settings->ground_normal;
  tb_character_finish(&mover, settings, TB_ZERO);
  tb_placement_jump(world, slot);
  offset += (offset > 0 ? 1 : -1) * (half_height - before);
  if (is_on_origin && !tb_record_set_scalar(world, slot, trait, offset_field, offset)) return -1;
  return tb_record_set_scalar(world, slot, trait, field, half_height) ? 1 : -1;
}

TbEntity tb_character_ground(TbWorld *world, TbEntity entity) {
  const TbLink *link = tb_link_require(world, entity);
  int index = link && link->body != TB_NONE ? tb_body(link->space, link->body)->character : TB_NONE;
  const TbFixture *ground =
      index == TB_NONE ? NULL : tb_character_ground_of(link->space, &link->space->characters.items[index]);
  return ground ? ground->entity : TB_NO_ENTITY;
}
