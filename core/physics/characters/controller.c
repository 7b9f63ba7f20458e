// The CharacterController traits: gravity, jumps and acceleration, on top of the mover.
#include "physics/characters/character.h"
#include "physics/contacts/pair.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

// Times are sums of ticks, which may be over by a rounding error.
#define SLACK 1e-9

// Returns the speed to leave the ground at, or 0.
static double try_jump(TbCharacter *controller, TbCharacterSim *character, double seconds) {
  if (controller->jump) character->jump_wait = controller->jump_buffer_time;
  bool is_fresh = controller->jump, is_wanted = is_fresh || character->jump_wait > SLACK;
  controller->jump = false;
  if (!is_fresh) character->jump_wait = tb_max(character->jump_wait - seconds, 0);
  bool has_footing = controller->is_grounded ||
                     (character->walked_off && controller->air_time <= controller->coyote_time + SLACK);
  if (!is_wanted || !(has_footing || (is_fresh && controller->air_jumps_used < controller->air_jumps)))
    return 0;
  controller->air_jumps_used += !has_footing;
  controller->is_rising = true;
  character->jump_wait = 0;
  character->walked_off = false;
  return controller->jump_speed;
}

static TbVec3 steer(const TbSpace *space, const TbCharacter *controller, TbVec3 across, TbVec3 up) {
  TbVec3 wish = controller->move;
  // Where gravity has been turned toward X, moveX follows the floor.
  if (space->dimensions == 2) wish = tb_scale(tb_perpendicular(up), up.y > 0 ? -wish.x : wish.x);
  wish = tb_reject(wish, up);
  TbVec3 change = tb_sub(tb_scale(wish, controller->speed / tb_max(tb_length(wish), 1)), across);
  double rate = controller->is_grounded || controller->air_acceleration == 0 ? controller->acceleration
                                                                             : controller->air_acceleration;
  double most = rate > 0 ? rate * space->step_seconds : INFINITY, size = tb_length(change);
  return tb_add_scaled(across, change, size > most ? most / size : 1);
}

static void drop_through(TbMover *mover, TbCharacter *controller, TbCharacterSim *character) {
  bool drops = controller->drop && mover->ground.fixture && mover->ground.fixture->is_one_way;
  controller->drop = false;
  if (!drops) return;
  // Once it is in the platform, that no longer holds it.
  mover->ignores_one_way = true;
  tb_mover_gather(mover, 2 * mover->skin);
  tb_mover_glide(mover, tb_scale(mover->up, -2 * mover->skin));
  mover->ground.fixture = NULL;
  controller->jump = controller->is_grounded = character->walked_off = false;
}

// The speed upward at the start of the step, in world units. What a platform gave it stays with it in the
// air.
static double launch(const TbSpace *space, TbCharacter *controller, TbCharacterSim *character, TbVec3 up) {
  double upward = controller->is_grounded && !character->slips ? 0 : tb_dot(controller->velocity, up);
  if (controller->is_grounded) character->drift = tb_scale(character->carried, 1 / space->step_seconds);
  double jump = try_jump(controller, character, space->step_seconds);
  if (jump > 0)
    upward =
        jump + (controller->is_grounded ? tb_length_out(space, tb_max(tb_dot(character->drift, up), 0)) : 0);
  if (controller->is_rising && !controller->jump_held && controller->jump_cut > 0) {
    upward *= 1 - controller->jump_cut;
    controller->is_rising = false;
  }
  return upward;
}

