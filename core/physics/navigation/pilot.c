#include "physics/navigation/pilot.h"

#include "features/models/ragdoll.h"
#include "physics/characters/character.h"
#include "physics/state/units.h"

// Its radius is that of its own widest axis, so that it stays the same as it turns.
TbBulk tb_bulk_of(const TbFixture *fixture) {
  TbBounds own = fixture->placed.geometry->bounds, placed = tb_shape_rough_bounds(&fixture->placed);
  TbVec3 size = tb_sub(own.high, own.low), middle = tb_lerp(placed.low, placed.high, 0.5);
  bool is_upright = fabs(tb_rotate(fixture->placed.pose.rotation, tb_axis(1)).y) > 0.99;
  double width = tb_max(tb_max(size.x, size.z), is_upright ? 0 : size.y);
  return (TbBulk){
      {middle.x, placed.low.y, middle.z}, width / 2, is_upright ? size.y : placed.high.y - placed.low.y};
}

bool tb_pilot_begin(TbPilot *pilot, TbSpace *space, TbEntity entity, const char **why) {
  const TbRecord *record = tb_record(space->world, tb_slot_of(entity));
  *pilot = (TbPilot){.agent = tb_record_trait(record, TB_NAVIGATION_AGENT_3D),
                     .controller = tb_record_trait(record, TB_CHARACTER_3D),
                     .fixture = tb_character_fixture(space, entity, why)};
  if (!pilot->controller) *why = "it steers a CharacterController3D; add one";
  if (!pilot->fixture || !pilot->controller || tb_record_is_limp(record)) return false;
  pilot->bulk = tb_bulk_of(pilot->fixture);
  pilot->speed = tb_length_in(space, pilot->controller->speed);
  return true;
}

TbNavmesh *tb_pilot_navmesh(const TbPilot *pilot, TbSpace *space) {
  const TbCharacter *controller = pilot->controller;
  double skin = tb_character_skin(space, controller);
  return tb_navmesh_use(space, (TbWalker){.radius = tb_min(pilot->bulk.radius + skin, TB_LARGEST_WALKER),
                                          .height = tb_min(pilot->bulk.height + 2 * skin, TB_LARGEST_WALKER),
                                          .step_height = tb_length_in(space, controller->step_height),
                                          .slope_degrees = controller->climb_degrees,
                                          .groups = pilot->fixture->groups,
                                          .mask = pilot->fixture->mask});
}

double tb_pilot_highest_kerb(const TbPilot *pilot, const TbSpace *space) {
  return tb_length_in(space, pilot->controller->step_height) + 0.3 * pilot->bulk.radius;
}

TbVec3 tb_fixture_velocity_across(const TbSpace *space, const TbFixture *fixture) {
  const TbBody *body = tb_body(space, fixture->body);
  return tb_across(body->character == TB_NONE ? body->sim.velocity
                                              : space->characters.items[body->character].real_velocity);
}
