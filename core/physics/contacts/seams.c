#include "physics/contacts/seams.h"

#include "physics/contacts/filter.h"
#include "physics/shapes/meeting.h"

// How far off a surface to look for a neighbour that is nearer. Steps lower than this do not trip anything.
#define PROBE 0.005

static bool is_neighbour(const TbSpace *space, const TbFixture *fixture, const TbFixture *other,
                         const TbFixture *visitor) {
  return other != fixture && (fixture->is_static || other->body == fixture->body) && !other->is_sensor &&
         (!other->is_one_way || fixture->is_one_way) && tb_fixtures_collide(space, other, visitor);
}

// Just off a true surface, nothing is nearer than that surface.
static bool is_covered(TbSpace *space, const TbFixture *fixture, int piece, TbVec3 place,
                       const TbFixture *visitor) {
  const TbGeometry *geometry = fixture->placed.geometry;
  TbPlacedPiece probe = tb_piece_ball(place, 0);
  double nearest =
      geometry->has_parts ? tb_shape_distance(&fixture->placed, piece, &probe, 4 * PROBE) : INFINITY;
  space->scratch->neighbours.count = 0;
  if (tb_body(space, fixture->body)->type != TB_DYNAMIC) {
    TbBox around = tb_box_from(tb_bounds_around(probe.pose.position, tb_splat(PROBE)));
    tb_tree_find_overlaps(fixture->is_static ? &space->static_tree : &space->moving_tree, around,
                          &space->scratch->neighbours);
  }
  tb_array_each (index, &space->scratch->neighbours) {
    const TbFixture *other = tb_fixture(space, *index);
    if (is_neighbour(space, fixture, other, visitor))
      nearest = tb_min(nearest, tb_shape_distance(&other->placed, TB_NONE, &probe, 4 * PROBE));
  }
  if (nearest == INFINITY || geometry->kind == TB_SHAPE_PLANE) return false;
  TbPlacedPiece own = tb_shape_piece(&fixture->placed, piece);
  return nearest < tb_gjk_distance(&probe, &own) - 1e-9;
}

// In a corner each wall covers the other. But there the same flat face comes into the open a little way off.
bool tb_is_on_seam(TbSpace *space, const TbFixture *fixture, int piece, TbVec3 point, TbVec3 outward,
                   const TbFixture *visitor) {
  TbPlacedPiece probe = tb_piece_ball(tb_add_scaled(point, outward, PROBE), 0);
  if (!is_covered(space, fixture, piece, probe.pose.position, visitor)) return false;
  TbPlacedPiece own = tb_shape_piece(&fixture->placed, piece);
  double height = tb_gjk_distance(&probe, &own);
  TbVec3 way = space->dimensions == 2 ? tb_cross(tb_axis(2), outward) : tb_perpendicular(outward);
  for (int i = 0; i < (space->dimensions == 2 ? 2 : 8); i++) {
    TbPlacedPiece aside = tb_piece_ball(tb_add_scaled(probe.pose.position, way, 3 * PROBE), 0);
    if (fabs(tb_gjk_distance(&aside, &own) - height) < 1e-5 &&
        !is_covered(space, fixture, piece, aside.pose.position, visitor))
      return false;
    way = space->dimensions == 2 ? tb_negate(way) : tb_scale(tb_add(way, tb_cross(outward, way)), sqrt(0.5));
  }
  return true;
}
