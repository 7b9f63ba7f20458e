// What the rest of the core asks of a ragdoll.
#pragma once

#include "features/models/rig/rig.h"

// Whether the entity has a Ragdoll3D that is limp.
static inline bool tb_record_is_limp(const TbRecord *record) {
  const TbRagdoll *ragdoll = tb_record_trait(record, TB_RAGDOLL_3D);
  return ragdoll && ragdoll->is_limp;
}

// Whether the owner of this model or collider is. A limb has a body, and so is its own.
bool tb_ragdoll_is_limp(const TbWorld *world, int slot);
// Where in the world a limp entity is kept, so that a camera follows its fall. False if it has no limbs.
bool tb_ragdoll_find_place(const TbWorld *world, int owner, TbVec3 *place);
