// Traits are the source of truth, and this brings the simulation into line with those that changed.
#pragma once

#include "physics/state/links.h"

// It visits only what is dirty.
void tb_reconcile(TbWorld *world);
void tb_reconcile_settings(TbSpace *space);
// Reconciles, and returns the entity's link, or NULL with an error.
TbLink *tb_link_require(TbWorld *world, TbEntity entity);
// Drops every body, fixture, joint, pair and event, and tells no one. It trusts no link between them.
void tb_physics_clear(TbWorld *world);
// After that, has the next reconcile make them from the traits.
void tb_reconcile_mark_all(TbWorld *world);
