// The conformance suite: what the core relies on, checked on every provider through the vtable alone.
#include "check.h"

#include "providers/registry.h"

static const TbProvider *provider;
static TbBackend *backend;
static TbSolverKind solver;
static int dimensions;

static TbPlacedPiece shapes[2];
static TbRawManifold last_patch;

static int open_backend(void **state) {
  (void)state;
  backend = provider->collision.create();
  return 0;
}

static int close_backend(void **state) {
  (void)state;
  provider->collision.destroy(backend);
  return 0;
}

// A round shape takes its radius from size.x.
static const TbPiece *make(int index, TbShapeKind kind, TbVec3 size, TbVec3 position) {
  TbVec3 half = kind == TB_SHAPE_BOX ? tb_vec3(size.x, size.y, dimensions == 3 ? size.z : 0)
                                     : tb_vec3(0, kind == TB_SHAPE_BALL ? 0 : size.y, 0);
  shapes[index] =
      (TbPlacedPiece){{.kind = kind, .half_size = half, .radius = kind == TB_SHAPE_BOX ? 0 : size.x},
                      {position, TB_NO_ROTATION}};
  return &shapes[index].piece;
}

static const TbRawManifold *collide(int first, double margin) {
  return provider->collision.collide(backend, &shapes[first], &shapes[1 - first], margin, NULL, &last_patch)
             ? &last_patch
             : NULL;
}

TEST(weighs_by_the_closed_forms) {
  TbMass box = provider->collision.compute_mass(backend, make(0, TB_SHAPE_BOX, tb_vec3(1, 2, 3), TB_ZERO));
  assert_near(box.mass, dimensions == 2 ? 8 : 48, 1e-9);
  assert_near(box.inertia.z.z, box.mass * (4 + 16) / 12, 1e-9);
  assert_vec3_near(box.center, TB_ZERO, 1e-12);
  if (dimensions == 3) assert_near(box.inertia.x.x, box.mass * (16 + 36) / 12, 1e-9);
  TbMass ball = provider->collision.compute_mass(backend, make(1, TB_SHAPE_BALL, tb_splat(2), TB_ZERO));
  assert_near(ball.mass, dimensions == 2 ? 4 * TB_PI : 32 * TB_PI / 3, 1e-9);
  assert_near(ball.inertia.z.z, ball.mass * 4 * (dimensions == 2 ? 0.5 : 0.4), 1e-9);
}

TEST(measures_gaps_and_overlaps_of_every_pair_in_either_order) {
  const double gaps[] = {-0.1, -0.001, 0.015, 0.03};
  for (int kinds = 0; kinds < 4; kinds++) {
    for (int g = 0; g < TB_COUNT(gaps); g++) {
      TbVec3 far = tb_vec3(1e5, -1e5, 0);
      make(0, kinds & 1 ? TB_SHAPE_BALL : TB_SHAPE_BOX, TB_ONES, far);
      make(1, kinds & 2 ? TB_SHAPE_BALL : TB_SHAPE_BOX, tb_splat(0.5),
           tb_add(far, tb_vec3(0, 1.5 + gaps[g], 0)));
      for (int first = 0; first < 2; first++) {
        const TbRawManifold *raw = collide(first, 0.02);
        assert_int_equal(raw != NULL, gaps[g] < 0.02);
        if (!raw) continue;
        assert_vec3_near(raw->normal, tb_vec3(0, first ? -1 : 1, 0), 1e-9);
        assert_int_equal(raw->count, kinds == 0 ? 2 * (dimensions - 1) : 1);
        for (int i = 0; i < raw->count; i++) {
          assert_near(raw->points[i].separation, gaps[g], 1e-9);
          assert_near(raw->points[i].position.y - far.y, 1 + gaps[g] / 2, 1e-9);
          assert_near(fabs(raw->points[i].position.x - far.x), kinds == 0 ? 0.5 : 0, 0.011);
        }
      }
    }
  }
}

TEST(finds_the_lowest_corner_of_a_turned_box) {
  for (int trial = 0; trial < 500; trial++) {
    TbVec3 size = tb_vec3(0.3, 0.5, dimensions == 3 ? 0.7 : 0);
    TbQuat rotation = random_rotation(dimensions);
    double gap = uniform(-0.05, 0.01), height = tb_dot(tb_abs(tb_unrotate(rotation, tb_axis(1))), size);
    make(0, TB_SHAPE_BOX, tb_vec3(9, 1, 9), tb_vec3(0, -1, 0));
    make(1, TB_SHAPE_BOX, size, tb_vec3(0, height + gap, 0));
    shapes[1].pose.rotation = rotation;
    const TbRawManifold *raw = collide(trial % 2, 0.02);
    assert_non_null(raw);
    assert_near(tb_raw_manifold_separation(raw), gap, 1e-6);
    assert_near(raw->normal.y, trial % 2 ? -1 : 1, 1e-9);
  }
}

