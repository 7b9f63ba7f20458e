// The narrowphase's short cuts, each against the long way round, on random shapes.
#include "check.h"

#include "physics/contacts/reuse.h"
#include "physics/shapes/meeting.h"
#include "providers/registry.h"

#include <stdio.h>

#define MARGIN 0.02

static TbGeometry *random_geometry(int dimensions) {
  static const TbShapeKind kinds[] = {TB_SHAPE_BOX,    TB_SHAPE_BALL,     TB_SHAPE_CAPSULE, TB_SHAPE_CONVEX,
                                      TB_SHAPE_CONVEX, TB_SHAPE_CYLINDER, TB_SHAPE_CONE};
  double numbers[3 * 16];
  for (int i = 0; i < TB_COUNT(numbers); i++) numbers[i] = uniform(-0.6, 0.6);
  TbCollider collider = {.shape = kinds[(int)uniform(0, dimensions == 2 ? 5 : 7)],
                         .half_size = tb_add(tb_splat(0.35), random_point(3, 0.25)),
                         .radius = uniform(0.1, 0.5),
                         .half_height = uniform(0.1, 0.5),
                         .points = {numbers, (int)uniform(4, 16), dimensions}};
  return tb_geometry_create(NULL, &(TbRecipe){&collider, NULL, TB_ONES, dimensions});
}

static double gap_along(const TbPlacedPiece *a, const TbPlacedPiece *b, TbVec3 axis) {
  return -tb_dot(tb_corner_toward(a, b, axis).point, axis) - tb_piece_padding(&a->piece) -
         tb_piece_padding(&b->piece);
}

static void check_warm_start(const TbProvider *provider, TbBackend *backend, const TbPlacedPiece *a,
                             const TbPlacedPiece *b, TbWarmStart *start) {
  TbSimplex simplex;
  TbGap cold, warm;
  TbWarmStart copy = *start;
  bool is_apart = tb_gjk_separate(a, b, &simplex, &cold);
  tb_gjk_separate_from(&copy, a, b, &simplex, &warm);
  assert_near(warm.distance, cold.distance, 1e-6);
  // No axis parts them by more than their distance, so one that reaches it proves it.
  if (is_apart && cold.distance > 1e-3) assert_near(gap_along(a, b, warm.normal), warm.distance, 1e-4);

  TbVec3 axis;
  copy = *start;
  double gap = tb_gjk_find_parting_axis(&copy, a, b, MARGIN, &axis);
  if (gap > 0) assert_near(gap, gap_along(a, b, axis), 1e-9);
  if (fabs(cold.distance - MARGIN) > 1e-5) assert_int_equal(gap > 0, cold.distance > MARGIN);

  TbRawManifold fresh, started;
  bool is_near = provider->collision.collide(backend, a, b, MARGIN, NULL, &fresh);
  assert_int_equal(provider->collision.collide(backend, a, b, MARGIN, start, &started), is_near);
  if (is_near && cold.distance > 1e-4)
    assert_near(tb_raw_manifold_separation(&started), tb_raw_manifold_separation(&fresh), 1e-3);
  if (is_near) assert_near(gap_along(a, b, started.normal), gap_along(a, b, fresh.normal), 1e-3);
  memcpy(start->corners, copy.corners, sizeof copy.corners);
  start->count = copy.count;
}

// Each pair begins from the start that the last one left, and then drifts in and out of touch. Every other
// pair is square on, where edges are parallel and corners tie.
TEST(a_warm_start_changes_no_answer) {
  const TbProvider *providers[] = {&tb_chipmunk_provider, &tb_ode_provider};
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    const TbProvider *provider = providers[dimensions - 2];
    TbBackend *backend = provider->collision.create();
    TbWarmStart start = {0};
    for (int round = 0; round < 2000; round++) {
      TbGeometry *shapes[2] = {random_geometry(dimensions), random_geometry(dimensions)};
      double turn = round % 2;
      TbPlacedPiece a = {shapes[0]->whole, {TB_ZERO, turn ? random_rotation(dimensions) : TB_NO_ROTATION}};
      TbPlacedPiece b = {shapes[1]->whole,
                         {random_point(dimensions, 1), turn ? random_rotation(dimensions) : TB_NO_ROTATION}};
      for (int move = 0; move < 20; move++) {
        check_warm_start(provider, backend, &a, &b, &start);
        b.pose.position = tb_add(tb_scale(b.pose.position, tb_gjk_distance(&a, &b) > 0 ? 0.92 : 1.08),
                                 random_point(dimensions, 0.02));
        b.pose.rotation =
            tb_quat_turn(b.pose.rotation, tb_scale(tb_quat_axis(random_rotation(dimensions)), 0.1 * turn));
      }
      for (int i = 0; i < 2; i++) tb_geometry_destroy(NULL, shapes[i]);
    }
    provider->collision.destroy(backend);
  }
}

