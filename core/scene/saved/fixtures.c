// The exact state of fixtures: their boxes, and the order of their pairs.
#include "physics/bodies/fixture.h"
#include "physics/state/links.h"
#include "scene/saved/parts.h"

// Left out: what its trait and its body come to.
TB_SAVED_STRUCT(TbFixture, 304);

// clang-format off
#define OWNER TbFixture
static const TbMember BOXES[] = {
  SIGNED("sweptLow", swept.low, TB_SAVED_LOAD),
  SIGNED("sweptHigh", swept.high, TB_SAVED_LOAD),
  SIGNED("fatLow", fat.low, TB_SAVED_LOAD),
  SIGNED("fatHigh", fat.high, TB_SAVED_LOAD),
  {0},
};

// A body that turns under an unevenly scaled parent keeps the shape that it had.
static const TbMember PLACE[] = {
  LINEAR("scale", scale, 1e3 * TB_MAX_SCALE),
  LINEAR("position", local.position, TB_SAVED_LENGTH),
  ROTATION("rotation", local.rotation),
  {0},
};
#undef OWNER
// clang-format on

static const TbCollider *trait_of(const TbSpace *space, const TbFixture *fixture) {
  return tb_entity_trait(space->world, fixture->entity, tb_twin(TB_COLLIDER_2D, space->dimensions));
}

// As if it had just been put where it is.
static TbFixture with_fresh_boxes(const TbSpace *space, const TbFixture *fixture) {
  TbFixture fresh = *fixture;
  fresh.is_in_tree = false;
  tb_fixture_move(space, &fresh, tb_body(space, fixture->body));
  return fresh;
}

static void list_pairs(const TbSpace *space, const TbFixture *fixture, TbInts *list) {
  tb_each_edge (edge, space, fixture) tb_array_push(list, edge / 2);
}

void tb_save_fixture(TbWriter *writer, const TbSpace *space, int index) {
  const TbFixture *fixture = tb_fixture(space, index);
  TbFixture base = with_fresh_boxes(space, fixture);
  TbFrame frame;
  tb_find_body(space, tb_slot_of(fixture->entity), &frame);
  base.local = tb_fixture_locate(space, trait_of(space, fixture), frame, &base.scale);
  tb_write_members(writer, PLACE, fixture, &base);
  tb_write_members(writer, BOXES, fixture, &base);
  TbInts pairs = {0};
  list_pairs(space, fixture, &pairs);
  if (pairs.count > 1) tb_write_ints(writer, "pairs", pairs.items, pairs.count);
  tb_array_free(&pairs);
}

void tb_load_fixture_place(TbLoading *loading, TbSpace *space, int index, const TbValue *item) {
  TbFixture *fixture = tb_fixture(space, index), saved = *fixture;
  tb_read_members(loading, PLACE, &saved, item);
  if (!tb_loading_goes_on(loading)) return;
  if (!tb_equal(saved.scale, fixture->scale))
    tb_fixture_read_shape(space, fixture, trait_of(space, fixture), saved.scale);
  fixture->last_warning = fixture->placed.geometry->warning;
  fixture->scale = saved.scale;
  fixture->local = saved.local;
  fixture->is_centered = tb_pose_equal(saved.local, TB_ORIGIN);
}

static void order_pairs(TbLoading *loading, TbSpace *space, int index, const TbValue *item) {
  TbInts pairs = {0};
  list_pairs(space, tb_fixture(space, index), &pairs);
  tb_read_order(loading, item, "pairs", pairs.items, pairs.count);
  int *next = &tb_fixture(space, index)->first_edge, previous = TB_NONE;
  tb_array_each (number, &pairs) {
    TbPair *pair = tb_pair(space, *number);
    int side = pair->fixtures[1] == index;
    pair->previous_edges[side] = previous;
    previous = *next = 2 * *number + side;
    next = &pair->next_edges[side];
  }
  *next = TB_NONE;
  tb_array_free(&pairs);
}

static bool is_box(const TbBox *box) { return tb_box_overlaps(box, box); }

// The tree takes it as moved. That finds only the pairs that the saved world was about to, since boxes that
// overlap and have not moved are a pair already.
void tb_load_fixture(TbLoading *loading, TbSpace *space, int index, const TbValue *item) {
  TbFixture *fixture = tb_fixture(space, index);
  *fixture = with_fresh_boxes(space, fixture);
  TbFixture fresh = *fixture;
  tb_read_members(loading, BOXES, fixture, item);
  tb_require(loading, !is_box(&fresh.swept) || (is_box(&fixture->swept) && is_box(&fixture->fat)), NULL,
             "has a box that is inside out");
  tb_fixture_update_leaf(space, fixture);
  order_pairs(loading, space, index, item);
}
