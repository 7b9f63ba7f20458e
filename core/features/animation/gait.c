#include "features/animation/gait.h"

const TbCharacter *tb_gait_controller(const TbWorld *world, int slot, int dimensions) {
  for (; slot != TB_NONE; slot = tb_record(world, slot)->parent) {
    const TbCharacter *controller =
        tb_record_trait(tb_record(world, slot), tb_twin(TB_CHARACTER_2D, dimensions));
    if (controller) return controller;
  }
  return NULL;
}

static bool is_descending(const TbWorld *world, const TbCharacter *controller, int dimensions) {
  TbTrait trait = tb_twin(TB_PHYSICS_2D, dimensions);
  tb_array_each (entry, &world->with_trait[trait].entries) {
    const TbPhysicsSettings *physics = tb_entity_trait(world, entry->entity, trait);
    if (physics) return tb_dot(controller->velocity, physics->gravity) > 0;
  }
  return dimensions == 2 ? controller->velocity.y > 0 : controller->velocity.y < 0;
}

static double level_length(TbVec3 v, int dimensions) {
  return dimensions == 2 ? fabs(v.x) : sqrt(v.x * v.x + v.z * v.z);
}

double tb_gait_pace(const TbCharacter *controller, int dimensions) {
  // Only a top-down character has a velocity along Y and no air time.
  bool is_top_down = !controller->is_grounded && controller->air_time == 0;
  return is_top_down ? tb_length(controller->velocity) : level_length(controller->velocity, dimensions);
}

TbGait tb_gait_pick(const TbWorld *world, const TbCharacter *controller, int dimensions, double grace) {
  // Before its first step a character is not grounded, though it may well stand on the ground.
  if (!controller->is_grounded && controller->air_time > 0) {
    if (!is_descending(world, controller, dimensions)) return TB_GAIT_JUMP;
    if (controller->air_time > grace) return TB_GAIT_FALL;
  }
  bool walks = level_length(controller->move, dimensions) > TB_STANDING ||
               tb_gait_pace(controller, dimensions) > TB_STANDING * controller->speed;
  return walks ? TB_GAIT_WALK : TB_GAIT_IDLE;
}
