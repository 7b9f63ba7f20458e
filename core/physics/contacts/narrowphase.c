// Goes through the active pairs: keeps their manifolds up to date, and lists the contacts for the solver.
#include "physics/contacts/pair.h"
#include "physics/state/awake.h"

// A ball of radius r that rolls slows by torque / (m·r + I / r), and is to slow by the coefficient times load
// / m.
static float rolling_lever(const TbSpace *space, const TbPair *pair) {
  const TbFixture *fixtures[2] = {tb_fixture(space, pair->fixtures[0]), tb_fixture(space, pair->fixtures[1])};
  double lever = INFINITY;
  for (int side = 0; side < 2; side++) {
    const TbBody *body = tb_body(space, pair->bodies[side]);
    double radius = fixtures[side]->placed.geometry->whole.radius;
    if (body->type != TB_DYNAMIC || radius == 0) continue;
    TbVec3 axis = space->dimensions == 2 ? tb_axis(2) : tb_rotate(fixtures[side]->local.rotation, tb_axis(1));
    lever = tb_min(lever,
                   radius + tb_dot(axis, tb_mat3_apply(body->local_inertia, axis)) / (body->mass * radius));
  }
  return lever < INFINITY
             ? (float)(lever * tb_max(fixtures[0]->rolling_resistance, fixtures[1]->rolling_resistance))
             : 0;
}

static void add_contacts(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  TbContact contact = {.friction = pair->friction, .restitution = pair->restitution};
  for (int side = 0; side < 2; side++) {
    const TbBody *body = tb_body(space, pair->bodies[side]);
    if (body->solver_index == 0 && body->type == TB_DYNAMIC) tb_body_activate(space, pair->bodies[side]);
    *(side == 0 ? &contact.a : &contact.b) = body->solver_index;
    contact.is_landing |= body->type != TB_DYNAMIC && !pair->is_touching;
  }
  if (pair->resists_rolling) {
    contact.rolling_lever = rolling_lever(space, pair);
    space->scratch->has_rolling = true;
  }
  if (pair->is_conveyor)
    tb_narrow(contact.surface_velocity,
              tb_sub(tb_fixture_surface_velocity(tb_fixture(space, pair->fixtures[1])),
                     tb_fixture_surface_velocity(tb_fixture(space, pair->fixtures[0]))));
  for (int i = 0; i < pair->manifold_count; i++) {
    contact.manifold = tb_pair_manifold(pair, i);
    contact.point_count = (uint8_t)contact.manifold->count;
    if (!contact.a || !contact.b)
      tb_array_push(&space->scratch->still_contacts, space->scratch->contacts.count);
    tb_array_push(&space->scratch->contacts, contact);
  }
  tb_array_push(&space->scratch->solved_pairs, index);
}

// Drops a pair that has nothing awake from the active set.
static bool retire_if_idle(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  bool idle = !pair->is_stale && !tb_body(space, pair->bodies[0])->solver_index &&
              !tb_body(space, pair->bodies[1])->solver_index;
  pair->is_stale = false;
  if (idle) tb_pair_deactivate(space, index);
  return idle;
}

static bool retire_if_apart(TbSpace *space, int index, const TbFixture *a, const TbFixture *b) {
  bool apart = !tb_box_overlaps(&a->fat, &b->fat);
  if (apart) tb_pair_destroy(space, index, false);
  return apart;
}

static void collide(TbSpace *space, int index) {
  if (retire_if_idle(space, index)) return;
  TbPair *pair = tb_pair(space, index);
  if (!tb_pair_reuse_manifold(space, pair)) {
    const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
    if (retire_if_apart(space, index, a, b)) return;
    if (!pair->is_solved) return;
    tb_pair_collide(space, pair);
    tb_pair_update_manifolds(space, pair);
  }
  if (pair->manifold_count > 0)
    add_contacts(space, index);
  else if (pair->is_touching && !pair->has_character)
    tb_pair_set_touching(space, pair, false, false);
}

// A pair's head is fetched well ahead. Once it has arrived, it tells what else will be needed.
TB_INLINE void prefetch_after(const TbSpace *space, const TbInts *queue, int position) {
  if (position + 16 >= queue->count) return;
  tb_prefetch(tb_pair(space, queue->items[position + 16]), offsetof(TbPair, next_edges));
  const TbPair *pair = tb_pair(space, queue->items[position + 6]);
  if (pair->manifold_count > 0)
    tb_prefetch(&pair->cache, sizeof(TbManifoldCache) + offsetof(TbManifold, points[1]));
  for (int side = 0; side < 2; side++) {
    tb_prefetch(tb_fixture(space, pair->fixtures[side]), offsetof(TbFixture, entity));
    tb_prefetch(tb_body(space, pair->bodies[side]), offsetof(TbBody, sim.spin));
  }
}

// Waking a body appends its pairs, so an island wakes whole within this one pass.
void tb_space_collide(TbSpace *space) {
  TbInts *queue = &space->scratch->queue[0];
  tb_int_set_list(&space->active[0], queue);
  space->scratch->contacts.count = space->scratch->solved_pairs.count = space->scratch->still_contacts.count =
      0;
  space->scratch->has_rolling = false;
  for (int i = 0; i < queue->count; i++) {
    prefetch_after(space, queue, i);
    collide(space, queue->items[i]);
  }
}

static void sense(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  // It was entered within this step, so its exit belongs to the next.
  if (pair->was_crossed) {
    pair->was_crossed = false;
    pair->is_stale = true;
    return;
  }
  if (retire_if_idle(space, index) || retire_if_apart(space, index, a, b)) return;
  tb_pair_collide(space, pair);
  bool overlaps = space->scratch->raw_manifolds.count > 0;
  if (overlaps && !pair->is_touching) tb_pair_update_manifolds(space, pair);
  tb_pair_set_touching(space, pair, overlaps, false);
}

void tb_space_sense(TbSpace *space) {
  TbInts *queue = &space->scratch->queue[1];
  tb_int_set_list(&space->active[1], queue);
  for (int i = 0; i < queue->count; i++) sense(space, queue->items[i]);
}
