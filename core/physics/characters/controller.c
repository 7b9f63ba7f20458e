// The CharacterController traits: gravity, jumps and acceleration, on top of the mover.
#include "features/models/animator.h"
#include "features/models/ragdoll.h"
#include "physics/characters/character.h"
#include "physics/contacts/pair.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

// Times are sums of ticks, which may be over by a rounding error.
#define SLACK 1e-9
// In m/s²: what presses a top-down character onto the floor that is not simulated.
#define TOP_DOWN_GRAVITY 9.81

// Returns the speed to leave the ground at, or 0.
static double try_jump(TbCharacter *controller, double seconds) {
  if (controller->jump) controller->jump_wait = controller->jump_buffer_time;
  bool is_fresh = controller->jump, is_wanted = is_fresh || controller->jump_wait > SLACK;
  controller->jump = false;
  if (!is_fresh) controller->jump_wait = tb_max(controller->jump_wait - seconds, 0);
  bool has_footing = controller->is_grounded ||
                     (controller->has_stood && controller->air_time <= controller->coyote_time + SLACK);
  if (!is_wanted || !(has_footing || (is_fresh && controller->air_jumps_used < controller->air_jumps)))
    return 0;
  controller->air_jumps_used += !has_footing;
  controller->is_rising = true;
  controller->jump_wait = 0;
  controller->has_stood = false;
  return controller->jump_speed;
}

static TbVec3 steer(const TbSpace *space, const TbCharacter *controller, TbVec3 across, TbVec3 up) {
  TbVec3 wish = controller->move;
  // Where gravity has been turned toward X, moveX follows the floor.
  bool is_top_down = tb_is_zero(up);
  if (space->dimensions == 2 && !is_top_down)
    wish = tb_scale(tb_perpendicular(up), up.y > 0 ? -wish.x : wish.x);
  wish = tb_reject(wish, up);
  TbVec3 change = tb_sub(tb_scale(wish, controller->speed / tb_max(tb_length(wish), 1)), across);
  double rate = is_top_down || controller->is_grounded || controller->air_acceleration == 0
                    ? controller->acceleration
                    : controller->air_acceleration;
  double most = rate > 0 ? rate * space->step_seconds : INFINITY, size = tb_length(change);
  return tb_add_scaled(across, change, size > most ? most / size : 1);
}

static void drop_through(TbMover *mover, TbCharacter *controller) {
  bool drops = controller->drop && mover->ground.fixture && mover->ground.fixture->is_one_way;
  controller->drop = false;
  if (!drops) return;
  // Once it is in the platform, that no longer holds it.
  mover->ignores_one_way = true;
  tb_mover_gather(mover, 2 * mover->skin);
  tb_mover_glide(mover, tb_scale(mover->up, -2 * mover->skin));
  mover->ground.fixture = NULL;
  controller->jump = controller->is_grounded = controller->has_stood = false;
}

// Of a travel over this step, in world units.
static TbVec3 velocity_out(const TbSpace *space, TbVec3 travel) {
  return tb_limit(tb_vector_out(space, tb_scale(travel, 1 / space->step_seconds)), TB_MAX_SPEED);
}

// The speed upward at the start of the step, in world units. What a platform gave it stays with it in the
// air.
static double launch(const TbMover *mover, TbCharacter *controller, const TbCharacterSim *character) {
  const TbSpace *space = mover->space;
  TbVec3 up = mover->up;
  double upward = controller->is_grounded && !controller->is_slipping ? 0 : tb_dot(controller->velocity, up);
  if (controller->is_grounded) controller->drift = velocity_out(space, character->carried);
  double jump = try_jump(controller, space->step_seconds);
  if (jump > 0 && controller->is_grounded) tb_character_push_off(mover, controller, jump);
  if (jump > 0) upward = jump + (controller->is_grounded ? tb_max(tb_dot(controller->drift, up), 0) : 0);
  if (controller->is_rising && !controller->jump_held && controller->jump_cut > 0) {
    upward *= 1 - controller->jump_cut;
    controller->is_rising = false;
  }
  return upward;
}

