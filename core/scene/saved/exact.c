// The exact part. Bodies, fixtures and joints are given the slots that they had, the reconciler makes them
// from their traits as usual, and then each is overlaid with what it cannot know.
#include "base/hash.h"
#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/focus/parking.h"
#include "physics/reconcile/characters.h"
#include "physics/reconcile/reconcile.h"
#include "scene/saved/parts.h"

#include <string.h>

// Left out: counts, maps, geometry and trees, which are rebuilt. No result depends on a tree's shape.
TB_SAVED_STRUCT(TbSpace, 872);

// What must be as it was for the exact part to mean anything.
typedef struct Terms {
  double tick_length;
  uint64_t geometry;
} Terms;

// clang-format off
#define OWNER Terms
static const TbMember TERMS[] = {
  RANGED("tickLength", tick_length, 0, 1),
  DIGEST("geometry", geometry),
  {0},
};
#undef OWNER

#define OWNER TbSpace
static const TbMember SPACE[] = {
  RANGED("stepSeconds", step_seconds, 1e-3, 1e3),
  FLAG("hasTargets", has_targets),
  WHOLE("crowded", crowded),
  FLAG("hadFocus", rates.was_in_use),
  FLAG("ahead", rates.is_ahead),
  {0},
};
#undef OWNER
// clang-format on

enum { TERMS_PART, SPACE_2D_PART, SPACE_3D_PART };
static const char *const PARTS[] = {"terms", "2D", "3D"};

// The first three belong to entities.
typedef enum List { BODIES, FIXTURES, JOINTS, PAIRS, CHARACTERS, OWN, LIST_COUNT } List;
static const char *const LISTS[] = {"bodies", "fixtures", "joints", "pairs", "characters", "space"};
static const char *const OWNERS[] = {"bodyOwners", "fixtureOwners", "jointOwners"};
static const char *const VACANCIES[] = {"vacantBodies", "vacantFixtures", "vacantJoints", "vacantPairs"};
static const TbTrait TRAITS[] = {TB_RIGID_BODY_2D, TB_COLLIDER_2D, TB_JOINT_2D};

static int count_of(const TbSpace *space, List list) {
  return (int[]){space->bodies.count, space->fixtures.count, space->joints.count, space->pairs.count,
                 space->characters.count}[list];
}

static TbPooledInts *vacancies_of(TbSpace *space, List list) {
  return (TbPooledInts *[]){&space->bodies.vacant, &space->fixtures.vacant, &space->joints.vacant,
                            &space->pairs.vacant}[list];
}

// TB_NO_ENTITY for a vacant slot, and for the ground.
static TbEntity owner_of(const TbSpace *space, List list, int index) {
  if (list == BODIES) return tb_body(space, index)->entity;
  if (list == FIXTURES) return tb_fixture(space, index)->entity;
  TbEntity entity = tb_joint(space, index)->entity;
  bool is_held = tb_world_slot(space->world, entity) != TB_NONE &&
                 tb_link(space->world, tb_slot_of(entity))->joints[space->dimensions - 2] == index;
  return is_held ? entity : TB_NO_ENTITY;
}

static bool is_in_use(const TbSpace *space, List list, int index) {
  if (list == PAIRS) return tb_pair(space, index)->fixtures[0] != TB_NONE;
  return list == CHARACTERS || owner_of(space, list, index);
}

// A sum, since the order of geometries means nothing.
static uint64_t digest_geometry(const TbWorld *world) {
  uint64_t sum = 0;
  for (int dimensions = 2; dimensions <= 3; dimensions++) {
    tb_array_each (slot, &tb_space(world, dimensions)->geometries) {
      const TbGeometry *geometry = *slot;
      if (!geometry) continue;
      uint64_t hash = tb_hash_vec3(tb_hash_bits(0, geometry->kind), geometry->bounds.high);
      tb_array_each (point, &geometry->polygons.points) hash = tb_hash_vec3(hash, *point);
      sum += hash * (uint64_t)geometry->users;
    }
  }
  return sum;
}

// ---- Writing

static void save_list(TbWriter *writer, const TbSpace *space, List list) {
  static void (*const savers[])(TbWriter *, const TbSpace *, int) = {
      tb_save_body, tb_save_fixture, tb_save_joint, tb_save_pair, tb_save_character};
  int mark = tb_write_begin(writer, LISTS[list], '[');
  for (int index = 0; index < count_of(space, list); index++) {
    if (!is_in_use(space, list, index)) {
      tb_write_null(writer, NULL);
      continue;
    }
    tb_write_begin(writer, NULL, '{');
    savers[list](writer, space, index);
    tb_write_end(writer, '}');
  }
  tb_write_end_or_drop(writer, ']', mark);
}