static void control(TbSpace *space, const TbFixture *fixture, TbCharacter *controller,
                    TbCharacterSim *character) {
  double seconds = space->step_seconds;
  TbVec3 up = tb_space_up(space);
  TbMover mover = tb_character_begin(space, fixture, controller, tb_dot(controller->velocity, up) > 0);
  // It may have been put on the ground, or its ground taken away.
  if (!mover.ground.fixture && tb_dot(controller->velocity, up) <= 0)
    mover.ground = tb_mover_probe(&mover, 1e-4);
  controller->is_grounded = mover.ground.fixture != NULL;
  drop_through(&mover, controller, character);

  TbVec3 across = steer(space, controller, tb_reject(controller->velocity, up), up);
  double upward = launch(space, controller, character, up), after = upward;
  if (!controller->is_grounded || character->slips || upward > 0)
    after -= tb_length_out(space, tb_length(space->settings.gravity)) * controller->gravity_scale * seconds;
  after = tb_max(after, -(controller->max_fall_speed > 0 ? controller->max_fall_speed : TB_MAX_SPEED));
  TbVec3 velocity = tb_vector_in(space, tb_add_scaled(across, up, (upward + after) / 2)),
         start = mover.shape.pose.position;
  TbVec3 passive = tb_reject(character->drift, up);
  if (mover.ground.fixture) passive = tb_reject(tb_fixture_surface_velocity(mover.ground.fixture), up);
  tb_mover_walk(&mover, tb_scale(tb_add(velocity, passive), seconds));
  tb_character_finish(&mover, controller, velocity);

  if (mover.hit_wall) {
    TbVec3 made =
        tb_vector_out(space, tb_scale(tb_reject(tb_sub(mover.shape.pose.position, start), up), 1 / seconds));
    if (tb_length_squared(made) < tb_length_squared(across) && mover.pushed_count == 0) across = made;
  }
  if (mover.hit_ceiling || (controller->is_grounded && (!mover.slips || mover.is_wedged)))
    after = mover.hit_ceiling ? tb_min(after, 0) : 0;
  controller->velocity = tb_add_scaled(across, up, after);
  controller->is_rising &= after > 0;
  controller->air_time = controller->is_grounded ? 0 : controller->air_time + seconds;
  if (controller->is_grounded) controller->air_jumps_used = 0;
  character->walked_off |= controller->is_grounded;
  character->carried = TB_ZERO;
}

// One with no controller still rides its platform, and is pushed out of what moves into it.
static void stand(TbSpace *space, const TbFixture *fixture, TbCharacter *settings) {
  TbMover mover = tb_character_begin(space, fixture, settings, false);
  tb_mover_walk(&mover, TB_ZERO);
  tb_character_finish(&mover, settings, TB_ZERO);
}

// Said once for each entity. A controller that does nothing would otherwise be a mystery.
static void warn_of_unfit(TbSpace *space) {
  TbTrait trait = tb_twin(TB_CHARACTER_2D, space->dimensions);
  tb_array_each (entry, &space->world->with_trait[trait].entries) {
    const char *why;
    if (!entry->entity || tb_character_fixture(space, entry->entity, &why)) continue;
    TbLink *link = tb_link(space->world, tb_slot_of(entry->entity));
    if (link->warned_entity != entry->entity)
      tb_world_warn(space->world, tb_slot_of(entry->entity), "its %s does nothing: %s", tb_trait_name(trait),
                    why);
    link->warned_entity = entry->entity;
  }
}

void tb_space_move_characters(TbSpace *space) {
  warn_of_unfit(space);
  tb_array_each (character, &space->characters) {
    const char *why;
    const TbBody *body = tb_body(space, character->body);
    const TbFixture *fixture = tb_character_fixture(space, body->entity, &why);
    TbCharacter *settings = tb_character_settings(space, body);
    if (fixture && settings == space->scratch->default_character)
      stand(space, fixture, settings);
    else if (fixture)
      control(space, fixture, settings, character);
  }
}

// It never quite touches anything, so what is within its skin counts.
static void report(TbSpace *space, TbPair *pair, const TbCharacterSim *character, int side) {
  const TbFixture *other = tb_fixture(space, pair->fixtures[1 - side]);
  double skin = tb_max(tb_body(space, pair->bodies[0])->skin, tb_body(space, pair->bodies[1])->skin);
  tb_pair_find_nearby(space, pair, skin + (pair->is_touching ? 0.01 : 0.002));
  bool touching =
      space->scratch->raw_manifolds.count > 0 && (!other->is_one_way || other->entity == character->ground);
  if (touching) tb_pair_update_manifolds(space, pair);
  pair->is_cached = false;
  tb_pair_report_touch(space, pair, touching);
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
    character->velocity = TB_ZERO;
  }
}
