// What acts on bodies without touching them: force fields, fluids and explosions.
#pragma once

#include "tumble/query.h"

typedef enum TbFieldMode { TB_DIRECTIONAL, TB_RADIAL, TB_VORTEX } TbFieldMode;

/// The ForceField traits.
typedef struct TbForceField {
  TbFieldMode mode;
  double strength;
  TbVec3 direction;
  double falloff, falloff_from;
  bool replaces_gravity;
  bool has_warned;
} TbForceField;

/// The Fluid traits.
typedef struct TbFluid {
  double density, drag;
  TbVec3 flow;
  bool has_warned;
} TbFluid;

/// Throws the bodies within the query's `max_distance` of its origin. It lists the dynamic bodies and the
/// characters that it reached, each with its nearest point in sight. NULL with an error if it is not valid.
TB_API const TbHitList *tb_physics_explode(TbWorld *world, const TbQuery *query, double speed,
                                           bool through_walls);

typedef struct TbBlastView {
  TbVec3 origin;
  double radius;
  double age; ///< in seconds
} TbBlastView;

/// One of the last few explosions, for drawing; 0 is the latest. False past those.
TB_API bool tb_physics_blast(const TbWorld *world, int dimensions, int index, TbBlastView *view);
/// The way that an entity's field pushes at a point, as a share of its strength, or the direction of its
/// fluid's flow. False if the point is outside its sensor.
TB_API bool tb_entity_field_at(TbWorld *world, TbEntity entity, const TbVec3 *point, TbVec3 *push);
