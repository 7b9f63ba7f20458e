// Characters with a mass. While one stands on a dynamic body or is near an awake one, the solver has it as a
// body that cannot turn, held by its ground and its walls. So its weight and inertia act through any joint or
// stack. The solver does not move it: the change in its velocity becomes its knock, and the mover does the
// rest.
#include "physics/characters/character.h"
#include "physics/state/awake.h"
#include "physics/state/units.h"

// In m/s. It leaves ground that drops away at the first speed; or at the second, if it is flung up at the
// third. Anything gentler would only make `grounded` flicker.
#define DROP_SPEED 1.5
#define PARTING_SPEED 0.02
#define FLING_SPEED 1.5
// A gap, in metres, that no step closes.
#define FAR_OFF 1e3F

static TbVec3 velocity_at(const TbBody *body, TbVec3 point) {
  return tb_add(body->sim.velocity, tb_cross(body->sim.spin, tb_sub(point, body->sim.center)));
}

static bool is_near_awake_body(const TbSpace *space, const TbBody *body) {
  tb_each_fixture (fixture, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) {
      const TbPair *pair = tb_pair(space, edge / 2);
      const TbBody *other = tb_body(space, pair->bodies[1 - edge % 2]);
      if (!pair->is_sensor && other->type == TB_DYNAMIC && other->solver_index != 0) return true;
    }
  }
  return false;
}

void tb_character_ready_weight(TbSpace *space, TbCharacterSim *character) {
  const TbBody *body = tb_body(space, character->body);
  const char *why;
  character->is_weighed = false;
  if (!tb_heavy_controller(space, body) || !tb_character_fixture(space, body->entity, &why)) return;
  const TbFixture *ground = tb_character_ground_of(space, character);
  bool presses = ground && tb_body(space, ground->body)->type == TB_DYNAMIC;
  if (presses) tb_body_activate(space, ground->body);
  character->is_weighed = presses || is_near_awake_body(space, body);
  if (character->is_weighed) tb_body_activate(space, character->body);
}

// A flat foot touches all over, so its weight acts at the spot of its ground that is nearest to under its
// middle.
static TbVec3 find_foothold(const TbMover *mover, const TbFixture *ground, TbVec3 contact) {
  TbVec3 middle = mover->shape.pose.position;
  double height = tb_mover_height_of(mover, middle) - mover->skin;
  TbPlacedPiece sole = tb_piece_ball(tb_add_scaled(middle, mover->up, -height), 0);
  TbGap nearest = {.distance = INFINITY, .point = contact}, gap;
  tb_array_each (obstacle, &mover->space->scratch->obstacles) {
    TbSimplex simplex;
    if (obstacle->fixture != ground) continue;
    tb_gjk_separate(&sole, &obstacle->piece, &simplex, &gap);
    if (gap.distance < nearest.distance) nearest = gap;
  }
  // On a slope the nearest spot lies uphill of the one below.
  TbVec3 aside = tb_reject(tb_sub(nearest.point, middle), mover->up);
  return tb_length(aside) < nearest.distance * 0.8 ? tb_sub(nearest.point, aside) : nearest.point;
}

static void add_support(TbSpace *space, const TbBody *body, TbManifold *manifold, TbSurfaceHit hit,
                        double friction) {
  const TbBody *other = tb_body(space, hit.fixture->body);
  if (tb_dot(tb_widen(manifold->normal), hit.normal) < 0.99) *manifold = (TbManifold){0};
  manifold->count = 1;
  manifold->total_impulse = 0;
  tb_narrow(manifold->normal, hit.normal);
  tb_narrow(manifold->points[0].anchor_a, tb_sub(hit.point, other->sim.center));
  tb_narrow(manifold->points[0].anchor_b, tb_sub(hit.point, body->sim.center));
  TbContact contact = {.friction = (float)friction,
                       .a = other->solver_index,
                       .b = body->solver_index,
                       .point_count = 1,
                       .manifold = manifold};
  tb_array_push(&space->scratch->contacts, contact);
}