static void save_owners(TbWriter *writer, const TbSpace *space, List list) {
  int mark = tb_write_begin(writer, OWNERS[list], '[');
  for (int index = list == BODIES; index < count_of(space, list); index++) {
    TbEntity owner = owner_of(space, list, index);
    tb_write_number(writer, NULL, owner ? tb_slot_of(owner) : TB_NONE);
  }
  tb_write_end_or_drop(writer, ']', mark);
}

static void save_space(TbWriter *writer, TbSpace *space) {
  tb_write_begin(writer, LISTS[OWN], '{');
  tb_write_members(writer, SPACE, space, NULL);
  for (List list = BODIES; list <= JOINTS; list++) save_owners(writer, space, list);
  for (List list = BODIES; list <= PAIRS; list++)
    tb_write_ints(writer, VACANCIES[list], vacancies_of(space, list)->items,
                  vacancies_of(space, list)->count);
  tb_write_ints(writer, "awake", space->awake.items + 1, space->awake.count - 1);
  tb_write_ints(writer, "waitingJoints", space->waiting_joints.items, space->waiting_joints.count);
  tb_write_ints(writer, "halved", space->rates.halved.items, space->rates.halved.count);
  TbInts pairs = {0};
  tb_int_set_list(&space->rates.halved_pairs, &pairs);
  tb_write_ints(writer, "halvedPairs", pairs.items, pairs.count);
  tb_array_free(&pairs);
  tb_write_end(writer, '}');
  for (List list = BODIES; list <= CHARACTERS; list++) save_list(writer, space, list);
}

// A simulation that has run out of the ranges that the reader takes has no exact part.
void tb_save_exact(TbWriter *writer, TbWorld *world) {
  writer->has_clamped = false;
  int mark = tb_write_begin(writer, "exact", '{');
  tb_write_begin(writer, PARTS[TERMS_PART], '{');
  tb_write_members(writer, TERMS, &(Terms){world->tick_length, digest_geometry(world)}, NULL);
  tb_write_end(writer, '}');
  for (int i = 0; i < 2; i++) {
    writer->dimensions = 2 + i;
    tb_write_begin(writer, PARTS[SPACE_2D_PART + i], '{');
    save_space(writer, &world->physics->spaces[i]);
    tb_write_end(writer, '}');
  }
  tb_write_end(writer, '}');
  if (writer->has_clamped) tb_text_truncate(&writer->text, mark);
}

// ---- Reading

typedef struct SavedSpace {
  TbSpace *space;
  TbSlice lists[LIST_COUNT];
  TbValue *own;
} SavedSpace;

static int take_slot(TbSpace *space, List list, int slot) {
  const TbRecord *record = slot == TB_NONE ? &(TbRecord){0} : tb_record(space->world, slot);
  if (list == BODIES) return tb_body_create(space, record->entity);
  if (list == FIXTURES && slot != TB_NONE) return tb_fixture_create(space, slot);
  if (list == FIXTURES)
    tb_pooled_push(space->pools, &space->fixtures, (TbFixture){0});
  else
    tb_pooled_push(space->pools, &space->joints,
                   (TbJointSim){.entity = record->entity, .serial = record->serial});
  return count_of(space, list) - 1;
}

static void take_slots(TbLoading *loading, const SavedSpace *saved, List list) {
  TbSpace *space = saved->space;
  TbWorld *world = space->world;
  TbTrait trait = tb_twin(TRAITS[list], space->dimensions);
  int owners = 0;
  tb_each_item(value, loading, saved->own, OWNERS[list]) {
    if (cJSON_IsNumber(value) && value->valuedouble == TB_NONE) {
      take_slot(space, list, TB_NONE);
      continue;
    }
    int slot = tb_read_slot(loading, value, NULL);
    if (slot == TB_NONE) return;
    TbLink *link = tb_link(world, slot);
    int *own = (int *[]){&link->body, &link->fixture, &link->joints[space->dimensions - 2]}[list];
    if (!tb_require(loading, *own == TB_NONE && tb_record_trait(tb_record(world, slot), trait), OWNERS[list],
                    "has an entity twice, or one without that trait"))
      return;
    *own = take_slot(space, list, slot);
    link->entity = tb_record(world, slot)->entity;
    if (list != JOINTS) link->space = space;
    owners++;
  }
  tb_require(loading, owners == tb_world_count(world, trait), OWNERS[list], "lacks an entity");
}

typedef struct Overlay {
  TbSpace *space;
  List list;
  void (*load)(TbLoading *loading, TbSpace *space, int index, const TbValue *item);
  int index;
} Overlay;

static void overlay_item(TbLoading *loading, const TbValue *item, void *context) {
  Overlay *overlay = context;
  int index = overlay->index++;
  bool is_known = index < count_of(overlay->space, overlay->list) &&
                  is_in_use(overlay->space, overlay->list, index) == cJSON_IsObject(item);
  if (tb_require(loading, is_known, NULL, "does not agree with its owner") && cJSON_IsObject(item))
    overlay->load(loading, overlay->space, index, item);
}

