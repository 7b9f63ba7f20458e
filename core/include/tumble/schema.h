// Each trait's fields, declared once. Loading, saving, validation and the Lua views all derive from this.
#pragma once

#include "tumble/types.h"

/// A 3D trait directly follows its 2D twin.
typedef enum TbTrait {
  TB_TRANSFORM,
  TB_PHYSICS_2D,
  TB_PHYSICS_3D,
  TB_RIGID_BODY_2D,
  TB_RIGID_BODY_3D,
  TB_COLLIDER_2D,
  TB_COLLIDER_3D,
  TB_JOINT_2D,
  TB_JOINT_3D,
  TB_CHARACTER_2D,
  TB_CHARACTER_3D,
  TB_FORCE_FIELD_2D,
  TB_FORCE_FIELD_3D,
  TB_FLUID_2D,
  TB_FLUID_3D,
  TB_SIMULATION_FOCUS,
  TB_VEHICLE_3D,
  TB_WHEEL_3D,
  TB_ANIMATOR,
  TB_ON_COLLISION_2D,
  TB_ON_COLLISION_3D,
  TB_RENDERABLE_2D,
  TB_RENDERABLE_3D,
  TB_SPRITE_ANIMATOR,
  TB_CHARACTER_ANIMATOR_2D,
  TB_PARTICLES_2D,
  TB_TILEMAP,
  TB_TILE_LAYER,
  TB_MAP_OBJECT,
  TB_CAMERA_2D,
  TB_CAMERA_3D,
  TB_LIGHT,
  TB_SCRIPT,
  TB_EFFECT_2D,
  TB_NINE_SLICE,
  TB_SCREEN_SHADER,
  TB_TILE_COLLIDER,
  TB_LIGHT_2D,
  TB_AMBIENT_2D,
  TB_PARTICLES_3D,
  TB_EFFECT_3D,
  TB_LIGHT_3D,
  TB_MODEL_ANIMATOR,
  TB_CHARACTER_ANIMATOR_3D,
  TB_MODEL_NODE,
  TB_RAGDOLL_3D,
  TB_NAVIGATION_AGENT_3D,
  TB_TRAIT_COUNT
} TbTrait;

#ifndef TB_FFI
static inline TbTrait tb_twin(TbTrait trait_2d, int dimensions) {
  return (TbTrait)(trait_2d + dimensions - 2);
}
#endif

typedef enum TbFieldType {
  TB_FIELD_NUMBER,  ///< double
  TB_FIELD_INTEGER, ///< double that holds a whole number
  TB_FIELD_BITS,    ///< uint32_t
  TB_FIELD_BOOL,    ///< bool
  TB_FIELD_CHOICE,  ///< int, an index into `choices`
  TB_FIELD_COLOR,   ///< TbColor
  TB_FIELD_TEXT,    ///< char *, NULL when empty
  TB_FIELD_LAYER,   ///< text that names a physics layer
  TB_FIELD_FILE,    ///< text that is the path of a file in the game's folder
  TB_FIELD_MESH,    ///< the same, for an OBJ or glTF file
  TB_FIELD_IMAGE,   ///< the same, for a PNG or JPEG file, whose absence is only a warning
  TB_FIELD_ENTITY,  ///< text that is an entity's id
  TB_FIELD_DATA,    ///< TbValue *, an object, NULL when empty
  TB_FIELD_TRACKS,  ///< TbTracks
  TB_FIELD_CELLS,   ///< TbCells
  TB_FIELD_POINTS,  ///< TbTable, with a row for each point
  TB_FIELD_GRID,    ///< TbTable
} TbFieldType;

/// What a physics provider can do.
typedef enum TbCapability {
  TB_CAN_BOX = 1 << 0,
  TB_CAN_BALL = 1 << 1,
  TB_CAN_RAYCAST = 1 << 2,
  TB_CAN_WIDE_SOLVER = 1 << 3,
  TB_CAN_LIBRARY_SOLVER = 1 << 4,
  TB_CAN_AXIS_LOCKS = 1 << 5,
  TB_CAN_CONVEYORS = 1 << 6,
  TB_CAN_CAPSULE = 1 << 7,
  TB_CAN_CONVEX = 1 << 8, ///< and so concave shapes, polylines and meshes, which are made of such pieces
  TB_CAN_CYLINDER = 1 << 9,
  TB_CAN_CONE = 1 << 10,
  TB_CAN_JOINTS = 1 << 11,
  TB_CAN_CCD = 1 << 12,
  TB_CAPABILITY_END = 1 << 13
} TbCapability;

typedef struct TbChoice {
  const char *name; ///< NULL ends the list; "" is a value that this dimension lacks
  uint32_t needs;   ///< TbCapability
} TbChoice;

typedef struct TbField {
  const char *name;
  TbFieldType type;
  int offset;       ///< in bytes, within the trait's struct
  int dimensions;   ///< 2 or 3 if only that twin has the field, else 0
  bool read_only;   ///< the simulation writes it, and scripts cannot
  bool is_kept;     ///< a read-only scalar that decides play, so a scene saves it and may give it
  bool saturates;   ///< a write beyond its range gives the nearer end, and is no error
  bool is_size;     ///< of something drawn: a write under 0 gives 0, and is no error
  bool may_be_zero; ///< a size that may be 0, below its range, while its shape does not use it
  double initial;
  const char *initial_text;
  double min, max;
  const TbChoice *choices;
  const char *unit;
  const char *help;
  /// When the field has an effect: terms with spaces between them, which must all hold. "shape=box|capsule"
  /// or "image=" holds if that field has such a value, and "image|SpriteAnimator" if the field is true or not
  /// empty, or the entity has the trait. A comma starts another such list, which may hold instead. NULL is
  /// always.
  const char *when;
  const char *names;    ///< what a text or a file's path stands for, such as "action", "script" or "map"
  uint32_t needs;       ///< the TbCapability that a value other than the default takes
  uint32_t invalidates; ///< what the reconciler must redo after a write
} TbField;

TB_API const char *tb_trait_name(TbTrait trait);
TB_API const char *tb_trait_help(TbTrait trait);
/// The field after `previous`, or the first if that is NULL. NULL at the end.
TB_API const TbField *tb_trait_next_field(TbTrait trait, const TbField *previous);
/// NULL if the trait has no such field.
TB_API const TbField *tb_trait_field(TbTrait trait, const char *name);
TB_API const char *tb_capability_name(TbCapability capability);

/// How many slips of the keyboard turn `typed` into `name`, or -1 if it is too far off to suggest.
TB_API int tb_spelling_distance(const char *typed, const char *name);
