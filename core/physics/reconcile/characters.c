#include "physics/reconcile/characters.h"

#include "physics/bodies/fixture.h"
#include "physics/state/units.h"

// With less, rounding alone would put a character inside the floor.
#define MIN_SKIN 1e-3

double tb_character_skin(const TbSpace *space, const TbCharacter *settings) {
  return tb_max(tb_length_in(space, settings->skin), MIN_SKIN);
}

static void set_skin(TbSpace *space, TbBody *body, double skin) {
  if (body->skin == skin) return;
  body->skin = skin;
  tb_each_fixture (fixture, space, body) {
    tb_fixture_follow(space, tb_fixture(space, fixture), body);
    tb_fixture_refilter(space, fixture);
  }
}

TbCharacterSim *tb_character_add(TbSpace *space, int index, const TbCharacter *settings) {
  TbBody *body = tb_body(space, index);
  if (body->character == TB_NONE) {
    body->character = space->characters.count;
    body->has_target = false;
    TbCharacterSim fresh = {
        .body = index, .last_origin = body->origin, .is_crushed = settings->is_crushed, .is_new = true};
    tb_pooled_push(space->pools, &space->characters, fresh);
  }
  set_skin(space, body, tb_character_skin(space, settings));
  return &space->characters.items[body->character];
}

void tb_character_remove(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  if (body->character == TB_NONE) return;
  tb_pooled_free(space->pools, &space->characters.items[body->character].trail);
  TbCharacterSim last = space->characters.items[body->character] = tb_array_pop(&space->characters);
  tb_body(space, last.body)->character = body->character;
  body->character = TB_NONE;
  set_skin(space, body, 0);
}

TbCharacter *tb_character_controller(const TbSpace *space, const TbBody *body) {
  return (TbCharacter *)tb_entity_trait(space->world, body->entity,
                                        tb_twin(TB_CHARACTER_2D, space->dimensions));
}

TbCharacter *tb_heavy_controller(const TbSpace *space, const TbBody *body) {
  TbCharacter *controller = body->character == TB_NONE ? NULL : tb_character_controller(space, body);
  return controller && controller->mass > 0 ? controller : NULL;
}

void tb_character_knock(const TbSpace *space, const TbBody *body, TbVec3 impulse) {
  TbCharacter *controller = tb_heavy_controller(space, body);
  if (!controller) return;
  TbVec3 change = tb_over(tb_vector_out(space, impulse), tb_splat(controller->mass));
  controller->knock = tb_limit(tb_add(controller->knock, change), TB_MAX_SPEED);
}

void tb_character_reconcile(TbSpace *space, int index, bool teleported) {
  TbBody *body = tb_body(space, index);
  TbCharacter *controller = tb_character_controller(space, body);
  // A new one keeps the state that its scene gave it.
  teleported &= body->character != TB_NONE;
  if (body->type != TB_KINEMATIC)
    tb_character_remove(space, index);
  else if (controller)
    tb_character_add(space, index, controller);
  if (!teleported || body->character == TB_NONE) return;
  // It has still crossed what it passed before the jump.
  TbCharacterSim *character = &space->characters.items[body->character];
  *character = (TbCharacterSim){
      .body = index, .ridden = character->ridden, .trail = character->trail, .last_origin = body->origin};
  if (!controller) return;
  controller->velocity = controller->ground_normal = controller->drift = controller->knock = TB_ZERO;
  controller->is_grounded = controller->is_rising = controller->is_slipping = false;
  controller->has_stood = controller->is_crushed = false;
  controller->jump_wait = 0;
}