static void overlay_list(TbLoading *loading, const SavedSpace *saved, Overlay overlay) {
  overlay.space = saved->space;
  tb_slice_read_items(loading, saved->lists[overlay.list], LISTS[overlay.list], overlay_item, &overlay);
  tb_require(loading, overlay.index == count_of(saved->space, overlay.list), LISTS[overlay.list],
             "are too few");
}

static void add_pair(TbLoading *loading, const TbValue *item, void *context) {
  TbSpace *space = context;
  if (cJSON_IsObject(item))
    tb_load_pair(loading, space, item);
  else
    tb_pooled_push(space->pools, &space->pairs, (TbPair){.fixtures = {TB_NONE, TB_NONE}});
}

static void add_character(TbLoading *loading, const TbValue *item, void *space) {
  tb_load_character(loading, space, item);
}

static void load_characters(TbLoading *loading, const SavedSpace *saved) {
  TbSpace *space = saved->space;
  while (space->characters.count > 0)
    tb_character_remove(space, space->characters.items[space->characters.count - 1].body);
  tb_slice_read_items(loading, saved->lists[CHARACTERS], LISTS[CHARACTERS], add_character, space);
  tb_array_each (body, &space->bodies) {
    if (body->type == TB_KINEMATIC && body->character == TB_NONE)
      tb_require(loading, !tb_character_controller(space, body), LISTS[CHARACTERS],
                 "lack a controller's body");
  }
}

static void load_vacancies(TbLoading *loading, const SavedSpace *saved, List list) {
  TbSpace *space = saved->space;
  TbPooledInts *vacant = vacancies_of(space, list);
  for (int index = list == BODIES; index < count_of(space, list); index++)
    if (!is_in_use(space, list, index)) tb_pooled_push(space->pools, vacant, index);
  tb_read_order(loading, saved->own, VACANCIES[list], vacant->items, vacant->count);
}

// Each sleeper must lead to one that no other leads to, so that every ring closes.
static void check_rings(TbLoading *loading, const TbSpace *space) {
  bool *is_led_to = tb_alloc((size_t)space->bodies.count * sizeof *is_led_to);
  tb_array_each (body, &space->bodies) {
    int next = body->next_asleep;
    if (next == TB_NONE) continue;
    bool is_ring = !body->solver_index && !body->is_parked && next < space->bodies.count &&
                   tb_body(space, next)->next_asleep != TB_NONE && !is_led_to[next];
    if (!tb_require(loading, is_ring, "bodies", "do not sleep in rings")) break;
    is_led_to[next] = true;
  }
  free(is_led_to);
}

static void load_awake(TbLoading *loading, const SavedSpace *saved) {
  TbSpace *space = saved->space;
  tb_array_each (body, &space->bodies) body->solver_index = 0;
  space->awake.count = 1;
  tb_each_item(value, loading, saved->own, "awake") {
    int index = tb_read_index(loading, value, NULL, space->bodies.count);
    TbBody *body = index == TB_NONE ? NULL : tb_body(space, index);
    if (!body || !tb_require(loading, body->type != TB_STATIC && !body->solver_index && !body->is_parked,
                             "awake", "has a body twice, or one that cannot be"))
      return;
    body->solver_index = space->awake.count;
    tb_pooled_push(space->pools, &space->awake, index);
  }
  check_rings(loading, space);
}

static void load_rates(TbLoading *loading, const SavedSpace *saved) {
  TbSpace *space = saved->space;
  TbRates *rates = &space->rates;
  tb_each_item(value, loading, saved->own, "halved")
      tb_pooled_push(space->pools, &rates->halved, tb_read_index(loading, value, NULL, space->bodies.count));
  tb_each_item(value, loading, saved->own, "halvedPairs") {
    int index = tb_read_index(loading, value, NULL, space->pairs.count);
    if (index != TB_NONE) tb_int_set_add(&rates->halved_pairs, index);
  }
  for (int index = 0; index < space->bodies.count && tb_loading_goes_on(loading); index++) {
    const TbBody *body = tb_body(space, index);
    rates->parked_count += body->is_parked;
    if (body->is_parked && body->rate == TB_WAITING) tb_body_list_as_waiting(space, index);
  }
}