static void spawn_debris(TbWorld *world, int dimensions, int index) {
  const char *shapes[2][4] = {{"'halfW':0.3,'halfH':0.2", "'shape':'circle','radius':0.25",
                               "'shape':'capsule','radius':0.15,'halfH':0.2",
                               "'shape':'polygon','points':[[-0.3,-0.2],[0.35,-0.1],[0.2,0.3],[-0.1,0.25]]"},
                              {"'halfW':0.3,'halfH':0.2,'halfD':0.25", "'shape':'sphere','radius':0.25",
                               "'shape':'capsule','radius':0.15,'halfHeight':0.2",
                               "'shape':'convex','points':[[-0.3,-0.2,-0.2],[0.35,-0.1,-0.2],[0,0.3,-0.1],[0,"
                               "-0.2,0.3],[0.2,0.2,0.2]]"}};
  TbVec3 place = random_point(dimensions, 1.2);
  char json[512];
  snprintf(json, sizeof json,
           "{'Transform':{'x':%d,'y':%d,'z':%de-2},'RigidBody%dD':{'canSleep':false},'Collider%dD':{%s}}",
           index % 5 - 2, index / 5 - 2, (int)(100 * place.z), dimensions, dimensions,
           shapes[dimensions - 2][index % 4]);
  spawn(world, json);
}

// A drum that turns, so that its load both rides and tumbles.
static TbWorld *create_drum(int dimensions) {
  TbWorld *world = tb_world_create();
  spawn(world, dimensions == 2
                   ? "{'Physics2D':{'pixelsPerMeter':1,'gravityY':-10},'RigidBody2D':{'bodyType':'kinematic',"
                     "'angularVel':0.3},'Transform':{},'children':["
                     "{'Transform':{'x':-4},'Collider2D':{'halfW':1,'halfH':5}},{'Transform':{'x':4},'"
                     "Collider2D':{'halfW':1,'halfH':5}},"
                     "{'Transform':{'y':-4},'Collider2D':{'halfW':5,'halfH':1}},{'Transform':{'y':4},'"
                     "Collider2D':{'halfW':5,'halfH':1}}]}"
                   : "{'RigidBody3D':{'bodyType':'kinematic','avz':0.3},'Transform':{},'children':["
                     "{'Transform':{'x':-4},'Collider3D':{'halfW':1,'halfH':5,'halfD':9}},{'Transform':{'x':"
                     "4},'Collider3D':{'halfW':1,'halfH':5,'halfD':9}},"
                     "{'Transform':{'y':-4},'Collider3D':{'halfW':5,'halfH':1,'halfD':9}},{'Transform':{'y':"
                     "4},'Collider3D':{'halfW':5,'halfH':1,'halfD':9}}]}");
  for (int i = 0; i < 25; i++) spawn_debris(world, dimensions, i);
  return world;
}

TEST(what_is_reused_agrees_with_the_shapes) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    TbWorld *world = create_drum(dimensions);
    TbSpace *space = tb_space(world, dimensions);
    int reused[2] = {0}; // axes, and manifolds
    int rough = 0;
    for (int tick = 0; tick < 900; tick++) {
      step(world, 1);
      for (int i = 0; i < space->pairs.count; i++) {
        TbPair pair = *tb_pair(space, i);
        if (pair.fixtures[0] == TB_NONE || !pair.is_cached || !tb_pair_reuse(space, &pair)) continue;
        TbPlacedPiece a = tb_shape_piece(&tb_fixture(space, pair.fixtures[0])->placed, 0),
                      b = tb_shape_piece(&tb_fixture(space, pair.fixtures[1])->placed, 0);
        reused[pair.manifold_count]++;
        if (pair.manifold_count == 0) {
          assert_true(tb_gjk_distance(&a, &b) > MARGIN - 1e-6);
          continue;
        }
        TbRawManifold fresh;
        assert_true(
            space->provider->collision.collide(space->scratch->backend, &a, &b, 2 * MARGIN, NULL, &fresh));
        const TbManifold *manifold = &pair.first.now;
        double least = INFINITY;
        for (const TbContactPoint *point = manifold->points; point < manifold->points + manifold->count;
             point++) {
          least = tb_min(least, point->separation);
          assert_vec3_near(tb_add(tb_body(space, pair.bodies[0])->sim.center, tb_widen(point->anchor_a)),
                           tb_add(tb_body(space, pair.bodies[1])->sim.center, tb_widen(point->anchor_b)),
                           1e-5);
        }
        if (!pair.is_touching) continue;
        // A corner that has slid off an edge is the worst case, and a rare one.
        assert_near(least, tb_raw_manifold_separation(&fresh), MARGIN / 4);
        rough += fabs(least - tb_raw_manifold_separation(&fresh)) > 5e-4;
      }
    }
    assert_true(reused[0] > 5000 && reused[1] > 5000);
    assert_true(rough < reused[1] / 100);
    tb_world_destroy(world);
  }
}