// Returns how many supports it has now. Dynamic bodies meet it in pairs of their own.
static int add_walls(TbMover *mover, TbCharacterSim *character, bool stands) {
  TbSpace *space = mover->space;
  int count = 1;
  mover->skin += 1e-3;
  tb_array_each (obstacle, &space->scratch->obstacles) {
    TbGap gap;
    const TbFixture *fixture = obstacle->fixture;
    if (count == TB_MOST_SUPPORTS || fixture->is_one_way ||
        tb_body(space, fixture->body)->type == TB_DYNAMIC || !tb_mover_measure(mover, obstacle, &gap))
      continue;
    bool is_known = stands && tb_dot(gap.normal, mover->up) >= mover->climb_cosine;
    for (int i = 1; i < count; i++)
      is_known |= tb_dot(tb_widen(character->supports[i].normal), gap.normal) > 0.99;
    if (!is_known)
      add_support(space, tb_body(space, character->body), &character->supports[count++],
                  (TbSurfaceHit){fixture, 0, gap.normal, gap.point}, 0);
  }
  return count;
}

// Its own walking is left out, since the mover pushes what is in the way of that.
static void lend(TbSpace *space, TbCharacterSim *character, const TbFixture *ground) {
  const char *why;
  TbBody *body = tb_body(space, character->body);
  const TbCharacter *controller = tb_character_controller(space, body);
  TbMover mover = tb_character_mover(space, tb_character_fixture(space, body->entity, &why), controller);
  tb_mover_gather(&mover, mover.skin);
  TbVec3 velocity =
      tb_add_scaled(tb_reject(controller->drift, mover.up), mover.up, tb_dot(controller->velocity, mover.up));
  velocity = tb_vector_in(space, velocity);
  if (ground) {
    character->contact = find_foothold(&mover, ground, character->contact);
    // It keeps its momentum from one plank to the next, however the new one is swinging.
    const TbBody *under = tb_body(space, ground->body);
    velocity = character->has_under_velocity && under->type == TB_DYNAMIC
                   ? character->under_velocity
                   : velocity_at(under, character->contact);
    add_support(space, body, character->supports, (TbSurfaceHit){ground, 0, mover.up, character->contact},
                controller->grip);
  } else {
    character->supports[0] = (TbManifold){0};
  }
  for (int i = add_walls(&mover, character, ground != NULL); i < TB_MOST_SUPPORTS; i++)
    character->supports[i] = (TbManifold){0};

  character->own_velocity = body->sim.velocity;
  character->own_mass = body->mass;
  character->own_gravity_scale = body->gravity_scale;
  body->sim.velocity = character->lent_velocity = tb_add(velocity, tb_vector_in(space, controller->knock));
  body->mass = tb_max(controller->mass, 1e-9);
  // In the air, the controller does its falling.
  body->gravity_scale = ground ? controller->gravity_scale : 0;
  body->sim.inverse_mass = tb_direction_in(space, tb_splat(1 / body->mass));
}

// It rides on its ground, so ground that rises must not run into it as into a roof.
static void give_way(const TbSpace *space, const TbCharacterSim *character, const TbFixture *ground) {
  TbVec3 up = tb_space_up(space);
  tb_each_fixture (fixture, space, tb_body(space, character->body)) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) {
      TbPair *pair = tb_pair(space, edge / 2);
      for (int i = 0;
           pair->bodies[1 - edge % 2] == ground->body && !pair->is_sensor && i < pair->manifold_count; i++) {
        TbManifold *manifold = tb_pair_manifold(pair, i);
        if (tb_dot(tb_widen(manifold->normal), up) * (edge % 2 ? 1 : -1) < 0.5) continue;
        pair->is_cached = false;
        for (int p = 0; p < manifold->count; p++) manifold->points[p].separation = FAR_OFF;
      }
    }
  }
}

void tb_space_lend_characters(TbSpace *space) {
  tb_array_each (character, &space->characters) {
    const TbFixture *ground = tb_character_ground_of(space, character);
    if (ground && tb_body(space, ground->body)->type == TB_DYNAMIC) give_way(space, character, ground);
    if (character->is_weighed) lend(space, character, ground);
  }
}

// A contact is a stiff spring, so it needs the depth that a body would have kept, to bear the same load next
// time.
static void sink(TbManifold *support, const TbSolverBody *character, const TbSolverBody *ground) {
  TbContactPoint *point = support->points;
  TbVec3 under = tb_add(ground->travel, tb_cross(ground->turn, tb_widen(point->anchor_a)));
  double opened = tb_dot(tb_sub(character->travel, under), tb_widen(support->normal));
  point->separation = (float)tb_clamp(point->separation + opened, -TB_CONTACT_MARGIN, 0);
}