// Each stage takes for granted what those before it have restored.
static void overlay_space(TbLoading *loading, SavedSpace *saved) {
  TbSpace *space = saved->space;
  tb_read_members(loading, SPACE, space, saved->own);
  overlay_list(loading, saved, (Overlay){.list = BODIES, .load = tb_load_body});
  if (!tb_loading_goes_on(loading)) return;
  load_characters(loading, saved);
  load_awake(loading, saved);
  overlay_list(loading, saved, (Overlay){.list = JOINTS, .load = tb_load_joint});
  tb_read_order(loading, saved->own, "waitingJoints", space->waiting_joints.items,
                space->waiting_joints.count);
  tb_slice_read_items(loading, saved->lists[PAIRS], LISTS[PAIRS], add_pair, space);
  overlay_list(loading, saved, (Overlay){.list = FIXTURES, .load = tb_load_fixture});
  for (List list = BODIES; list <= PAIRS; list++) load_vacancies(loading, saved, list);
  load_rates(loading, saved);
}

typedef struct Copy {
  void *trait, *bytes;
  size_t size;
} Copy;

// The reconciler writes to bodies' and joints' traits, as to those of a new scene. This puts them back.
static void reconcile_keeping_traits(TbWorld *world) {
  static const TbTrait rewritten[] = {TB_RIGID_BODY_2D, TB_RIGID_BODY_3D, TB_JOINT_2D, TB_JOINT_3D};
  TB_ARRAY(Copy) copies = {0};
  for (int i = 0; i < TB_COUNT(rewritten); i++) {
    size_t size = tb_trait_schema(rewritten[i])->size;
    tb_array_each (entry, &world->with_trait[rewritten[i]].entries) {
      void *trait = (void *)tb_entity_trait(world, entry->entity, rewritten[i]);
      if (trait) tb_array_push(&copies, (Copy){trait, tb_pools_copy(NULL, trait, size), size});
    }
  }
  tb_reconcile(world);
  tb_array_each (copy, &copies) {
    memcpy(copy->trait, copy->bytes, copy->size);
    free(copy->bytes);
  }
  tb_array_free(&copies);
}

typedef void Stage(TbLoading *loading, SavedSpace *saved);

static void open_space(TbLoading *loading, SavedSpace *saved) {
  saved->own = tb_slice_parse(loading, saved->lists[OWN], LISTS[OWN]);
  for (List list = BODIES; list <= JOINTS; list++) take_slots(loading, saved, list);
}

static void place_fixtures(TbLoading *loading, SavedSpace *saved) {
  overlay_list(loading, saved, (Overlay){.list = FIXTURES, .load = tb_load_fixture_place});
}

static void run_stage(TbLoading *loading, SavedSpace saved[2], Stage *stage) {
  for (int i = 0; i < 2 && tb_loading_goes_on(loading); i++) {
    int mark = tb_reader_enter_key(&loading->reader, PARTS[SPACE_2D_PART + i]);
    loading->dimensions = 2 + i;
    stage(loading, &saved[i]);
    loading->dimensions = 0;
    tb_reader_leave(&loading->reader, mark);
  }
}

static void load_spaces(TbLoading *loading, const TbSlice *parts, uint64_t geometry) {
  TbWorld *world = loading->world;
  SavedSpace saved[2] = {{.space = tb_space(world, 2)}, {.space = tb_space(world, 3)}};
  for (int i = 0; i < 2; i++)
    tb_slice_split(loading, parts[SPACE_2D_PART + i], LISTS, LIST_COUNT, saved[i].lists);
  run_stage(loading, saved, open_space);
  if (tb_loading_goes_on(loading)) {
    // The saved world has had its warnings, and one about a shape on the way here would give its entity an
    // id.
    world->scratch->is_muted = true;
    tb_reconcile_mark_all(world);
    reconcile_keeping_traits(world);
    run_stage(loading, saved, place_fixtures);
    world->scratch->is_muted = false;
    loading->is_misfit |= digest_geometry(world) != geometry;
    run_stage(loading, saved, overlay_space);
  }
  for (int i = 0; i < 2; i++) tb_value_free(saved[i].own);
}

bool tb_load_exact(TbLoading *loading, TbSlice exact) {
  if (!exact.start || !tb_loading_goes_on(loading)) return false;
  int mark = tb_reader_enter_key(&loading->reader, "exact");
  TbSlice parts[TB_COUNT(PARTS)];
  tb_slice_split(loading, exact, PARTS, TB_COUNT(PARTS), parts);
  TbValue *object = tb_slice_parse(loading, parts[TERMS_PART], PARTS[TERMS_PART]);
  Terms terms = {0};
  tb_read_members(loading, TERMS, &terms, object);
  tb_value_free(object);
  loading->is_misfit |= terms.tick_length != loading->world->tick_length;
  if (tb_loading_goes_on(loading)) load_spaces(loading, parts, terms.geometry);
  tb_reader_leave(&loading->reader, mark);
  bool fits = tb_loading_goes_on(loading);
  loading->is_misfit = false;
  if (!fits) tb_physics_clear(loading->world);
  return fits;
}
