// What physics holds for each entity that any simulation can take up: whom it touches, passes through and
// ignores, and what its body has under way.
#include "physics/state/links.h"
#include "physics/contacts/pair.h"
#include "scene/saved/parts.h"

// Left out: whether it has warned. The rest is derived, or in the exact part.
TB_SAVED_STRUCT(TbLink, 48);
TB_SAVED_STRUCT(TbRelations, 48);

// clang-format off
#define OWNER TbBody
static const TbMember MOTION[] = {
  RANGED("rested", rest_time, 0, 1e15),
  LINEAR("force", force, TB_SAVED_LOAD),
  SIGNED("torque", torque, TB_SAVED_LOAD),
  FLAG("forced", is_forced),
  FLAG("stepped", has_stepped),
  {0},
};
#undef OWNER
// clang-format on

static const char *const PAIR_KEYS[] = {"touches", "passes"};

static void save_pairs(TbWriter *writer, const TbLink *link, bool passing) {
  int mark = tb_write_begin(writer, PAIR_KEYS[passing], '[');
  tb_each_edge (edge, link->space, tb_fixture(link->space, link->fixture)) {
    const TbPair *pair = tb_pair(link->space, edge / 2);
    if (edge % 2 == 0 && (passing ? pair->is_passing : pair->is_touching))
      tb_write_number(writer, NULL, tb_slot_of(tb_fixture(link->space, pair->fixtures[1])->entity));
  }
  tb_write_end_or_drop(writer, ']', mark);
}

static void save_link(TbWriter *writer, const TbLink *link, int slot) {
  int mark = tb_write_begin(writer, NULL, '{');
  tb_write_number(writer, "slot", slot);
  int bare = writer->text.count;
  if (link->reports_stays) tb_write_bool(writer, "stays", true);
  if (link->relations)
    tb_write_ints(writer, "ignores", link->relations->ignored.items, link->relations->ignored.count);
  for (int passing = 0; passing < 2 && link->fixture != TB_NONE; passing++) save_pairs(writer, link, passing);
  if (link->body != TB_NONE) {
    writer->dimensions = link->space->dimensions;
    tb_write_members(writer, MOTION, tb_body(link->space, link->body), NULL);
    writer->dimensions = 0;
  }
  if (writer->text.count == bare)
    tb_text_truncate(&writer->text, mark);
  else
    tb_write_end(writer, '}');
}

void tb_save_links(TbWriter *writer, TbWorld *world) {
  int mark = tb_write_begin(writer, "links", '[');
  for (int slot = 0; slot < world->records.count; slot++)
    if (tb_record(world, slot)->entity) save_link(writer, tb_link(world, slot), slot);
  tb_write_end_or_drop(writer, ']', mark);
}

typedef struct Linking {
  bool makes_pairs;
  int last_slot;
  TbMap unanswered; // the pairs of slots of which only the lower has said that it ignores the other
} Linking;

static void load_ignores(TbLoading *loading, Linking *linking, int slot, const TbValue *item) {
  TbWorld *world = loading->world;
  tb_each_item(value, loading, item, "ignores") {
    int other = tb_read_slot(loading, value, NULL);
    if (other == TB_NONE) return;
    uint64_t key = tb_pair_key(slot, other);
    bool is_known = tb_map_get(&linking->unanswered, key) != TB_NONE;
    if (!tb_require(loading, other != slot && is_known == (other < slot), "ignores", "must be mutual"))
      return;
    if (is_known)
      tb_map_remove(&linking->unanswered, key);
    else
      tb_map_put(&linking->unanswered, key, 0);
    world->physics->ignore_count += is_known;
    tb_pooled_push(world->pools, &tb_relations(world, slot)->ignored, other);
  }
}

// The next step looks at a new pair, and reports its exit if they no longer touch.
static void load_pairs(TbLoading *loading, TbLink link, const TbValue *item, bool passing) {
  tb_each_item(value, loading, item, PAIR_KEYS[passing]) {
    int slot = tb_read_slot(loading, value, NULL);
    if (slot == TB_NONE) return;
    TbLink other = *tb_link(loading->world, slot);
    TbSpace *space = link.space;
    if (link.fixture == TB_NONE || other.fixture == TB_NONE || other.space != space ||
        !tb_fixtures_may_pair(space, tb_fixture(space, link.fixture), tb_fixture(space, other.fixture)))
      continue;
    int index = tb_pair_between(space, link.fixture, other.fixture);
    *(passing ? &tb_pair(space, index)->is_passing : &tb_pair(space, index)->is_touching) = true;
  }
}

static void load_link(TbLoading *loading, const TbValue *item, void *context) {
  static const char *const keys[] = {"slot", "stays", "ignores", "touches", "passes", NULL};
  Linking *linking = context;
  TbWorld *world = loading->world;
  int slot = tb_read_slot(loading, item, "slot");
  if (!tb_require(loading, slot > linking->last_slot, "slot", "is out of order")) return;
  linking->last_slot = slot;
  tb_warn_of_unknown_keys(loading, item, "links", MOTION, keys);
  if (cJSON_IsTrue(tb_read_typed(loading, item, "stays", TB_VALUE_BOOL)))
    tb_physics_report_stays(world, tb_record(world, slot)->entity, true);
  load_ignores(loading, linking, slot, item);
  TbLink link = *tb_link(world, slot);
  for (int passing = 0; passing < 2 && linking->makes_pairs; passing++)
    load_pairs(loading, link, item, passing);
  if (link.body == TB_NONE) return;
  loading->dimensions = link.space->dimensions;
  tb_read_members(loading, MOTION, tb_body(link.space, link.body), item);
  loading->dimensions = 0;
}

void tb_load_links(TbLoading *loading, TbSlice links, bool makes_pairs) {
  Linking linking = {.makes_pairs = makes_pairs, .last_slot = TB_NONE};
  tb_slice_read_items(loading, links, "links", load_link, &linking);
  tb_require(loading, linking.unanswered.count == 0, "links", "what they ignore must be mutual");
  tb_map_free(&linking.unanswered);
}
