// What the core knows of each trait, beyond the public list of its fields.
#pragma once

#include "tumble/schema.h"
#include "tumble/traits.h"
#include "world/schema/limits.h"

#include <stddef.h>

#define TB_DEFAULT_LAYER "Default"

// What the reconciler must redo for an entity.
typedef enum TbDirty {
  TB_DIRTY_STRUCTURE = 1 << 0, // it was created, destroyed or reparented, or gained or lost a trait
  TB_DIRTY_POSE = 1 << 1,
  TB_DIRTY_TELEPORT = 1 << 2, // the new pose is not a kinematic target
  TB_DIRTY_VELOCITY = 1 << 3,
  TB_DIRTY_BODY = 1 << 4,
  TB_DIRTY_MASS = 1 << 5,
  TB_DIRTY_SHAPE = 1 << 6,
  TB_DIRTY_MATERIAL = 1 << 7,
  TB_DIRTY_FILTER = 1 << 8,
  TB_DIRTY_SETTINGS = 1 << 9,
  TB_DIRTY_CARRIED = 1 << 10, // the simulation moved something above it
  TB_DIRTY_JOINT = 1 << 11,
  TB_DIRTY_NEW_JOINT = 1 << 12, // a joint trait was added or removed
} TbDirty;

// The Transform trait, and what it was before this tick.
typedef struct TbPlacement {
  TbTransform now, before;
  int64_t moved_tick;  // when `before` was taken
  bool jumped;         // that tick's move is not to be interpolated
  uint8_t glide_ticks; // over which it is drawn
} TbPlacement;

#define tb_each_field(field, trait)                                                                          \
  for (const TbField *field = tb_trait_next_field(trait, NULL); field;                                       \
       field = tb_trait_next_field(trait, field))

typedef struct TbTraitSchema {
  const char *name;
  const char *help;
  size_t size;
  const TbField *fields; // a row with no name ends them
  int dimensions;        // 0 if it serves both
  uint32_t needs;        // TbCapability
  uint32_t invalidates;  // when it is added or removed
  bool is_unique;        // at most one a world
  bool is_solid;         // it ties the entity to its dimension
} TbTraitSchema;

const TbTraitSchema *tb_trait_schema(TbTrait trait);
// Follows each write to a number or a flag of a joint, since some of its fields are measured unless given.
void tb_joint_note_write(TbJoint *joint, const TbField *field);
// A copy in which what it has measured counts as given, as it will once that is read back.
TbJoint tb_joint_as_saved(const TbJoint *joint);
