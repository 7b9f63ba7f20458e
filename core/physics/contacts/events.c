// Which pairs touch, and the events that say so.
#include "base/workers.h"
#include "physics/contacts/pair.h"
#include "physics/state/units.h"

// Shapes that push on each other touch. So do ones this near; the wider gap to end it keeps it from
// flickering.
#define TOUCH_BEGINS 0.001
#define TOUCH_ENDS 0.01

static const TbContactPoint *deepest_point(TbPair *pair, const TbManifold **manifold) {
  const TbContactPoint *deepest = pair->first.now.points;
  *manifold = &pair->first.now;
  for (int i = 0; i < pair->manifold_count; i++) {
    const TbManifold *candidate = tb_pair_manifold(pair, i);
    for (const TbContactPoint *point = candidate->points; point < candidate->points + candidate->count;
         point++) {
      if (point->separation >= deepest->separation) continue;
      deepest = point;
      *manifold = candidate;
    }
  }
  return deepest;
}

static double total_impulse(TbPair *pair) {
  double total = 0;
  for (int i = 0; i < pair->manifold_count; i++) total += tb_pair_manifold(pair, i)->total_impulse;
  return total;
}

// The middle of the points that are about as deep as the deepest, so that a flat landing is at its centre.
static void find_anchors(const TbManifold *manifold, double deepest, TbVec3 anchors[2]) {
  int count = 0;
  anchors[0] = anchors[1] = TB_ZERO;
  for (const TbContactPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
    if (point->separation > deepest + TOUCH_ENDS) continue;
    count++;
    anchors[0] = tb_lerp(anchors[0], tb_widen(point->anchor_a), 1.0 / count);
    anchors[1] = tb_lerp(anchors[1], tb_widen(point->anchor_b), 1.0 / count);
  }
}

// An impact late in a step is only partly stopped by its end. This is the impulse that is still to come.
static double impulse_owed(const TbSpace *space, const TbPair *pair, const TbVec3 anchors[2], TbVec3 normal) {
  double approach = 0, response = 0;
  for (int side = 0; side < 2; side++) {
    const TbSolverBody *sim = &tb_body(space, pair->bodies[side])->sim;
    TbVec3 arm = tb_cross(anchors[side], normal);
    approach += (side ? -1 : 1) * (tb_dot(sim->velocity, normal) + tb_dot(sim->spin, arm));
    response += tb_solver_body_response(sim, normal, arm);
  }
  return approach > 0 && response > 0 ? approach / response : 0;
}

// `solved` is for an event between the solver and the move, when the velocities have changed already.
static void describe(const TbSpace *space, TbPair *pair, bool solved, TbEvent *event) {
  const TbManifold *manifold;
  double gap = deepest_point(pair, &manifold)->separation;
  TbVec3 anchors[2], velocities[2];
  find_anchors(manifold, gap, anchors);
  for (int side = 0; side < 2; side++) {
    const TbBody *body = tb_body(space, pair->bodies[side]);
    bool before = solved && (pair->has_character ? body->character != TB_NONE : body->solver_index != 0);
    velocities[side] = tb_add(before ? body->velocity_before : body->sim.velocity,
                              tb_cross(before ? body->spin_before : body->sim.spin, anchors[side]));
  }
  TbVec3 relative = tb_sub(velocities[1], velocities[0]);
  event->normal = tb_unit_or(tb_widen(manifold->normal), TB_ZERO);
  double speed = -tb_dot(relative, event->normal);
  double wait =
      solved && !pair->has_character && gap > 0 && speed > 0 ? tb_min(gap / speed, space->step_seconds) : 0;
  int side = pair->bodies[0] == TB_GROUND;
  TbVec3 point = tb_add(tb_body(space, pair->bodies[side])->sim.center, anchors[side]);
  event->point = tb_vector_out(space, tb_add_scaled(point, velocities[side], wait));
  event->relative_velocity = tb_vector_out(space, relative);
  event->speed = tb_length_out(space, tb_max(speed, 0));
  double owed = event->type == TB_COLLISION_ENTER ? impulse_owed(space, pair, anchors, event->normal) : 0;
  event->impulse = solved ? tb_length_out(space, total_impulse(pair) + owed) : 0;
  event->depth = pair->is_touching ? tb_length_out(space, tb_max(-gap, 0)) : 0;
}

static void queue(TbSpace *space, TbPair *pair, TbEventType type, bool removed) {
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  TbQueuedEvent queued = (TbQueuedEvent){{.type = type,
                                          .removed = removed,
                                          .a = a->entity,
                                          .b = b->entity,
                                          .body_a = a->owner,
                                          .body_b = b->owner},
                                         {a->serial, b->serial}};
  describe(space, pair, type == TB_COLLISION_ENTER || type == TB_COLLISION_STAY, &queued.event);
  tb_pooled_push(space->pools, &space->world->physics->queued, queued);
}

void tb_pair_set_touching(TbSpace *space, TbPair *pair, bool touching, bool removed) {
  if (pair->is_touching == touching) return;
  pair->is_touching = touching;
  if (pair->is_sensor)
    queue(space, pair, touching ? TB_SENSOR_ENTER : TB_SENSOR_EXIT, removed);
  else
    queue(space, pair, touching ? TB_COLLISION_ENTER : TB_COLLISION_EXIT, removed);
}

