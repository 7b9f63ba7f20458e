// The fields of cameras.
#include "tumble/camera.h"
#include "world/schema_rows.h"

// clang-format off
#define TRAIT TbCamera
const TbField tb_camera_fields[] = {
  FIELD(ENTITY, "target", target, "The entity to follow.", BOTH),
  END,
};
// clang-format on
