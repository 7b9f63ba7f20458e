// The fields of a navigation agent.
#include "tumble/navigation.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbAgent
#define PLACE WITHIN(TB_MAX_POSITION, "units"), WHEN("target= hasDestination")
static const TbChoice states[] = {{"idle", 0}, {"moving", 0}, {"arrived", 0}, {"blocked", 0}, END};
const TbField tb_agent_fields[] = {
  FIELD(ENTITY, "target", target, "The entity that it goes after.", BOTH),
  FIELD(BOOL, "hasDestination", has_destination, "With no target, whether it goes to a point.", WHEN("target=")),
  FIELD(NUMBER, "destinationX", destination.x, "That point, in the world.", PLACE),
  FIELD(NUMBER, "destinationY", destination.y, "The same along Y.", PLACE),
  FIELD(NUMBER, "destinationZ", destination.z, "The same along Z.", PLACE),
  FIELD(NUMBER, "stopDistance", stop_distance, "How far short it stops: of a point, or of its target's collider.",
        DEFAULT(0.1), RANGE(0, TB_MAX_SIZE, "units")),
  FIELD(NUMBER, "range", range, "It is idle while its goal is farther off than this. 0 is no limit.",
        RANGE(0, TB_MAX_POSITION, "units")),
  FIELD(NUMBER, "turnSpeed", turn_speed, "How quickly it turns to face the way that it goes. With 0 it does not.",
        DEFAULT(10), RANGE(0, 1e6, "rad/s")),
  FIELD(BOOL, "avoids", avoids, "Whether it steers round characters and loose bodies.", DEFAULT(true)),
  FIELD(CHOICE, "state", state, "What it is doing. It is blocked where it can get no nearer.", .choices = states, KEPT),
  FIELD(NUMBER, "distance", distance, "How far it has yet to go, along its path.", READING("units")),
  END,
};
// clang-format on
