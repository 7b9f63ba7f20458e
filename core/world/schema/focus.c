// The fields of a simulation focus.
#include "tumble/focus.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbFocus
const TbField tb_focus_fields[] = {
  FIELD(NUMBER, "radius", radius, "Bodies this near run in every tick, and those beyond in every second one.",
        DEFAULT(1000), RANGE(0, TB_MAX_POSITION, "units")),
  FIELD(NUMBER, "farRadius", far_radius, "Bodies beyond this and `radius` wait. With 0, none do.",
        RANGE(0, TB_MAX_POSITION, "units")),
  END,
};
// clang-format on
