// Which fixtures may meet.
#pragma once

#include "physics/state/state.h"

// By layers or bits, `ignore`, and joints.
bool tb_fixtures_collide(const TbSpace *space, const TbFixture *a, const TbFixture *b);

// Whether a one-way fixture is solid to something that meets it along `outward`. True for any other fixture.
static inline bool tb_fixture_faces(const TbFixture *fixture, TbVec3 outward) {
  if (!fixture->is_one_way) return true;
  return tb_dot(outward,
                tb_rotate(fixture->placed.pose.rotation, tb_vec3(0, fixture->scale.y < 0 ? 1 : -1, 0))) > 0.5;
}
