// Asks the provider where the active pairs touch, and lists the contacts for the solver.
#include "physics/body.h"
#include "physics/pair.h"

static bool collide_ahead(TbSpace *space, const TbFixture *a, const TbFixture *b, TbVec3 lead,
                          double margin) {
  TbPlacedShape ahead = b->placed;
  ahead.pose.position = tb_add(ahead.pose.position, lead);
  space->patches.count = 0;
  space->provider->collide(space->backend, &a->placed, &ahead, margin, &space->patches);
  return space->patches.count > 0;
}

static double least_separation(const TbPatch *patch) {
  double least = INFINITY;
  for (int i = 0; i < patch->count; i++) least = tb_min(least, patch->points[i].separation);
  return least;
}

// The share of `lead` after which the patches that were found there first touch. Above 1 if none is being
// approached, as when the shapes have passed through each other's middle.
static double time_of_impact(const TbSpace *space, TbVec3 lead) {
  double first = INFINITY;
  tb_array_each (patch, &space->patches) {
    double closing = -tb_dot(lead, patch->normal), gap = least_separation(patch) + closing;
    if (closing > 0 && gap > 0) first = tb_min(first, gap / closing);
  }
  return first;
}

// Fast shapes would be deep in each other by the next tick. If they overlap where they will be then, they get
// the manifold of the moment that they meet, with the gap that is still to close. Widening the margin instead
// would also stop shapes that merely pass close by.
static TbVec3 look_ahead(TbSpace *space, const TbFixture *a, const TbFixture *b, TbVec3 travel) {
  if (tb_length_squared(travel) < TB_CONTACT_MARGIN * TB_CONTACT_MARGIN ||
      !collide_ahead(space, a, b, travel, 0))
    return TB_ZERO;
  double time = time_of_impact(space, travel);
  if (time > 1) {
    space->patches.count = 0;
    return TB_ZERO;
  }
  if (collide_ahead(space, a, b, tb_scale(travel, time), TB_CONTACT_MARGIN)) return tb_scale(travel, time);
  collide_ahead(space, a, b, travel, TB_CONTACT_MARGIN);
  return travel;
}

static void update_manifolds(TbSpace *space, TbPair *pair, const TbFixture *a, const TbFixture *b) {
  TbVec3 lead = TB_ZERO;
  space->patches.count = 0;
  if (tb_box_overlaps(&a->swept, &b->swept) && !collide_ahead(space, a, b, TB_ZERO, TB_CONTACT_MARGIN)) {
    TbVec3 velocity =
        tb_sub(tb_body(space, b->body)->motion.velocity, tb_body(space, a->body)->motion.velocity);
    lead = look_ahead(space, a, b, tb_scale(velocity, space->world->tick_length));
  }
  tb_pair_adopt_patches(space, pair, lead);
}

static TbVec3 surface_velocity(const TbFixture *fixture) {
  return tb_rotate(fixture->placed.pose.rotation, tb_vec3(fixture->surface_speed, 0, 0));
}

static void add_contacts(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  TbContact contact = {.friction = pair->friction, .restitution = pair->restitution};
  for (int side = 0; side < 2; side++) {
    const TbBody *body = tb_body(space, pair->bodies[side]);
    if (body->motion_index == 0 && body->type == TB_DYNAMIC) tb_body_rouse(space, pair->bodies[side]);
    *(side == 0 ? &contact.a : &contact.b) = body->motion_index;
  }
  if (pair->is_conveyor)
    tb_narrow(contact.surface_velocity, tb_sub(surface_velocity(tb_fixture(space, pair->fixtures[1])),
                                               surface_velocity(tb_fixture(space, pair->fixtures[0]))));
  for (int i = 0; i < pair->manifold_count; i++) {
    contact.manifold = tb_pair_manifold(pair, i);
    tb_array_push(&space->contacts, contact);
  }
  tb_array_push(&space->solved_pairs, index);
}

// Drops a pair that has nothing awake from the active list.
static bool retire_if_idle(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  bool idle = !pair->is_stale && !tb_body(space, pair->bodies[0])->motion_index &&
              !tb_body(space, pair->bodies[1])->motion_index;
  pair->is_stale = false;
  if (idle) tb_pair_deactivate(space, index);
  return idle;
}

static bool retire_if_apart(TbSpace *space, int index, const TbFixture *a, const TbFixture *b) {
  bool apart = !tb_box_overlaps(&a->roomy, &b->roomy);
  if (apart) tb_pair_destroy(space, index, false);
  return apart;
}

// Returns whether the pair is still active.
static bool collide(TbSpace *space, int index) {
  if (retire_if_idle(space, index)) return false;
  TbPair *pair = tb_pair(space, index);
  if (!tb_pair_reuse_manifold(space, pair)) {
    const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
    if (retire_if_apart(space, index, a, b)) return false;
    update_manifolds(space, pair, a, b);
  }
  if (pair->manifold_count > 0)
    add_contacts(space, index);
  else if (pair->is_touching)
    tb_pair_set_touching(space, pair, false, false);
  return true;
}

// A pair is fetched well ahead, and what it points to once it has arrived.
TB_INLINE void prefetch_after(const TbSpace *space, const TbInts *active, int position) {
  if (position + 12 >= active->count) return;
  tb_prefetch(tb_pair(space, active->items[position + 12]), offsetof(TbPair, manifold.points[1]));
  const TbPair *pair = tb_pair(space, active->items[position + 4]);
  for (int side = 0; side < 2; side++) {
    const TbFixture *fixture = tb_fixture(space, pair->fixtures[side]);
    tb_prefetch(fixture, offsetof(TbFixture, local));
    tb_prefetch(tb_body(space, pair->bodies[side]), offsetof(TbBody, motion.spin) + 64);
  }
}

// Waking a body appends its pairs, so an island wakes whole within this one pass.
void tb_space_collide(TbSpace *space) {
  space->contacts.count = space->solved_pairs.count = 0;
  for (int i = 0; i < space->active[0].count;) {
    prefetch_after(space, &space->active[0], i);
    i += collide(space, space->active[0].items[i]);
  }
}

static bool sense(TbSpace *space, int index) {
  TbPair *pair = tb_pair(space, index);
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  if (retire_if_idle(space, index) || retire_if_apart(space, index, a, b)) return false;
  bool overlaps = false;
  if (tb_box_overlaps(&a->swept, &b->swept) && collide_ahead(space, a, b, TB_ZERO, 0))
    tb_array_each (patch, &space->patches) overlaps |= least_separation(patch) < 0;
  if (overlaps && !pair->is_touching) tb_pair_adopt_patches(space, pair, TB_ZERO);
  tb_pair_set_touching(space, pair, overlaps, false);
  return true;
}

void tb_space_sense(TbSpace *space) {
  for (int i = 0; i < space->active[1].count;) i += sense(space, space->active[1].items[i]);
}