TEST(gives_a_unit_normal_for_shapes_with_one_centre) {
  for (int kinds = 0; kinds < 4; kinds++) {
    make(0, kinds & 1 ? TB_SHAPE_BALL : TB_SHAPE_BOX, TB_ONES, TB_ZERO);
    make(1, kinds & 2 ? TB_SHAPE_BALL : TB_SHAPE_BOX, TB_ONES, TB_ZERO);
    const TbRawManifold *raw = collide(0, 0.02);
    assert_non_null(raw);
    assert_near(tb_length(raw->normal), 1, 1e-9);
    assert_near(tb_raw_manifold_separation(raw), -2, 1e-8);
  }
}

static const TbShapeKind primitives[] = {TB_SHAPE_BOX, TB_SHAPE_BALL, TB_SHAPE_CAPSULE, TB_SHAPE_CYLINDER,
                                         TB_SHAPE_CONE};

static TbShapeKind primitive(int number) { return primitives[number % (dimensions == 2 ? 3 : 5)]; }

static bool holds(const TbPiece *piece, TbVec3 p) {
  TbVec3 room = tb_sub(piece->half_size, tb_abs(p));
  double across = hypot(p.x, p.z), half = piece->half_size.y;
  switch (piece->kind) {
  case TB_SHAPE_BOX: return room.x > 0 && room.y > 0 && room.z >= 0;
  case TB_SHAPE_CYLINDER: return room.y > 0 && across < piece->radius;
  case TB_SHAPE_CONE: return room.y > 0 && across < piece->radius * (half - p.y) / (2 * half);
  default: return hypot(across, tb_min(room.y, 0)) < piece->radius;
  }
}

TEST(weighs_every_primitive_as_counting_cells_does) {
  const double cell = dimensions == 2 ? 0.005 : 0.04;
  const int reach = (int)(2 / cell), depth = dimensions == 2 ? 0 : reach;
  for (int kind = 0; kind < 2 * dimensions - 1; kind++) {
    const TbPiece *piece = make(0, primitive(kind), tb_vec3(0.8, 1.2, 0.4), TB_ZERO);
    TbMass counted = {0}, weighed = provider->collision.compute_mass(backend, piece);
    for (int i = -reach; i < reach; i++) {
      for (int j = -reach; j < reach; j++) {
        for (int k = -depth; k < depth || k == 0; k++) {
          TbVec3 point = tb_scale(tb_vec3(i + 0.5, j + 0.5, depth ? k + 0.5 : 0), cell);
          if (holds(piece, point))
            counted = tb_mass_combine(counted, (TbMass){.mass = pow(cell, dimensions), .center = point});
        }
      }
    }
    assert_near(weighed.mass / counted.mass, 1, 0.015);
    assert_vec3_near(weighed.center, counted.center, 0.005);
    assert_near(weighed.inertia.z.z / counted.inertia.z.z, 1, 0.02);
    if (dimensions == 3) assert_near(weighed.inertia.y.y / counted.inertia.y.y, 1, 0.03);
  }
}

// How far apart two pieces are along a direction, by their support points.
static double apart_along(TbVec3 direction) {
  return -tb_dot(tb_corner_toward(&shapes[0], &shapes[1], direction).point, direction) -
         tb_piece_padding(&shapes[0].piece) - tb_piece_padding(&shapes[1].piece);
}

TEST(finds_a_normal_that_no_other_direction_beats_for_any_two_primitives) {
  for (int trial = 0; trial < 1500; trial++) {
    for (int i = 0; i < 2; i++) {
      make(i, primitive(i ? trial : trial / 5), tb_add(tb_splat(0.2), tb_abs(random_point(3, 0.6))), TB_ZERO);
      shapes[i].pose.rotation = random_rotation(dimensions);
    }
    // They are brought to touch, and then a little nearer or farther.
    TbVec3 way = tb_unit_or(random_point(dimensions, 1), TB_ZERO);
    shapes[1].pose.position = tb_scale(way, 4);
    TbImpact impact;
    assert_int_equal(tb_gjk_cast(&shapes[1], tb_negate(way), 4, 0, &shapes[0], &impact), TB_CAST_HITS);
    shapes[1].pose.position =
        tb_add_scaled(tb_scale(way, 4 - impact.distance), impact.normal, uniform(-0.03, 0.01));
    const TbRawManifold *raw = collide(0, 0.02);
    assert_non_null(raw);
    double best = -INFINITY, found = apart_along(raw->normal);
    for (int i = 0; i < 300; i++)
      best = tb_max(best,
                    apart_along(tb_unit_or(tb_add(impact.normal, random_point(dimensions, i * 0.002)), way)));
    // ODE's boxes are padded at their corners too, and prefer a face to two edges that are nearly as good.
    double slack =
        dimensions == 3 && shapes[0].piece.kind == TB_SHAPE_BOX && shapes[1].piece.kind == TB_SHAPE_BOX
            ? 0.02
            : 0.002;
    assert_true(found > best - slack);
    assert_near(tb_raw_manifold_separation(raw), found, slack);
  }
}