// The upward part of a knock becomes its own speed. On the ground, a downward part is the solver's to take.
static void take_lift(const TbSpace *space, TbCharacter *controller, TbCharacterSim *character,
                      double gravity) {
  TbVec3 up = tb_space_up(space);
  double lift = tb_dot(controller->knock, up);
  if (lift == 0 || (controller->is_grounded && character->is_weighed)) return;
  controller->knock = tb_reject(controller->knock, up);
  if (controller->is_grounded && lift <= gravity * space->step_seconds) return;
  if (controller->is_grounded) {
    lift += tb_dot(controller->drift, up);
    tb_character_lift_off(controller, character);
  }
  controller->velocity = tb_add_scaled(controller->velocity, up, lift);
}

// Slows the sideways part of its knock, and returns the mean of that over the step.
static TbVec3 skid(TbCharacter *controller, TbVec3 up, double slowing) {
  TbVec3 across = tb_reject(controller->knock, up);
  double speed = tb_length(across);
  if (speed == 0) return TB_ZERO;
  double lost = tb_min(slowing / speed, 1);
  controller->knock = tb_add_scaled(controller->knock, across, -lost);
  return tb_scale(across, lost < 1 ? 1 - lost / 2 : speed / slowing / 2);
}

// Moves it at its own velocity and the one that it is given, in world units. Returns what walls leave of the
// sideways part of its own.
static TbVec3 stride(TbMover *mover, TbCharacter *controller, TbVec3 own, TbVec3 given) {
  TbSpace *space = mover->space;
  TbVec3 start = mover->shape.pose.position, across = tb_reject(own, mover->up);
  // A clip that travels takes the place of its own walk.
  const TbModelAnimator *leader = tb_model_find_leader(space->world, tb_slot_of(mover->fixture->entity));
  if (leader) given = tb_add(given, tb_add_scaled(leader->root_velocity, across, -leader->root_share));
  tb_mover_walk(mover, tb_scale(tb_vector_in(space, tb_add(own, given)), space->step_seconds));
  tb_character_finish(mover, controller,
                      tb_vector_in(space, tb_add(own, tb_reject(controller->knock, mover->up))));
  if (!mover->hit_wall) return across;
  controller->knock =
      tb_add_scaled(controller->knock, mover->wall, -tb_min(tb_dot(controller->knock, mover->wall), 0));
  TbVec3 made = velocity_out(space, tb_reject(tb_sub(mover->shape.pose.position, start), mover->up));
  return tb_length_squared(made) < tb_length_squared(across) && mover->pushed_count == 0 ? made : across;
}

static TbMover control_top_down(TbSpace *space, const TbFixture *fixture, TbCharacter *controller) {
  TbMover mover = tb_character_begin(space, fixture, controller, false);
  double slowing = controller->grip * tb_length_out(space, TOP_DOWN_GRAVITY) * space->step_seconds;
  TbVec3 own = steer(space, controller, controller->velocity, TB_ZERO);
  controller->velocity = stride(&mover, controller, own, skid(controller, TB_ZERO, slowing));
  controller->jump = controller->drop = controller->is_rising = false;
  controller->air_time = 0;
  controller->drift = TB_ZERO;
  return mover;
}

