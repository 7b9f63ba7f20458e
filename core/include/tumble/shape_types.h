// Every type of shape, once. The enum, the schema's choices and `when` lists, the making of geometry, the
// rules and the editor's handles all come from these rows. A new shape that is made of points is a row here,
// and a maker in physics/shapes/geometry.c. A new primitive needs its own maths too: a support function and
// features in physics/shapes/piece.c, a mass from the provider, and a model in the player.
#pragma once

#include "tumble/types.h"

// A dimension lacks a shape that has no name in it. "needs" is a TbCapability, and "source" a TbShapeSource.
// "span" says whether it uses halfW and halfD. "height" is that of a BOX, or of a round shape's STEM.
// "radius" rounds its SIDES alone, or ALL of it. "top" says whether it differs upside down.
// clang-format off
#define TB_SHAPE_TYPES(ROW) \
  /*  enum         in 2D       in 3D          needs     source     span  height  radius  top  volume */ \
  ROW(BOX,         "box",      "box",         BOX,      SIZES,     YES,  BOX,    NO,     NO,  YES) \
  ROW(BALL,        "circle",   "sphere",      BALL,     SIZES,     NO,   NO,     ALL,    NO,  YES) \
  ROW(CAPSULE,     "capsule",  "capsule",     CAPSULE,  SIZES,     NO,   STEM,   ALL,    NO,  YES) \
  ROW(CONVEX,      "polygon",  "convex",      CONVEX,   HULL,      NO,   NO,     NO,     NO,  YES) \
  ROW(POLYLINE,    "polyline", "",            CONVEX,   CHAIN,     NO,   NO,     NO,     NO,  YES) \
  ROW(CONCAVE,     "concave",  "",            CONVEX,   LOOP,      NO,   NO,     NO,     NO,  YES) \
  ROW(CYLINDER,    "",         "cylinder",    CYLINDER, SIZES,     NO,   STEM,   SIDES,  NO,  YES) \
  ROW(CONE,        "",         "cone",        CONE,     SIZES,     NO,   STEM,   SIDES,  YES, YES) \
  ROW(TRIMESH,     "",         "trimesh",     CONVEX,   TRIANGLES, NO,   NO,     NO,     NO,  NO) \
  ROW(PLANE,       "",         "plane",       BOX,      NOTHING,   NO,   NO,     NO,     YES, NO) \
  ROW(HEIGHTFIELD, "",         "heightfield", CONVEX,   GRID,      YES,  NO,     NO,     NO,  NO)
// clang-format on

#define TB_SHAPE_ENUM(id, ...) TB_SHAPE_##id,
typedef enum TbShapeKind { TB_SHAPE_TYPES(TB_SHAPE_ENUM) TB_SHAPE_KIND_COUNT } TbShapeKind;

// Its arguments, for a row whose source is SIZES.
#define TB_IF_PRIMITIVE(source, ...) TB_IF_PRIMITIVE_##source(__VA_ARGS__)
#define TB_IF_PRIMITIVE_SIZES(...) __VA_ARGS__
#define TB_IF_PRIMITIVE_HULL(...)
#define TB_IF_PRIMITIVE_CHAIN(...)
#define TB_IF_PRIMITIVE_LOOP(...)
#define TB_IF_PRIMITIVE_TRIANGLES(...)
#define TB_IF_PRIMITIVE_GRID(...)
#define TB_IF_PRIMITIVE_NOTHING(...)

/// What a shape is made from.
typedef enum TbShapeSource {
  TB_FROM_SIZES,     ///< a primitive
  TB_FROM_HULL,      ///< the convex hull of points or a mesh
  TB_FROM_CHAIN,     ///< points joined in order
  TB_FROM_LOOP,      ///< the same, and the last to the first
  TB_FROM_TRIANGLES, ///< points in threes, or a mesh
  TB_FROM_GRID,      ///< heights
  TB_FROM_NOTHING,
} TbShapeSource;

typedef enum TbShapeHeight { TB_HEIGHT_NO, TB_HEIGHT_BOX, TB_HEIGHT_STEM } TbShapeHeight;
typedef enum TbShapeRadius { TB_RADIUS_NO, TB_RADIUS_SIDES, TB_RADIUS_ALL } TbShapeRadius;

typedef struct TbShapeType {
  const char *names[2]; ///< in 2D and 3D
  TbShapeSource source;
  TbShapeHeight height;
  TbShapeRadius radius;
  bool has_top;
  bool has_volume; ///< without it, no dynamic body can carry the shape
} TbShapeType;

TB_API const TbShapeType *tb_shape_type(TbShapeKind kind);
