// The fields of Light.
#include "tumble/light.h"
#include "world/schema_rows.h"

// clang-format off
#define TRAIT TbLight
const TbField tb_light_fields[] = {
  FIELD(COLOR, "color", color, "The colour of the sun.", BOTH),
  END,
};
// clang-format on