TEST(casts_rays_as_marching_along_them_does) {
  const double stride = 1e-3;
  int hits = 0;
  for (int trial = 0; trial < 6000; trial++) {
    const TbPiece *shape = make(0, primitive(trial), tb_vec3(1, 0.6, 0.8), TB_ZERO);
    TbVec3 origin = random_point(dimensions, 2);
    TbRay ray = {origin, tb_unit_or(tb_sub(random_point(dimensions, 1.2), origin), TB_ZERO), 5};
    int strides = 0;
    while (strides < 5000 && !holds(shape, tb_add_scaled(origin, ray.direction, strides * stride))) strides++;
    TbImpact hit;
    TbCastResult result = provider->collision.raycast(backend, shape, &ray, &hit);
    assert_int_equal(result, strides == 0     ? TB_CAST_STARTS_INSIDE
                             : strides < 5000 ? TB_CAST_HITS
                                              : TB_CAST_MISSES);
    if (result != TB_CAST_HITS) continue;
    hits++;
    assert_near(hit.distance, (strides - 0.5) * stride, stride / 2);
    TbVec3 point = tb_add_scaled(origin, ray.direction, hit.distance);
    assert_true(holds(shape, tb_add_scaled(point, hit.normal, -1e-6)));
    assert_false(holds(shape, tb_add_scaled(point, hit.normal, 1e-6)));
  }
  assert_true(hits > 200);
}

// Two balls of radius 1, one above the other, and a contact between them.
typedef struct Rig {
  TbSolverBody bodies[3];
  TbManifold manifold;
  TbContact contact;
} Rig;

static TbSolverBody ball_of(double mass, double y) {
  return (TbSolverBody){.center = {0, y, 0},
                        .rotation = TB_NO_ROTATION,
                        .inverse_mass = {1 / mass, 1 / mass, dimensions == 3 ? 1 / mass : 0},
                        .inverse_inertia =
                            tb_mat3_diagonal(tb_scale(dimensions == 3 ? TB_ONES : tb_axis(2), 2 / mass))};
}

static Rig make_rig(double lower_mass, double upper_mass, float gap) {
  return (Rig){{{.rotation = TB_NO_ROTATION}, ball_of(lower_mass, -1), ball_of(upper_mass, 1)},
               {.normal = {0, 1, 0}, .count = 1, .points = {{{0, 1, 0}, gap, {0, -1, 0}, 0}}},
               {.a = 1, .b = 2}};
}

static void solve(Rig *rig, int contact_count) {
  const TbSolver *chosen = tb_provider_solver(provider, solver);
  TbSolverScratch *scratch = chosen->create(dimensions);
  TbSolverBody *bodies[] = {&rig->bodies[0], &rig->bodies[1], &rig->bodies[2]};
  rig->contact.manifold = &rig->manifold;
  rig->contact.point_count = rig->manifold.count;
  chosen->solve(scratch, &(TbSolve){.dimensions = dimensions,
                                    .seconds = 0.02,
                                    .substeps = 4,
                                    .iterations = 2,
                                    .bounce_threshold = 1,
                                    .bodies = bodies,
                                    .body_count = 3,
                                    .contacts = &rig->contact,
                                    .contact_count = contact_count});
  chosen->destroy(scratch);
  assert_true(tb_is_zero(rig->bodies[0].velocity) && tb_is_zero(rig->bodies[0].travel));
}

TEST(integrates_free_bodies) {
  Rig rig = make_rig(1, 1, 0);
  rig.bodies[1].acceleration = tb_vec3(0, -10, 0);
  rig.bodies[1].spin_acceleration = tb_vec3(0, 0, 5);
  rig.bodies[2].velocity = tb_vec3(3, 0, 0);
  rig.bodies[2].linear_damping = 2;
  rig.bodies[2].spin = tb_vec3(0, 0, 4);
  solve(&rig, 0);
  assert_near(rig.bodies[1].velocity.y, -0.2, 1e-12);
  assert_near(rig.bodies[1].travel.y, -10 * 0.005 * 0.005 * (1 + 2 + 3 + 4), 1e-12);
  assert_near(rig.bodies[1].spin.z, 0.1, 1e-12);
  assert_near(rig.bodies[2].velocity.x, 3 * exp(-0.04), 1e-12);
  assert_near(rig.bodies[2].turn.z, 0.08, 1e-12);
}