static TbMover control(TbSpace *space, const TbFixture *fixture, TbCharacter *controller,
                       TbCharacterSim *character) {
  double seconds = space->step_seconds;
  double gravity = tb_length_out(space, tb_length(space->settings.gravity)) * controller->gravity_scale;
  TbVec3 up = tb_space_up(space);
  take_lift(space, controller, character, gravity);
  bool was_grounded = controller->is_grounded;
  TbMover mover = tb_character_begin(space, fixture, controller, tb_dot(controller->velocity, up) > 0);
  // It may have been put on the ground, or its ground taken away.
  if (!mover.ground.fixture && tb_dot(controller->velocity, up) <= 0)
    mover.ground = tb_mover_probe(&mover, 1e-4);
  else if (!mover.ground.fixture && character->is_weighed)
    mover.ground = tb_character_find_overtaker(&mover, controller);
  controller->is_grounded = mover.ground.fixture != NULL;
  drop_through(&mover, controller);

  bool has_arrived = controller->is_grounded;
  double arriving = tb_dot(controller->velocity, up);
  TbVec3 across = steer(space, controller, tb_reject(controller->velocity, up), up);
  double upward = launch(&mover, controller, character), after = upward;
  if (!controller->is_grounded || controller->is_slipping || upward > 0) after -= gravity * seconds;
  after = tb_max(after, -(controller->max_fall_speed > 0 ? controller->max_fall_speed : TB_MAX_SPEED));
  TbVec3 given = controller->drift;
  if (mover.ground.fixture) given = tb_vector_out(space, tb_fixture_surface_velocity(mover.ground.fixture));
  // If the solver had it, its grip has acted already.
  double slowing =
      controller->is_grounded && !character->is_weighed ? controller->grip * gravity * seconds : 0;
  given = tb_add(tb_reject(given, up), skid(controller, up, slowing));
  across = stride(&mover, controller, tb_add_scaled(across, up, (upward + after) / 2), given);

  if (controller->is_grounded && !was_grounded)
    tb_character_land(&mover, controller, has_arrived ? arriving : after);
  if (mover.hit_ceiling || (controller->is_grounded && (!mover.slips || mover.is_wedged)))
    after = mover.hit_ceiling ? tb_min(after, 0) : 0;
  controller->velocity = tb_add_scaled(across, up, after);
  controller->is_rising &= after > 0;
  controller->air_time = controller->is_grounded ? 0 : controller->air_time + seconds;
  if (controller->is_grounded) controller->air_jumps_used = 0;
  if (!controller->is_grounded && was_grounded) controller->knock = tb_reject(controller->knock, up);
  controller->has_stood |= controller->is_grounded;
  return mover;
}

// One with no controller still rides its platform, and is pushed out of what moves into it.
static TbMover stand(TbSpace *space, const TbFixture *fixture, TbCharacter *settings) {
  TbMover mover = tb_character_begin(space, fixture, settings, false);
  tb_mover_walk(&mover, TB_ZERO);
  tb_character_finish(&mover, settings, TB_ZERO);
  return mover;
}

// One that was saved standing finds its ground before that moves. A platform that is moved by its Transform
// has made its first move already.
static void regain_ground(TbSpace *space, TbCharacterSim *character) {
  const char *why;
  const TbBody *body = tb_body(space, character->body);
  TbCharacter *controller = tb_character_controller(space, body);
  const TbFixture *fixture = tb_character_fixture(space, body->entity, &why);
  if (!fixture || !controller || !controller->is_grounded) return;
  TbMover mover = tb_character_mover(space, fixture, controller);
  TbVec3 carry = tb_scale(tb_vector_in(space, controller->drift), space->step_seconds);
  tb_mover_gather(&mover, tb_length(carry) + mover.skin);
  mover.ground = tb_mover_probe(&mover, mover.skin);
  const TbBody *under = mover.ground.fixture ? tb_body(space, mover.ground.fixture->body) : NULL;
  if (!under ||
      (under->type == TB_KINEMATIC && tb_is_zero(under->sim.velocity) && tb_is_zero(under->sim.spin))) {
    mover.ignored_body = under ? mover.ground.fixture->body : TB_NONE;
    tb_mover_glide(&mover, carry);
    mover.ignored_body = TB_NONE;
    mover.ground = tb_mover_probe(&mover, mover.skin);
    character->carried = carry;
  }
  mover.slips = controller->is_slipping;
  if (mover.ground.fixture) tb_character_finish(&mover, controller, TB_ZERO);
}

void tb_space_ready_characters(TbSpace *space) {
  tb_array_each (character, &space->characters) {
    if (character->is_new) regain_ground(space, character);
    tb_character_ready_weight(space, character);
  }
}

