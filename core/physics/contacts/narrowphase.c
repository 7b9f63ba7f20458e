// Goes through the active pairs: keeps their manifolds up to date, and lists the contacts for the solver.
//
// Threads collide a batch of pairs, and each writes only to the pair that it is at and to its verdict. Then
// one thread acts on the verdicts in order, so nothing depends on how the batch was shared.
#include "physics/contacts/pair.h"
#include "physics/contacts/reuse.h"
#include "physics/state/awake.h"

// In pairs: the fewest that are worth threads, and worth one more. A batch's verdicts stay in the cache.
enum { MANY_PAIRS = 1500, GRAIN = 200, BATCH = 8192 };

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

// For its first manifold.
TB_INLINE void fill_contact(const TbSpace *space, TbPair *pair, TbContact *contact) {
  const TbBody *a = tb_body(space, pair->bodies[0]), *b = tb_body(space, pair->bodies[1]);
  *contact =
      (TbContact){.friction = pair->friction,
                  .restitution = pair->restitution,
                  .a = a->solver_index,
                  .b = b->solver_index,
                  .point_count = (uint8_t)pair->first.now.count,
                  .is_landing = ((a->type != TB_DYNAMIC) | (b->type != TB_DYNAMIC)) & !pair->is_touching,
                  .manifold = &pair->first.now};
}

TB_INLINE void list_contact(TbSpaceScratch *scratch, const TbContact *contact) {
  if (!contact->a || !contact->b) tb_array_push(&scratch->still_contacts, scratch->contacts.count);
  tb_array_push(&scratch->contacts, *contact);
}

static bool is_asleep(const TbSpace *space, int body) {
  return tb_body(space, body)->solver_index == 0 && tb_body(space, body)->type == TB_DYNAMIC;
}

static void add_contacts(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  for (int side = 0; side < 2; side++)
    if (is_asleep(space, pair->bodies[side])) tb_body_activate(space, pair->bodies[side]);
  TbContact contact;
  fill_contact(space, pair, &contact);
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
    list_contact(space->scratch, &contact);
  }
  tb_array_push(&space->scratch->solved_pairs, index);
}

static bool is_idle(const TbSpace *space, const TbPair *pair) {
  return !pair->is_stale && !tb_body(space, pair->bodies[0])->solver_index &&
         !tb_body(space, pair->bodies[1])->solver_index;
}

// Drops a pair that has nothing awake from the active set.
static bool retire_if_idle(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  bool idle = is_idle(space, pair);
  pair->is_stale = false;
  if (idle) tb_pair_deactivate(space, index);
  return idle;
}

static bool is_apart(const TbSpace *space, const TbPair *pair) {
  return !tb_box_overlaps(&tb_fixture(space, pair->fixtures[0])->fat,
                          &tb_fixture(space, pair->fixtures[1])->fat);
}

// All that can be told without the shapes.
TB_INLINE TbVerdictKind glance(const TbSpace *space, TbPair *pair) {
  if (!pair->is_solved) return is_apart(space, pair) ? TB_PAIR_IS_APART : TB_PAIR_IS_DONE;
  bool was_clear = (pair->manifold_count == 0) & !pair->is_passing & !pair->is_touching;
  if (was_clear && !tb_box_overlaps(&tb_fixture(space, pair->fixtures[0])->swept,
                                    &tb_fixture(space, pair->fixtures[1])->swept))
    return is_apart(space, pair) ? TB_PAIR_IS_APART : TB_PAIR_IS_DONE;
  return pair->is_cached && tb_pair_reuse(space, pair) ? TB_PAIR_IS_COLLIDED : TB_PAIR_IS_PUT_OFF;
}