TEST(keeps_momentum_and_honours_restitution) {
  for (int percent = 0; percent <= 100; percent += 50) {
    Rig rig = make_rig(1, 3, 0.01F);
    rig.contact.restitution = (float)percent / 100;
    rig.bodies[2].velocity.y = -4;
    solve(&rig, 1);
    double lower = rig.bodies[1].velocity.y, upper = rig.bodies[2].velocity.y;
    assert_near(lower + 3 * upper, -12, 1e-4);
    assert_near(upper - lower, 0.04 * percent, 1e-3);
    assert_near(rig.manifold.total_impulse, -lower, 1e-3);
  }
}

TEST(leaves_bodies_alone_across_a_gap_that_does_not_close) {
  Rig rig = make_rig(1, 1, 0.1F);
  rig.contact.friction = rig.contact.restitution = 1;
  rig.bodies[2].velocity = tb_vec3(2, -4, 0);
  solve(&rig, 1);
  assert_vec3_near(rig.bodies[2].velocity, tb_vec3(2, -4, 0), 1e-9);
  assert_vec3_near(rig.bodies[2].travel, tb_vec3(0.04, -0.08, 0), 1e-7);
  assert_near(rig.manifold.total_impulse, 0, 0);
}

TEST(limits_friction_by_the_load_on_either_side_of_the_still_body) {
  for (int upper = 0; upper < 2; upper++) {
    Rig rig = make_rig(2, 2, 0);
    *(upper ? &rig.contact.a : &rig.contact.b) = 0;
    TbSolverBody *ball = &rig.bodies[1 + upper];
    rig.contact.friction = 0.25F;
    rig.contact.surface_velocity[0] = upper ? -9 : 9;
    ball->acceleration.y = upper ? -10 : 10;
    solve(&rig, 1);
    assert_near(rig.manifold.total_impulse, 2 * 10 * 0.02, 0.004);
    assert_near(ball->velocity.x, 0.25 * 10 * 0.02, 0.001);
    assert_near(ball->spin.z, (upper ? 2 : -2) * ball->velocity.x, 1e-6);
  }
}

TEST(pushes_an_overlap_apart_at_a_bounded_speed) {
  Rig rig = make_rig(1, 1, -1);
  solve(&rig, 1);
  double parted = rig.bodies[2].travel.y - rig.bodies[1].travel.y;
  assert_true(parted > 0.005 && parted <= TB_MAX_PUSH_OUT * 0.02 + 1e-6);
  assert_near(rig.bodies[1].travel.y, -rig.bodies[2].travel.y, 1e-6);
}

TEST(never_moves_a_kinematic_body_off_its_course) {
  Rig rig = make_rig(INFINITY, 1, 0);
  rig.bodies[1].velocity.y = 2;
  solve(&rig, 1);
  assert_near(rig.bodies[1].velocity.y, 2, 0);
  assert_near(rig.bodies[1].travel.y, 0.04, 1e-7);
  assert_near(rig.bodies[2].velocity.y, 2, 1e-3);
}

int main(void) {
  const struct CMUnitTest shape_tests[] = {
      cmocka_unit_test(weighs_by_the_closed_forms),
      cmocka_unit_test(measures_gaps_and_overlaps_of_every_pair_in_either_order),
      cmocka_unit_test(finds_the_lowest_corner_of_a_turned_box),
      cmocka_unit_test(gives_a_unit_normal_for_shapes_with_one_centre),
      cmocka_unit_test(weighs_every_primitive_as_counting_cells_does),
      cmocka_unit_test(finds_a_normal_that_no_other_direction_beats_for_any_two_primitives),
      cmocka_unit_test(casts_rays_as_marching_along_them_does),
  };
  const struct CMUnitTest solver_tests[] = {
      cmocka_unit_test(integrates_free_bodies),
      cmocka_unit_test(keeps_momentum_and_honours_restitution),
      cmocka_unit_test(leaves_bodies_alone_across_a_gap_that_does_not_close),
      cmocka_unit_test(limits_friction_by_the_load_on_either_side_of_the_still_body),
      cmocka_unit_test(pushes_an_overlap_apart_at_a_bounded_speed),
      cmocka_unit_test(never_moves_a_kinematic_body_off_its_course),
  };
  const TbProvider *providers[] = {&tb_chipmunk_provider, &tb_ode_provider};
  int failures = 0;
  for (int i = 0; i < TB_COUNT(providers); i++) {
    provider = providers[i];
    dimensions = provider->dimensions;
    print_message("%s: shapes\n", provider->name);
    failures += cmocka_run_group_tests(shape_tests, open_backend, close_backend);
    for (solver = TB_SOLVER_WIDE; solver <= TB_SOLVER_LIBRARY; solver++) {
      print_message("%s: the %s solver\n", provider->name, solver == TB_SOLVER_WIDE ? "wide" : "library");
      failures += cmocka_run_group_tests(solver_tests, open_backend, close_backend);
    }
  }
  return failures != 0;
}
