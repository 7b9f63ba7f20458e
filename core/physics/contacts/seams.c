#include "physics/contacts/seams.h"

#include "physics/contacts/filter.h"
#include "physics/shapes/meeting.h"

// How far off a surface to look for a neighbour that is nearer. Steps lower than this do not trip anything.
#define PROBE 0.005

typedef struct Probe {
  const TbSpace *space;
  const TbFixture *fixture, *visitor;
  int piece;
  TbPlacedPiece point;
  double own; // its distance from the piece, or NaN until that is needed
  bool is_covered;
} Probe;

static void try_shape(Probe *probe, const TbPlacedShape *shape, int except) {
  if (isnan(probe->own)) {
    TbPlacedPiece own = tb_shape_piece(&probe->fixture->placed, probe->piece);
    probe->own = tb_gjk_distance(&probe->point, &own);
  }
  double reach = tb_clamp(probe->own, 0, 4 * PROBE);
  probe->is_covered = tb_shape_distance(shape, except, &probe->point, reach) < probe->own - 1e-9;
}

static void try_neighbour(void *context, int index) {
  Probe *probe = context;
  const TbFixture *fixture = probe->fixture, *other = tb_fixture(probe->space, index);
  if (!probe->is_covered && other != fixture && (fixture->is_static || other->body == fixture->body) &&
      !other->is_sensor && (!other->is_one_way || fixture->is_one_way) &&
      tb_fixtures_collide(probe->space, other, probe->visitor))
    try_shape(probe, &other->placed, TB_NONE);
}

// Just off a true surface, nothing is nearer than that surface.
static bool is_covered(TbSpace *space, const TbFixture *fixture, int piece, TbVec3 place,
                       const TbFixture *visitor) {
  const TbGeometry *geometry = fixture->placed.geometry;
  if (geometry->kind == TB_SHAPE_PLANE) return false;
  Probe probe = {space, fixture, visitor, piece, tb_piece_ball(place, 0), NAN, false};
  if (geometry->has_parts) try_shape(&probe, &fixture->placed, piece);
  if (!probe.is_covered && tb_body(space, fixture->body)->type != TB_DYNAMIC) {
    TbBox around = tb_box_from(tb_bounds_around(probe.point.pose.position, tb_splat(PROBE)));
    tb_tree_visit_overlaps(fixture->is_static ? &space->static_tree : &space->moving_tree, around,
                           try_neighbour, &probe);
  }
  return probe.is_covered;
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