// Most pairs have nothing, or one plain contact, and a thread can say so without their being read again.
TB_INLINE void judge(const TbSpace *space, TbPair *pair, TbVerdictKind kind, TbVerdict *verdict) {
  if (pair->is_stale) pair->is_stale = false;
  verdict->kind = kind;
  if (kind != TB_PAIR_IS_COLLIDED) return;
  if (pair->manifold_count == 0 && !pair->is_touching) verdict->kind = TB_PAIR_IS_DONE;
  if (pair->manifold_count != 1 || pair->resists_rolling || pair->is_conveyor ||
      is_asleep(space, pair->bodies[0]) || is_asleep(space, pair->bodies[1]))
    return;
  verdict->kind = TB_PAIR_HAS_CONTACT;
  fill_contact(space, pair, &verdict->contact);
}

typedef struct Batch {
  TbSpace *space;
  const int *pairs;
  TbVerdict *verdicts;
} Batch;

// Each stage of these fetches well ahead what tells the next stage what to fetch.
TB_INLINE void prefetch_for_glance(const TbSpace *space, const int *pairs) {
  tb_prefetch(tb_pair(space, pairs[16]), offsetof(TbPair, offset));
  const TbPair *pair = tb_pair(space, pairs[6]);
  if (pair->manifold_count > 0)
    tb_prefetch(&pair->offset, offsetof(TbPair, first.now.points[2]) - offsetof(TbPair, offset));
  for (int side = 0; side < 2; side++) {
    if (pair->manifold_count == 0)
      tb_prefetch(tb_fixture(space, pair->fixtures[side]), offsetof(TbFixture, body));
    tb_prefetch(tb_body(space, pair->bodies[side]), offsetof(TbBody, sim.spin));
  }
}

TB_INLINE void prefetch_for_collision(const TbSpace *space, const TbPair *pair) {
  tb_prefetch(&pair->more_manifolds, offsetof(TbPair, next_edges) - offsetof(TbPair, more_manifolds));
  for (int side = 0; side < 2; side++)
    tb_prefetch(tb_fixture(space, pair->fixtures[side]), offsetof(TbFixture, entity));
}

// Most shapes are shared by many colliders, and so are at hand. Each hull and polygon may have its own.
TB_INLINE void prefetch_shapes(const TbSpace *space, const TbPair *next, const TbPair *after_next) {
  for (int side = 0; side < 2; side++) {
    tb_prefetch(tb_fixture(space, after_next->fixtures[side])->placed.geometry,
                offsetof(TbGeometry, polygons));
    const TbPiece *piece = &tb_fixture(space, next->fixtures[side])->placed.geometry->whole;
    if (piece->points) tb_prefetch(piece->points, 6 * sizeof(TbVec3));
  }
}

// A thread cannot make room for more manifolds, so a pair that needs it stays put off.
static void collide_due(const Batch *batch, const int *due, int count, TbCollideScratch *scratch) {
  TbSpace *space = batch->space;
  for (int i = 0; i < count; i++) {
    if (i + 2 < count)
      prefetch_shapes(space, tb_pair(space, batch->pairs[due[i + 1]]),
                      tb_pair(space, batch->pairs[due[i + 2]]));
    TbPair *pair = tb_pair(space, batch->pairs[due[i]]);
    if (is_apart(space, pair)) {
      batch->verdicts[due[i]].kind = TB_PAIR_IS_APART;
      continue;
    }
    bool was_passing = pair->is_passing;
    tb_pair_collide(space, pair, scratch);
    if (scratch->raw_manifolds.count > 1 + pair->spare_manifolds) {
      pair->is_passing = was_passing;
      continue;
    }
    tb_pair_take_manifolds(space, pair, scratch);
    judge(space, pair, TB_PAIR_IS_COLLIDED, &batch->verdicts[due[i]]);
  }
}

