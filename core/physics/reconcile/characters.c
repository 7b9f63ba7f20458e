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
    tb_pooled_push(space->pools, &space->characters, (TbCharacterSim){.body = index});
  }
  set_skin(space, body, tb_character_skin(space, settings));
  return &space->characters.items[body->character];
}

void tb_character_remove(TbSpace *space, int index) {
  TbBody *body = tb_body(space, index);
  if (body->character == TB_NONE) return;
  TbCharacterSim last = space->characters.items[body->character] = tb_array_pop(&space->characters);
  tb_body(space, last.body)->character = body->character;
  body->character = TB_NONE;
  set_skin(space, body, 0);
}

TbCharacter *tb_character_controller(const TbSpace *space, const TbBody *body) {
  return (TbCharacter *)tb_entity_trait(space->world, body->entity,
                                        tb_twin(TB_CHARACTER_2D, space->dimensions));
}

void tb_character_reconcile(TbSpace *space, int index, bool teleported) {
  TbBody *body = tb_body(space, index);
  TbCharacter *controller = tb_character_controller(space, body);
  if (body->type != TB_KINEMATIC)
    tb_character_remove(space, index);
  else if (controller)
    tb_character_add(space, index, controller);
  if (!teleported || body->character == TB_NONE) return;
  space->characters.items[body->character] = (TbCharacterSim){.body = index};
  if (!controller) return;
  controller->velocity = controller->ground_normal = TB_ZERO;
  controller->is_grounded = controller->is_rising = false;
}