static void take_knock(TbSpace *space, TbCharacterSim *character, const TbBody *body) {
  TbCharacter *controller = tb_character_controller(space, body);
  const TbFixture *ground = tb_character_ground_of(space, character);
  if (!ground) {
    TbVec3 change = tb_sub(body->sim.velocity, character->lent_velocity);
    controller->knock = tb_add(controller->knock, tb_vector_out(space, change));
    return;
  }
  TbVec3 up = tb_space_up(space), drift = velocity_at(tb_body(space, ground->body), character->contact);
  sink(character->supports, &body->sim, &tb_body(space, ground->body)->sim);
  TbVec3 knock = tb_sub(body->sim.velocity, drift), across = tb_reject(knock, up);
  double parting = tb_dot(knock, up), upward = tb_dot(body->sim.velocity, up);
  // Less than this is the solver's error, on which it would creep.
  if (tb_length(across) < controller->grip * tb_length(body->sim.acceleration) * space->step_seconds / 2)
    across = TB_ZERO;
  bool leaves = parting > (upward > FLING_SPEED ? PARTING_SPEED : DROP_SPEED);
  controller->knock = tb_vector_out(space, tb_add_scaled(across, up, leaves ? 0 : tb_min(parting, 0)));
  character->under_velocity = drift;
  character->has_under_velocity = !leaves;
  if (!leaves) return;
  tb_character_lift_off(controller, character);
  controller->drift = tb_limit(tb_vector_out(space, drift), TB_MAX_SPEED);
  controller->velocity = tb_add_scaled(tb_reject(controller->velocity, up), up, tb_length_out(space, upward));
}

void tb_space_reclaim_characters(TbSpace *space) {
  tb_array_each (character, &space->characters) {
    character->has_under_velocity = false;
    if (!character->is_weighed) continue;
    TbBody *body = tb_body(space, character->body);
    take_knock(space, character, body);
    body->mass = character->own_mass;
    body->gravity_scale = character->own_gravity_scale;
    body->sim.inverse_mass = body->sim.acceleration = TB_ZERO;
    body->sim.velocity = character->own_velocity;
    body->sim.travel = tb_scale(character->own_velocity, space->step_seconds);
  }
}

// How fast it nears dynamic ground, in world units. 0 for any other ground, and if it has no mass.
static double closing_speed(const TbMover *mover, const TbCharacter *controller, TbSurfaceHit ground,
                            double upward) {
  const TbBody *body = tb_body(mover->space, ground.fixture->body);
  if (controller->mass == 0 || body->type != TB_DYNAMIC) return 0;
  return tb_max(tb_length_out(mover->space, tb_dot(velocity_at(body, ground.point), mover->up)) - upward, 0);
}

TbSurfaceHit tb_character_find_overtaker(const TbMover *mover, const TbCharacter *controller) {
  TbSurfaceHit under = tb_mover_probe(mover, 1e-4);
  bool overtakes =
      under.fixture && closing_speed(mover, controller, under, tb_dot(controller->velocity, mover->up)) > 0;
  return overtakes ? under : (TbSurfaceHit){0};
}

void tb_character_land(const TbMover *mover, TbCharacter *controller, double upward) {
  controller->knock =
      tb_add_scaled(controller->knock, mover->up, -closing_speed(mover, controller, mover->ground, upward));
}

// Its legs part the two at `speed`, so a light plank is kicked no faster than that.
void tb_character_push_off(const TbMover *mover, const TbCharacter *controller, double speed) {
  TbSpace *space = mover->space;
  TbBody *ground = tb_body(space, mover->ground.fixture->body);
  if (controller->mass == 0 || ground->type != TB_DYNAMIC) return;
  TbSolverBody *sim = &ground->sim;
  TbVec3 lever = tb_cross(tb_sub(mover->ground.point, sim->center), mover->up);
  double impulse =
      tb_length_in(space, speed) / (1 / controller->mass + tb_solver_body_response(sim, mover->up, lever));
  TbRigidBody *trait = tb_body_trait(space, ground);
  TbVec3 velocity = tb_add_scaled(sim->velocity, tb_times(sim->inverse_mass, mover->up), -impulse);
  trait->velocity = tb_vector_out(space, tb_limit(velocity, tb_top_speed(space)));
  trait->angular_velocity =
      tb_limit(tb_add_scaled(sim->spin, tb_mat3_apply(sim->inverse_inertia, lever), -impulse), TB_MAX_SPEED);
  tb_world_mark(space->world, tb_slot_of(ground->entity), TB_DIRTY_VELOCITY);
}