// The few pairs that need their shapes are gathered, so that those can be fetched ahead too.
static void judge_pairs(void *context, int first, int end, int worker) {
  const Batch *batch = context;
  const TbSpace *space = batch->space;
  int due[32], due_count = 0;
  for (int i = first; i < end; i++) {
    if (i + 16 < end) prefetch_for_glance(space, batch->pairs + i);
    TbPair *pair = tb_pair(space, batch->pairs[i]);
    batch->verdicts[i].kind = TB_PAIR_IS_PUT_OFF;
    // An earlier pair may yet wake it.
    if (is_idle(space, pair)) continue;
    TbVerdictKind kind = glance(space, pair);
    if (kind != TB_PAIR_IS_PUT_OFF) {
      judge(space, pair, kind, &batch->verdicts[i]);
      continue;
    }
    prefetch_for_collision(space, pair);
    due[due_count++] = i;
    if (due_count < TB_COUNT(due)) continue;
    collide_due(batch, due, due_count, &space->scratch->workers[worker]);
    due_count = 0;
  }
  collide_due(batch, due, due_count, &space->scratch->workers[worker]);
}

static void conclude(TbSpace *space, int index, TbVerdictKind kind) {
  TbPair *pair = tb_pair(space, index);
  if (kind == TB_PAIR_IS_PUT_OFF) {
    if (retire_if_idle(space, index)) return;
    kind = is_apart(space, pair) ? TB_PAIR_IS_APART : glance(space, pair);
  }
  if (kind == TB_PAIR_IS_PUT_OFF) {
    tb_pair_collide(space, pair, space->scratch->workers);
    tb_pair_update_manifolds(space, pair);
    kind = TB_PAIR_IS_COLLIDED;
  }
  if (kind == TB_PAIR_IS_APART) tb_pair_destroy(space, index, false);
  if (kind != TB_PAIR_IS_COLLIDED) return;
  if (pair->manifold_count > 0)
    add_contacts(space, index);
  else if (pair->is_touching && !pair->has_character)
    tb_pair_set_touching(space, pair, false, false);
}

static void collide_batch(TbSpace *space, int first, int count) {
  TbSpaceScratch *scratch = space->scratch;
  tb_array_resize(&scratch->verdicts, count);
  tb_parallel_for(judge_pairs, &(Batch){space, scratch->queue[0].items + first, scratch->verdicts.items},
                  count, count >= MANY_PAIRS ? GRAIN : count);
  for (int i = 0; i < count; i++) {
    const TbVerdict *verdict = &scratch->verdicts.items[i];
    int index = scratch->queue[0].items[first + i];
    if (verdict->kind == TB_PAIR_HAS_CONTACT) {
      list_contact(scratch, &verdict->contact);
      tb_array_push(&scratch->solved_pairs, index);
    } else if (verdict->kind != TB_PAIR_IS_DONE) {
      conclude(space, index, verdict->kind);
    }
  }
}

// Waking a body appends its pairs, so an island wakes whole within this one pass.
void tb_space_collide(TbSpace *space) {
  TbInts *queue = &space->scratch->queue[0];
  tb_int_set_list(&space->active[0], queue);
  space->scratch->contacts.count = space->scratch->solved_pairs.count = space->scratch->still_contacts.count =
      0;
  space->scratch->has_rolling = false;
  // The threads search these for seams.
  tb_tree_settle(&space->static_tree);
  tb_tree_settle(&space->moving_tree);
  for (int first = 0, count; first < queue->count; first += count) {
    count = queue->count - first < 3 * BATCH / 2 ? queue->count - first : BATCH;
    collide_batch(space, first, count);
  }
}

static void sense(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  // It was entered within this step, so its exit belongs to the next.
  if (pair->was_crossed) {
    pair->was_crossed = false;
    pair->is_stale = true;
    return;
  }
  if (retire_if_idle(space, index)) return;
  if (is_apart(space, pair)) {
    tb_pair_destroy(space, index, false);
    return;
  }
  tb_pair_collide(space, pair, space->scratch->workers);
  bool overlaps = space->scratch->workers->raw_manifolds.count > 0;
  if (overlaps && !pair->is_touching) tb_pair_update_manifolds(space, pair);
  tb_pair_set_touching(space, pair, overlaps, false);
}

void tb_space_sense(TbSpace *space) {
  TbInts *queue = &space->scratch->queue[1];
  tb_int_set_list(&space->active[1], queue);
  for (int i = 0; i < queue->count; i++) sense(space, queue->items[i]);
}
