// Which fixtures may meet, and which of their contacts count.
#pragma once

#include "physics/state/state.h"

// By layers or bits, `ignore`, and joints.
bool tb_fixtures_collide(const TbSpace *space, const TbFixture *a, const TbFixture *b);

// Whether a contact is an artefact of how a surface was cut up: on an edge or a side of one piece that its
// neighbours cover. `point` is on that piece's surface, and `outward` is the contact's normal there.
// Neighbours are the fixture's other pieces, and the static fixtures, or those of its kinematic body, that
// `visitor` hits.
bool tb_is_on_seam(TbSpace *space, const TbFixture *fixture, int piece, TbVec3 point, TbVec3 outward,
                   const TbFixture *visitor);

// Whether a one-way fixture is solid to something that meets it along `outward`. True for any other fixture.
static inline bool tb_fixture_faces(const TbFixture *fixture, TbVec3 outward) {
  if (!fixture->is_one_way) return true;
  return tb_dot(outward,
                tb_rotate(fixture->placed.pose.rotation, tb_vec3(0, fixture->scale.y < 0 ? 1 : -1, 0))) > 0.5;
}

// Drops what a destroyed entity ignored, and what ignored it.
void tb_ignores_forget(TbWorld *world, int slot);