// Weightless debris drifts and spins down onto a ridged surface of many pieces.
TEST(no_piece_of_a_surface_comes_within_the_margin_unseen) {
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    TbWorld *world = tb_world_create();
    TbSpace *space = tb_space(world, dimensions);
    spawn(world, dimensions == 2
                     ? "{'Physics2D':{'pixelsPerMeter':1,'gravityY':-0.1},'Transform':{'y':-4},'Collider2D':{"
                       "'shape':'polyline',"
                       "'points':[[-6,9],[-3,0],[-2,1],[-1,0],[0,1],[1,0],[2,1],[3,0],[6,9]]}}"
                     : "{'Physics3D':{'gravityY':-0.1},'Transform':{'y':-4},'Collider3D':{'shape':'"
                       "heightfield','halfW':4,'halfD':4,"
                       "'heights':[[9,9,9,9,9],[9,0,1,0,9],[9,1,0,1,9],[9,0,1,0,9],[9,9,9,9,9]]}}");
    for (int i = 0; i < 25; i++) spawn_debris(world, dimensions, i);
    int spared = 0;
    for (int tick = 0; tick < 900; tick++) {
      step(world, 1);
      for (int i = 0; i < space->pairs.count; i++) {
        TbPair pair = *tb_pair(space, i);
        if (pair.fixtures[0] == TB_NONE || pair.bodies[0] != TB_GROUND || pair.manifold_count > 0 ||
            !pair.is_cached || !tb_pair_reuse(space, &pair))
          continue;
        TbPlacedPiece piece = tb_shape_piece(&tb_fixture(space, pair.fixtures[1])->placed, 0);
        assert_true(tb_shape_distance(&tb_fixture(space, pair.fixtures[0])->placed, TB_NONE, &piece, 1) >
                    MARGIN - 1e-6);
        spared++;
      }
    }
    assert_true(spared > 5000);
    tb_world_destroy(world);
  }
}

TEST(rough_bounds_and_reach_hold_the_shape) {
  for (int round = 0; round < 4000; round++) {
    int dimensions = 2 + round % 2;
    TbGeometry *geometry = random_geometry(dimensions);
    TbPlacedShape shape = {geometry, {random_point(dimensions, 9), random_rotation(dimensions)}};
    TbPlacedPiece piece = tb_shape_piece(&shape, 0);
    TbBounds rough = tb_shape_rough_bounds(&shape), snug = tb_shape_bounds(&shape);
    for (int i = 0; i < 2 * dimensions; i++) {
      TbVec3 way = tb_scale(tb_axis(i / 2), i % 2 ? 1 : -1);
      TbVec3 tip = tb_add_scaled(tb_piece_support(&piece, way), way, tb_piece_padding(&piece.piece));
      assert_near(tb_dot(i % 2 ? snug.high : snug.low, way), tb_dot(tip, way), 1e-12);
      assert_true(tb_dot(i % 2 ? rough.high : rough.low, way) > tb_dot(tip, way) - 1e-12);
      assert_true(tb_length(tb_sub(tip, shape.pose.position)) < geometry->reach + 1e-12);
    }
    tb_geometry_destroy(NULL, geometry);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_warm_start_changes_no_answer),
                                     cmocka_unit_test(what_is_reused_agrees_with_the_shapes),
                                     cmocka_unit_test(no_piece_of_a_surface_comes_within_the_margin_unseen),
                                     cmocka_unit_test(rough_bounds_and_reach_hold_the_shape)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