// Said once for each entity. A controller that does nothing would otherwise be a mystery.
static void warn_of_unfit(TbSpace *space) {
  TbTrait trait = tb_twin(TB_CHARACTER_2D, space->dimensions);
  tb_array_each (entry, &space->world->with_trait[trait].entries) {
    const char *why;
    if (!entry->entity || tb_character_fixture(space, entry->entity, &why)) continue;
    int slot = tb_slot_of(entry->entity);
    TbLink *link = tb_link(space->world, slot);
    uint32_t generation = tb_record(space->world, slot)->generation;
    if (link->warned_generation != generation)
      tb_world_warn(space->world, slot, "its %s does nothing: %s", tb_trait_name(trait), why);
    link->warned_generation = generation;
  }
}

void tb_space_move_characters(TbSpace *space) {
  warn_of_unfit(space);
  tb_array_each (character, &space->characters) {
    const char *why;
    const TbBody *body = tb_body(space, character->body);
    const TbFixture *fixture = tb_character_fixture(space, body->entity, &why);
    TbCharacter *settings = tb_character_settings(space, body);
    if (!fixture) continue;
    if (tb_record_is_limp(tb_record(space->world, tb_slot_of(body->entity)))) {
      tb_character_follow_ragdoll(space, character);
      continue;
    }
    bool is_controlled = settings != space->scratch->default_character;
    TbMover mover = !is_controlled                        ? stand(space, fixture, settings)
                    : tb_is_zero(space->settings.gravity) ? control_top_down(space, fixture, settings)
                                                          : control(space, fixture, settings, character);
    tb_character_check_crush(&mover, character);
    if (!is_controlled) continue;
    settings->is_crushed = character->is_crushed;
    settings->velocity = tb_limit(settings->velocity, TB_MAX_SPEED);
    settings->knock = settings->mass > 0 ? tb_limit(settings->knock, TB_MAX_SPEED) : TB_ZERO;
  }
}

// It never quite touches anything, so what is within its skin counts.
static void report(TbSpace *space, TbPair *pair, const TbCharacterSim *character, int side) {
  if (pair->was_crossed) {
    pair->was_crossed = false;
    return;
  }
  const TbFixture *other = tb_fixture(space, pair->fixtures[1 - side]);
  double skin = tb_max(tb_body(space, pair->bodies[0])->skin, tb_body(space, pair->bodies[1])->skin);
  tb_pair_find_nearby(space, pair, skin + (pair->is_touching ? 0.01 : 0.002));
  bool touching = space->scratch->workers->raw_manifolds.count > 0 &&
                  (!other->is_one_way || other->entity == character->ground);
  if (touching) tb_pair_update_manifolds(space, pair);
  pair->is_cached = false;
  tb_pair_report_touch(space, pair, touching);
}

static void end_tick(const TbSpace *space, TbCharacterSim *character, double seconds) {
  TbVec3 origin = tb_body(space, character->body)->origin;
  character->real_velocity = tb_scale(tb_sub(origin, character->last_origin), 1 / seconds);
  character->last_origin = origin;
  character->velocity = character->carried = character->ridden = TB_ZERO;
  character->trail.count = 0;
}

void tb_space_hold_characters(TbSpace *space) {
  tb_array_each (character, &space->characters) end_tick(space, character, space->world->tick_length);
}

void tb_space_report_characters(TbSpace *space) {
  tb_array_each (character, &space->characters)
    tb_body(space, character->body)->velocity_before = character->velocity;
  tb_array_each (character, &space->characters) {
    tb_each_fixture (fixture, space, tb_body(space, character->body)) {
      tb_each_edge (edge, space, tb_fixture(space, fixture)) {
        TbPair *pair = tb_pair(space, edge / 2);
        bool is_the_others = edge % 2 == 1 && tb_body(space, pair->bodies[0])->character != TB_NONE;
        if (!pair->is_sensor && !is_the_others) report(space, pair, character, edge % 2);
      }
    }
    end_tick(space, character, space->step_seconds);
  }
}