void tb_pair_report_hit(TbSpace *space, int fixture_a, int fixture_b, const TbPairHit *hit) {
  TbPair *pair = tb_pair(space, tb_pair_between(space, fixture_a, fixture_b));
  if (pair->is_touching) return;
  double sign = pair->fixtures[0] == fixture_a ? 1 : -1;
  // The exit is described from this.
  pair->first.now = (TbManifold){.count = 1};
  pair->manifold_count = 0;
  pair->is_cached = false;
  tb_narrow(pair->first.now.normal, tb_scale(hit->normal, sign));
  tb_narrow(pair->first.now.points->anchor_a,
            tb_sub(hit->point, tb_body(space, pair->bodies[0])->sim.center));
  tb_narrow(pair->first.now.points->anchor_b,
            tb_sub(hit->point, tb_body(space, pair->bodies[1])->sim.center));
  pair->was_crossed = pair->is_sensor || pair->has_character;
  tb_pair_set_touching(space, pair, true, false);
  TbPhysics *physics = space->world->physics;
  TbEvent *event = &physics->queued.items[physics->queued.count - 1].event;
  event->point = tb_vector_out(space, hit->point);
  event->relative_velocity = tb_vector_out(space, tb_scale(hit->relative_velocity, sign));
  event->speed = tb_length_out(space, tb_max(-tb_dot(hit->relative_velocity, hit->normal), 0));
  event->impulse = tb_length_out(space, hit->impulse);
}

static bool reports_stays(const TbSpace *space, const TbPair *pair) {
  const TbPhysics *physics = space->world->physics;
  bool reports = physics->reports_all_stays;
  for (int side = 0; side < 2 && physics->stay_reporters > 0; side++) {
    const TbFixture *fixture = tb_fixture(space, pair->fixtures[side]);
    reports |= physics->links.items[tb_slot_of(fixture->entity)].reports_stays;
    reports |= fixture->owner && physics->links.items[tb_slot_of(fixture->owner)].reports_stays;
  }
  return reports;
}

void tb_pair_report_touch(TbSpace *space, TbPair *pair, bool touching) {
  if (touching && pair->is_touching && reports_stays(space, pair))
    queue(space, pair, TB_COLLISION_STAY, false);
  tb_pair_set_touching(space, pair, touching, false);
}

enum { UNCHANGED, TOUCHES, PARTS };

static void judge_touches(void *context, int first, int end, int worker) {
  (void)worker;
  const TbSpace *space = context;
  const TbPhysics *physics = space->world->physics;
  const int *solved = space->scratch->solved_pairs.items;
  bool has_stays = physics->reports_all_stays || physics->stay_reporters > 0;
  for (int i = first; i < end; i++) {
    if (i + 12 < end) {
      const TbPair *ahead = tb_pair(space, solved[i + 12]);
      __builtin_prefetch(&ahead->manifold_count);
      __builtin_prefetch(&ahead->first.now.total_impulse);
    }
    TbPair *pair = tb_pair(space, solved[i]);
    const TbManifold *manifold;
    bool touching = total_impulse(pair) > 0 || deepest_point(pair, &manifold)->separation <
                                                   (pair->is_touching ? TOUCH_ENDS : TOUCH_BEGINS);
    bool is_news = !pair->has_character && (touching != pair->is_touching || (touching && has_stays));
    space->scratch->chores.items[i] = !is_news ? UNCHANGED : touching ? TOUCHES : PARTS;
  }
}

void tb_space_report_contacts(TbSpace *space) {
  const TbInts *solved = &space->scratch->solved_pairs;
  tb_array_resize(&space->scratch->chores, solved->count);
  tb_parallel_for(judge_touches, space, solved->count, TB_LARGE_SOLVE / 2);
  for (int i = 0; i < solved->count; i++) {
    int news = space->scratch->chores.items[i];
    if (news != UNCHANGED) tb_pair_report_touch(space, tb_pair(space, solved->items[i]), news == TOUCHES);
  }
}

// Exits come first, since a pair may end and begin again within a tick, but never the other way round.
static int rank(TbEventType type) {
  return type == TB_COLLISION_EXIT || type == TB_SENSOR_EXIT ? 0
         : type == TB_COLLISION_STAY                         ? 2
         : type == TB_TARGET_REACHED                         ? 5
         : type == TB_CRUSHED                                ? 4
         : type == TB_JOINT_BREAK                            ? 3
                                                             : 1;
}

static int by_rank_then_creation(const void *left, const void *right) {
  const TbQueuedEvent *a = left, *b = right;
  if (rank(a->event.type) != rank(b->event.type)) return rank(a->event.type) - rank(b->event.type);
  int side = a->serials[0] == b->serials[0];
  return tb_compare(a->serials[side], b->serials[side]);
}

void tb_physics_publish_events(TbWorld *world) {
  TbPhysics *physics = world->physics;
  tb_array_sort(&physics->queued, by_rank_then_creation);
  tb_array_each (queued, &physics->queued) tb_array_push(&physics->scratch->events, queued->event);
  physics->queued.count = 0;
}
