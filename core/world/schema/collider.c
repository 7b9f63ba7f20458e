// The fields of colliders.
#include "world/schema/shapes.h"

// clang-format off
#define TRAIT TbCollider
#define SIZE_2D ONLY_2D, DEFAULT(50), LENGTH, .may_be_zero = true, REDO(SHAPE)
#define SIZE_3D ONLY_3D, DEFAULT(0.5), LENGTH, .may_be_zero = true, REDO(SHAPE)
#define OFFSET WITHIN(TB_MAX_SIZE, "units"), REDO(SHAPE)
#define DENSITY(units) DEFAULT(1), RANGE(1e-6, 1e9, units), REDO(MASS)
#define COMBINE .choices = combine_rules, REDO(MATERIAL)
#define BITS RANGE(INT32_MIN, UINT32_MAX, ""), REDO(FILTER)
#define CHOICE_2D(id, name_2d, name_3d, needs, ...) {name_2d, TB_CAN_##needs},
#define CHOICE_3D(id, name_2d, name_3d, needs, ...) {name_3d, TB_CAN_##needs},
static const TbChoice shapes_2d[] = {TB_SHAPE_TYPES(CHOICE_2D) END};
static const TbChoice shapes_3d[] = {TB_SHAPE_TYPES(CHOICE_3D) END};
static const TbChoice combine_rules[] = {{"average", 0}, {"min", 0}, {"multiply", 0}, {"max", 0}, END};
const TbField tb_collider_fields[] = {
  FIELD(CHOICE, "shape", shape, "The kind of shape.", ONLY_2D, .choices = shapes_2d, REDO(SHAPE)),
  FIELD(CHOICE, "shape", shape, "The kind of shape.", ONLY_3D, .choices = shapes_3d, REDO(SHAPE)),
  FIELD(NUMBER, "halfW", half_size.x, "Half the width of a box.", SIZE_2D, WHEN(SHAPE_HAS(SPAN))),
  FIELD(NUMBER, "halfH", half_size.y, "Half the height of a box, or of a capsule without its caps.", SIZE_2D,
        WHEN(SHAPE_HAS(BOX_HEIGHT) TB_SHAPE_TYPES(WITH_STEM))),
  FIELD(NUMBER, "radius", radius, "The radius of a round shape.", SIZE_2D, WHEN(SHAPE_HAS(RADIUS))),
  FIELD(POINTS, "points", points, "Of a polygon, polyline or concave shape: [[x, y], ...], or flat.",
        ONLY_2D, .max = 10000, REDO(SHAPE), WHEN(SHAPE_HAS(POINTS))),
  FIELD(NUMBER, "halfW", half_size.x, "Half the width of a box.", SIZE_3D, WHEN(SHAPE_HAS(SPAN))),
  FIELD(NUMBER, "halfH", half_size.y, "Half the height of a box.", SIZE_3D, WHEN(SHAPE_HAS(BOX_HEIGHT))),
  FIELD(NUMBER, "halfD", half_size.z, "Half the depth of a box.", SIZE_3D, WHEN(SHAPE_HAS(SPAN))),
  FIELD(NUMBER, "radius", radius, "The radius of a round shape.", SIZE_3D,
        WHEN(SHAPE_HAS(RADIUS))),
  FIELD(NUMBER, "halfHeight", half_height, "Half the height of a cylinder, a cone, or a capsule without its caps.",
        ONLY_3D, DEFAULT(0.5), RANGE(0, TB_MAX_SIZE, "units"), REDO(SHAPE), WHEN(SHAPE_HAS(STEM))),
  FIELD(POINTS, "points", points, "Of a convex shape, or a trimesh's triangles: [[x, y, z], ...], or flat.",
        ONLY_3D, .max = 3e6, REDO(SHAPE), WHEN(SHAPE_HAS(POINTS) " mesh=")),
  FIELD(MESH, "mesh", mesh, "An OBJ or glTF file, in place of points. Empty uses the Renderable3D's.",
        ONLY_3D, REDO(SHAPE), WHEN(SHAPE_HAS(POINTS))),
  FIELD(GRID, "heights", heights, "A heightfield's rows along Z, of heights along X. They span halfW and halfD.",
        ONLY_3D, .max = 4097, REDO(SHAPE), WHEN(SHAPE_HAS(HEIGHTS))),
  FIELD(NUMBER, "density", density, "Mass for each square metre.", ONLY_2D, DENSITY("kg/m²")),
  FIELD(NUMBER, "density", density, "Mass for each cubic metre.", ONLY_3D, DENSITY("kg/m³")),
  FIELD(NUMBER, "friction", friction, "0 is ice, and 1 is rubber.", DEFAULT(0.5), RANGE(0, 1e3, ""), REDO(MATERIAL)),
  FIELD(NUMBER, "restitution", restitution, "The share of speed that a bounce keeps.",
        RANGE(0, 10, ""), REDO(MATERIAL)),
  FIELD(NUMBER, "rollingResistance", rolling_resistance,
        "A round body that rolls on the level slows by this times gravity.", RANGE(0, 1e3, ""), REDO(MATERIAL)),
  FIELD(CHOICE, "frictionCombine", friction_combine, "How two frictions mix. The later rule wins.", COMBINE),
  FIELD(CHOICE, "restitutionCombine", restitution_combine, "How two restitutions mix.", COMBINE),
  FIELD(NUMBER, "surfaceSpeed", surface_speed, "Makes a conveyor that runs along local X.",
        WITHIN(TB_MAX_SPEED, "units/s"), .needs = TB_CAN_CONVEYORS, REDO(MATERIAL)),
  FIELD(BOOL, "isSensor", is_sensor, "Reports overlaps and blocks nothing.",
        .invalidates = TB_DIRTY_FILTER | TB_DIRTY_MASS),
  FIELD(BOOL, "oneWay", one_way, "Solid only from the side of local -Y.", ONLY_2D, REDO(FILTER)),
  FIELD(NUMBER, "offsetX", offset.x, "Moves the shape along the entity's own X.", OFFSET),
  FIELD(NUMBER, "offsetY", offset.y, "The same along Y.", OFFSET),
  FIELD(NUMBER, "offsetZ", offset.z, "The same along Z.", ONLY_3D, OFFSET),
  FIELD(LAYER, "physicsLayer", layer, "One of the game's layers. Empty uses the two fields of bits instead.",
        .initial_text = TB_DEFAULT_LAYER, REDO(FILTER)),
  FIELD(BITS, "collisionGroups", groups, "The bits that it has. Bit n is the game's layer n.", BITS,
        DEFAULT(1), WHEN("physicsLayer=")),
  FIELD(BITS, "collisionMask", mask, "The bits that it collides with.", BITS, DEFAULT(UINT32_MAX),
        WHEN("physicsLayer=")),
  END,
};
// clang-format on
