// Fixtures: colliders as the simulation holds them.
#pragma once

#include "physics/state/state.h"

// It has no shape and is in no tree yet.
int tb_fixture_create(TbSpace *space, int slot);
// Ends its pairs as removed, and wakes what it touched.
void tb_fixture_destroy(TbSpace *space, int index);

// Brings it up to date with its trait. `frame` is its place on the body, with its scale in the world.
// Returns whether anything changed that bears on the body's mass.
bool tb_fixture_update(TbSpace *space, int index, const TbCollider *trait, int body, TbFrame frame,
                       uint32_t dirty);
// Two steps of that: its pose on the body and its scale, in metres; and its geometry, which may have changed.
TbPose tb_fixture_locate(const TbSpace *space, const TbCollider *trait, TbFrame frame, TbVec3 *scale);
bool tb_fixture_read_shape(TbSpace *space, TbFixture *fixture, const TbCollider *trait, TbVec3 scale);

// Takes its pose from its body, and moves it in the tree if it needs to.
void tb_fixture_follow(TbSpace *space, TbFixture *fixture, const TbBody *body);
// The same in two parts. The first changes only the fixture, and returns whether the second is needed.
bool tb_fixture_move(const TbSpace *space, TbFixture *fixture, const TbBody *body);
void tb_fixture_update_leaf(TbSpace *space, TbFixture *fixture);
// Wakes what it touches, and has the next step look at all its pairs afresh.
void tb_fixture_disturb(TbSpace *space, int index);
// The same, and finds the pairs that a change of filter now allows.
void tb_fixture_refilter(TbSpace *space, int index);
