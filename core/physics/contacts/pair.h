// Pairs of nearby fixtures: making them, colliding them, and reporting when they touch and part.
#pragma once

#include "physics/state/state.h"

static inline uint64_t tb_pair_key(int a, int b) {
  return a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a;
}

typedef struct TbContactMaterial {
  float friction, restitution;
} TbContactMaterial;

TbContactMaterial tb_fixtures_material(const TbFixture *a, const TbFixture *b);

// Whether their filters allow it, and something would come of their touching.
bool tb_fixtures_may_pair(const TbSpace *space, const TbFixture *a, const TbFixture *b);
void tb_pair_create(TbSpace *space, uint64_t key);
// Makes the pair at once if there is none. They must be allowed to meet.
int tb_pair_between(TbSpace *space, int fixture_a, int fixture_b);
// Reports an exit if it was touching, and wakes what leant on it.
void tb_pair_destroy(TbSpace *space, int index, bool removed);
// After a change to one of its fixtures. It is destroyed if they may no longer meet.
void tb_pair_refresh(TbSpace *space, int index);

// Updates the manifolds of the active solid pairs, wakes what they reach, and lists the contacts.
void tb_space_collide(TbSpace *space);
// Updates the active sensor pairs, and reports their enters and exits.
void tb_space_sense(TbSpace *space);

// In ticks. The solver ends a tick by slowing what would hit in one more substep, and that may be a whole
// tick.
#define TB_FORESIGHT 2.0

// Of the second body in this tick, as the first sees it.
static inline TbVec3 tb_pair_travel(const TbSpace *space, const TbPair *pair) {
  return tb_scale(
      tb_sub(tb_body(space, pair->bodies[1])->sim.velocity, tb_body(space, pair->bodies[0])->sim.velocity),
      space->step_seconds);
}

// Fills the scratch's raw manifolds. Threads may do this for different pairs at once, and the next as well.
void tb_pair_collide(TbSpace *space, TbPair *pair, TbCollideScratch *scratch);
// Replaces the pair's manifolds with the raw ones, keeping the impulses of points that lasted. It must have
// room.
void tb_pair_take_manifolds(const TbSpace *space, TbPair *pair, TbCollideScratch *scratch);

// Fills the first worker's raw manifolds with all that is within `margin` now, whatever is one-way or moving.
void tb_pair_find_nearby(TbSpace *space, const TbPair *pair, double margin);
// Makes room for the first worker's raw manifolds, and takes them.
void tb_pair_update_manifolds(TbSpace *space, TbPair *pair);

// Reports an enter or an exit, if that is a change.
void tb_pair_set_touching(TbSpace *space, TbPair *pair, bool touching, bool removed);
// The same for a solid pair, which may also stay.
void tb_pair_report_touch(TbSpace *space, TbPair *pair, bool touching);
// A meeting in the course of a tick, as the first fixture sees it, in metres.
typedef struct TbPairHit {
  TbVec3 point, normal, relative_velocity;
  double impulse;
} TbPairHit;

// Reports an enter, unless they touch already. They must be allowed to meet.
void tb_pair_report_hit(TbSpace *space, int fixture_a, int fixture_b, const TbPairHit *hit);
// After the solver, and before the bodies move: decides which solved pairs touch.
void tb_space_report_contacts(TbSpace *space);
// Sorts the queued events, and adds them to the world's list.
void tb_physics_publish_events(TbWorld *world);
