// A world's two spaces, and what ties them to its entities.
#pragma once

#include "physics/state/state.h"

// What ties an entity to others.
typedef struct TbRelations {
  TbInts end_of[2]; // the active joints that it is an end of, in each space
  TbInts ignored;   // slots
} TbRelations;

// What the simulation holds for the entity in a slot.
typedef struct TbLink {
  TbEntity entity; // may be one that has since been destroyed
  TbSpace *space;  // NULL if it has neither a body nor a fixture
  int body, fixture;
  int joints[2];          // its own joints, in each space
  TbRelations *relations; // NULL until it has any
  bool reports_stays;
  TbEntity warned_entity; // has been told that its character controller does nothing
} TbLink;

typedef struct TbQueuedEvent {
  TbEvent event;
  uint64_t serials[2];
} TbQueuedEvent;

typedef struct TbBodyRef {
  TbSpace *space;
  int body;
} TbBodyRef;

typedef struct TbPhysics {
  TbSpace spaces[2];
  TB_ARRAY(TbLink) links; // by slot
  TB_ARRAY(TbBodyRef) stale_masses, to_destroy;

  TB_ARRAY(TbQueuedEvent) queued;
  TbEventList events;
  bool reports_all_stays;
  int stay_reporters;
  int ignore_count; // pairs of entities

  TbHitList hits;
  TbContactViews contact_views;
  TbInts found; // scratch
  double seconds[TB_PHASE_COUNT];
} TbPhysics;

static inline TbSpace *tb_space(const TbWorld *world, int dimensions) {
  return &world->physics->spaces[dimensions - 2];
}

// Brings the simulation up to date with the traits. It visits only what is dirty.
void tb_reconcile(TbWorld *world);
void tb_reconcile_settings(TbSpace *space);
// The link of a live entity. It may move at the next call.
TbLink *tb_link(TbWorld *world, int slot);
// Makes them if it has none yet.
TbRelations *tb_relations(TbWorld *world, int slot);
// Reconciles, and returns the entity's link, or NULL with an error.
TbLink *tb_link_require(TbWorld *world, TbEntity entity);
// The nearest body at or above an entity, and the entity's frame on it, with its scale in the world.
int tb_find_body(const TbSpace *space, int slot, TbFrame *frame);
