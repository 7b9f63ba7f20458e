// The fields of force fields and fluids.
#include "tumble/fields.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbForceField
#define DIRECTION WITHIN(1e6, ""), REDO(MATERIAL)
static const TbChoice modes[] = {{"directional", 0}, {"radial", 0}, {"vortex", 0}, END};
const TbField tb_force_field_fields[] = {
  FIELD(CHOICE, "mode", mode, "It pushes along its direction, pulls to the entity's origin, or drives round that.",
        .choices = modes, REDO(MATERIAL)),
  FIELD(NUMBER, "strength", strength, "The acceleration of any body, whatever its mass. Below 0 reverses it.",
        DEFAULT(20), WITHIN(1e6, "m/s²"), REDO(MATERIAL)),
  FIELD(NUMBER, "directionX", direction.x, "In the entity's own axes, of any length. All 0 is its own up, -Y.",
        ONLY_2D, DIRECTION, WHEN("mode=directional")),
  FIELD(NUMBER, "directionY", direction.y, "The same along Y.", ONLY_2D, DIRECTION, WHEN("mode=directional")),
  FIELD(NUMBER, "directionX", direction.x, "Or a vortex's axis. In the entity's own axes, of any length. All 0 is +Y.",
        ONLY_3D, DIRECTION, WHEN("mode=directional|vortex")),
  FIELD(NUMBER, "directionY", direction.y, "The same along Y.", ONLY_3D, DIRECTION, WHEN("mode=directional|vortex")),
  FIELD(NUMBER, "directionZ", direction.z, "The same along Z.", ONLY_3D, DIRECTION, WHEN("mode=directional|vortex")),
  FIELD(NUMBER, "falloff", falloff, "It weakens with this power of the distance. 0 is even, and 2 is a planet's.",
        RANGE(0, 10, ""), REDO(MATERIAL)),
  FIELD(NUMBER, "falloffFrom", falloff_from, "It has its full strength up to this distance. 0 is a metre.",
        RANGE(0, TB_MAX_SIZE, "units"), REDO(MATERIAL)),
  FIELD(BOOL, "replacesGravity", replaces_gravity, "It is the gravity of what is in it, in place of the world's.",
        REDO(MATERIAL)),
  END,
};
#undef TRAIT

#define TRAIT TbFluid
#define DENSITY(units) DEFAULT(1), RANGE(0, 1e9, units), REDO(MATERIAL)
#define FLOW WITHIN(TB_MAX_SPEED, "units/s"), REDO(MATERIAL)
const TbField tb_fluid_fields[] = {
  FIELD(NUMBER, "density", density, "A collider of less density floats.", ONLY_2D, DENSITY("kg/m²")),
  FIELD(NUMBER, "density", density, "A collider of less density floats.", ONLY_3D, DENSITY("kg/m³")),
  FIELD(NUMBER, "drag", drag, "A body as dense as the fluid slows as exp(-drag·t), and a lighter one sooner.",
        DEFAULT(2), RANGE(0, 1e6, "1/s"), REDO(MATERIAL)),
  FIELD(NUMBER, "flowX", flow.x, "The current, along the entity's own X.", FLOW),
  FIELD(NUMBER, "flowY", flow.y, "The same along Y.", FLOW),
  FIELD(NUMBER, "flowZ", flow.z, "The same along Z.", ONLY_3D, FLOW),
  END,
};
// clang-format on
