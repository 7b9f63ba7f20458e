// The sensors that a body with ccd crosses within a tick. Turning is left out.
#include "physics/contacts/filter.h"
#include "physics/contacts/pair.h"
#include "physics/continuous/flight.h"
#include "physics/shapes/meeting.h"

static void cross(TbSpace *space, const TbPath *path, double until, int index, int other_index) {
  const TbFixture *fixture = tb_fixture(space, index), *other = tb_fixture(space, other_index);
  if (!(fixture->is_sensor || other->is_sensor) || !tb_fixtures_collide(space, fixture, other)) return;
  TbPath other_path = tb_body_path(space, other->body);
  TbPlacedShape mover = {fixture->placed.geometry, tb_path_carry(path, fixture->placed.pose, path->start)};
  TbPlacedShape target = {other->placed.geometry,
                          tb_path_carry(&other_path, other->placed.pose, path->start)};
  TbVec3 relative = tb_sub(path->travel, other_path.travel), direction = tb_unit_or(relative, TB_ZERO);
  TbImpact impact;
  if (tb_is_zero(direction) || tb_shapes_cast(&mover, direction, tb_length(relative) * (until - path->start),
                                              &target, &impact) != TB_CAST_HITS)
    return;
  TbVec3 carried = tb_scale(other_path.travel, impact.distance / tb_length(relative));
  tb_pair_report_hit(space, index, other_index,
                     &(TbPairHit){.point = tb_add(impact.point, carried),
                                  .normal = tb_negate(impact.normal),
                                  .relative_velocity = tb_scale(relative, -1 / space->step_seconds)});
}

void tb_flight_cross_sensors(TbSpace *space, const TbFlight *flight, double until) {
  const TbBody *body = tb_body(space, flight->body);
  if (!flight->may_sense || !body->has_ccd) return;
  TbFlights *flights = &space->scratch->flights;
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, index);
    if (fixture->placed.geometry->kind == TB_SHAPE_PLANE) continue;
    TbBox bounds =
        tb_box_from(tb_bounds_grow(tb_flight_bounds(fixture, &flight->path, flight->path.start), TB_CREEP));
    flights->found.count = 0;
    tb_tree_find_overlaps(&flights->tree, bounds, &flights->found);
    tb_tree_find_overlaps(&space->moving_tree, bounds, &flights->found);
    tb_tree_find_overlaps(&space->static_tree, bounds, &flights->found);
    tb_array_sort(&flights->found, tb_ints_compare);
    tb_array_each (other, &flights->found) cross(space, &flight->path, until, index, *other);
  }
}
