// Hiding the seams between neighbouring shapes, on which a sliding body would trip.
#pragma once

#include "physics/state/state.h"

// Whether a contact is an artefact of how a surface was cut up: on an edge or a side of one piece that its
// neighbours cover. `point` is on that piece's surface, and `outward` is the contact's normal there.
// Neighbours are the fixture's other pieces, and the static fixtures, or those of its kinematic body, that
// `visitor` hits.
bool tb_is_on_seam(TbSpace *space, const TbFixture *fixture, int piece, TbVec3 point, TbVec3 outward,
                   const TbFixture *visitor);
