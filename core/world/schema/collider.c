// The fields of colliders.
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbCollider
#define SIZE_2D ONLY_2D, DEFAULT(50), LENGTH, REDO(SHAPE)
#define SIZE_3D ONLY_3D, DEFAULT(0.5), LENGTH, REDO(SHAPE)
#define DENSITY(units) DEFAULT(1), RANGE(1e-6, 1e9, units), REDO(MASS)
#define COMBINE .choices = combine_rules, REDO(MATERIAL)
#define BITS RANGE(INT32_MIN, UINT32_MAX, ""), REDO(FILTER)
static const TbChoice shapes_2d[] = {
  {"box", TB_CAN_BOX}, {"circle", TB_CAN_BALL}, {"capsule", TB_CAN_CAPSULE}, {"polygon", TB_CAN_CONVEX},
  {"polyline", TB_CAN_CONVEX}, {"concave", TB_CAN_CONVEX}, END,
};
static const TbChoice shapes_3d[] = {
  {"box", TB_CAN_BOX}, {"sphere", TB_CAN_BALL}, {"capsule", TB_CAN_CAPSULE}, {"convex", TB_CAN_CONVEX},
  {"", 0}, {"", 0}, {"cylinder", TB_CAN_CYLINDER}, {"cone", TB_CAN_CONE}, {"trimesh", TB_CAN_CONVEX},
  {"plane", TB_CAN_BOX}, {"heightfield", TB_CAN_CONVEX}, END,
};
static const TbChoice combine_rules[] = {{"average", 0}, {"min", 0}, {"multiply", 0}, {"max", 0}, END};
const TbField tb_collider_fields[] = {
  FIELD(CHOICE, "shape", shape, "The kind of shape.", ONLY_2D, .choices = shapes_2d, REDO(SHAPE)),
  FIELD(CHOICE, "shape", shape, "The kind of shape.", ONLY_3D, .choices = shapes_3d, REDO(SHAPE)),
  FIELD(NUMBER, "halfW", half_size.x, "Half the width of a box.", SIZE_2D, WHEN("shape=box")),
  FIELD(NUMBER, "halfH", half_size.y, "Half the height of a box, or of a capsule without its caps.", SIZE_2D,
        WHEN("shape=box|capsule")),
  FIELD(NUMBER, "radius", radius, "The radius of a round shape.", SIZE_2D, WHEN("shape=circle|capsule")),
  FIELD(POINTS, "points", points, "Of a polygon, polyline or concave shape: [[x, y], ...], or flat.",
        ONLY_2D, .max = 10000, REDO(SHAPE), WHEN("shape=polygon|polyline|concave")),
  FIELD(NUMBER, "halfW", half_size.x, "Half the width of a box.", SIZE_3D, WHEN("shape=box|heightfield")),
  FIELD(NUMBER, "halfH", half_size.y, "Half the height of a box.", SIZE_3D, WHEN("shape=box")),
  FIELD(NUMBER, "halfD", half_size.z, "Half the depth of a box.", SIZE_3D, WHEN("shape=box|heightfield")),
  FIELD(NUMBER, "radius", radius, "The radius of a round shape.", SIZE_3D,
        WHEN("shape=sphere|capsule|cylinder|cone")),
  FIELD(NUMBER, "halfHeight", half_height, "Half the height of a cylinder, a cone, or a capsule without its caps.",
        ONLY_3D, DEFAULT(0.5), RANGE(0, TB_MAX_SIZE, "units"), REDO(SHAPE), WHEN("shape=capsule|cylinder|cone")),
  FIELD(POINTS, "points", points, "Of a convex shape, or a trimesh's triangles: [[x, y, z], ...], or flat.",
        ONLY_3D, .max = 3e6, REDO(SHAPE), WHEN("shape=convex|trimesh mesh=")),
  FIELD(MESH, "mesh", mesh, "An OBJ or glTF file, in place of points. Empty uses the Renderable3D's.",
        ONLY_3D, REDO(SHAPE), WHEN("shape=convex|trimesh")),
  FIELD(GRID, "heights", heights, "A heightfield's rows along Z, of heights along X. They span halfW and halfD.",
        ONLY_3D, .max = 4097, REDO(SHAPE), WHEN("shape=heightfield")),
  FIELD(NUMBER, "density", density, "Mass for each square metre.", ONLY_2D, DENSITY("kg/m²")),
  FIELD(NUMBER, "density", density, "Mass for each cubic metre.", ONLY_3D, DENSITY("kg/m³")),
  FIELD(NUMBER, "friction", friction, "0 is ice, and 1 is rubber.", DEFAULT(0.5), RANGE(0, 1e3, ""), REDO(MATERIAL)),
  FIELD(NUMBER, "restitution", restitution, "The share of speed that a bounce keeps.",
        RANGE(0, 10, ""), REDO(MATERIAL)),
  FIELD(CHOICE, "frictionCombine", friction_combine, "How two frictions mix. The later rule wins.", COMBINE),
  FIELD(CHOICE, "restitutionCombine", restitution_combine, "How two restitutions mix.", COMBINE),
  FIELD(NUMBER, "surfaceSpeed", surface_speed, "Makes a conveyor that runs along local X.",
        WITHIN(TB_MAX_SPEED, "units/s"), .needs = TB_CAN_CONVEYORS, REDO(MATERIAL)),
  FIELD(BOOL, "isSensor", is_sensor, "Reports overlaps and blocks nothing.",
        .invalidates = TB_DIRTY_FILTER | TB_DIRTY_MASS),
  FIELD(BOOL, "oneWay", one_way, "Solid only from the side of local -Y.", ONLY_2D, REDO(FILTER)),
  FIELD(LAYER, "physicsLayer", layer, "One of the game's layers. Empty uses the two fields of bits instead.",
        .initial_text = TB_DEFAULT_LAYER, REDO(FILTER)),
  FIELD(BITS, "collisionGroups", groups, "The bits that it has. Bit n is the game's layer n.", BITS,
        WHEN("physicsLayer=")),
  FIELD(BITS, "collisionMask", mask, "The bits that it collides with.", BITS, WHEN("physicsLayer=")),
  END,
};
// clang-format on
