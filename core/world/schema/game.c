// The fields of the traits that place and script an entity.
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbTransform
#define POSITION WITHIN(TB_MAX_POSITION, "units"), REDO(POSE)
#define ANGLE WITHIN(TB_MAX_ANGLE, "rad"), REDO(POSE)
#define SCALE DEFAULT(1), WITHIN(TB_MAX_SCALE, ""), REDO(POSE)
const TbField tb_transform_fields[] = {
  FIELD(NUMBER, "x", position.x, "Position along X.", POSITION),
  FIELD(NUMBER, "y", position.y, "Position along Y, which points down in 2D and up in 3D.", POSITION),
  FIELD(NUMBER, "z", position.z, "Position along Z.", POSITION),
  FIELD(NUMBER, "rx", angles.x, "Rotation about X. The whole rotation is Rx·Ry·Rz.", ANGLE),
  FIELD(NUMBER, "ry", angles.y, "Rotation about Y.", ANGLE),
  FIELD(NUMBER, "rz", angles.z, "Rotation about Z, from X toward Y. The only rotation in 2D.", ANGLE),
  FIELD(NUMBER, "sx", scale.x, "Scale along X. A negative scale mirrors.", SCALE),
  FIELD(NUMBER, "sy", scale.y, "Scale along Y.", SCALE),
  FIELD(NUMBER, "sz", scale.z, "Scale along Z.", SCALE),
  END,
};
#undef TRAIT

#define TRAIT TbOnCollision
const TbField tb_on_collision_fields[] = {
  FIELD(TEXT, "onEnter", on_enter, "The action to run when a contact or overlap begins.", NAMES("action")),
  FIELD(TEXT, "onExit", on_exit, "The action to run when it ends.", NAMES("action")),
  END,
};
#undef TRAIT

#define TRAIT TbScript
const TbField tb_script_fields[] = {
  FIELD(FILE, "path", path, "The Lua file that returns the behaviour.", NAMES("script")),
  FIELD(DATA, "props", props, "Overrides the behaviour's own props when the instance is made.", BOTH),
  END,
};
// clang-format on
