#include "scene/state.h"

#include "physics/bodies/body.h"
#include "physics/contacts/pair.h"
#include "physics/focus/focus.h"
#include "physics/reconcile/reconcile.h"
#include "tumble/tumble.h"

// What one entity has under way, in metres and seconds. A flag is 0 or 1.
typedef struct Motion {
  double rest_time;
  TbVec3 force, torque;
  double has_stepped, has_target, is_ahead;
  TbPose from;
  double was_sought, was_driven;
  TbVec3 expected[2], unseen[2];
} Motion;

typedef struct Part {
  const char *name;
  size_t offset, size;
  double limit;
} Part;

#define PART(name, member, limit)                                                                            \
  { name, offsetof(Motion, member), sizeof((Motion){0}.member), limit }
static const Part PARTS[] = {
    PART("rested", rest_time, 1e15),        PART("force", force, 1e30),
    PART("torque", torque, 1e30),           PART("stepped", has_stepped, 1),
    PART("travels", has_target, 1),         PART("from", from.position, 1e13),
    PART("fromRotation", from.rotation, 2), PART("sought", was_sought, 1),
    PART("driven", was_driven, 1),          PART("expected", expected, 1e15),
    PART("unseen", unseen, TB_MAX_SPEED),   PART("ahead", is_ahead, 1),
};

static double *numbers_of(Motion *motion, const Part *part) {
  return (double *)((char *)motion + part->offset);
}
static int count_of(const Part *part) { return (int)(part->size / sizeof(double)); }

static Motion capture_motion(TbWorld *world, int slot) {
  Motion motion = {0};
  const TbLink *link = tb_link(world, slot);
  const TbAnimator *animator = tb_record_trait(tb_record(world, slot), TB_ANIMATOR);
  const TbVehicle *vehicle = tb_record_trait(tb_record(world, slot), TB_VEHICLE_3D);
  motion.was_sought = animator && animator->was_sought;
  for (int i = 0; vehicle && vehicle->was_driven && i < 2; i++) {
    motion.was_driven = true;
    motion.expected[i] = vehicle->expected[i];
    motion.unseen[i] = vehicle->unseen[i];
  }
  if (link->body == TB_NONE) return motion;
  const TbBody *body = tb_body(link->space, link->body);
  // With no collider it rests on nothing, and does the same awake.
  motion.rest_time = body->first_fixture == TB_NONE ? 0 : body->rest_time;
  motion.is_ahead = tb_body_is_ahead(link->space, body);
  motion.force = body->force;
  motion.torque = body->torque;
  motion.has_stepped = body->type == TB_KINEMATIC && body->has_stepped && body->character == TB_NONE;
  motion.has_target = body->has_target;
  if (body->has_target) motion.from = body->extras->other_pose;
  return motion;
}

// A sleeper comes back awake and ready to sleep, so that it falls if an edit has taken its support away.
static void restore_motion(TbWorld *world, int slot, const Motion *motion) {
  const TbLink *link = tb_link(world, slot);
  TbAnimator *animator = tb_record_trait(tb_record(world, slot), TB_ANIMATOR);
  TbVehicle *vehicle = tb_record_trait(tb_record(world, slot), TB_VEHICLE_3D);
  if (animator) animator->was_sought = motion->was_sought != 0;
  for (int i = 0; vehicle && i < 2; i++) {
    vehicle->was_driven = motion->was_driven != 0;
    vehicle->expected[i] = motion->expected[i];
    vehicle->unseen[i] = motion->unseen[i];
  }
  if (link->body == TB_NONE) return;
  TbSpace *space = link->space;
  TbBody *body = tb_body(space, link->body);
  if (body->type == TB_DYNAMIC) {
    body->rest_time = motion->rest_time;
    body->force = motion->force;
    body->torque = motion->torque;
    body->is_forced = !tb_is_zero(body->force) || !tb_is_zero(body->torque);
    body->rate = motion->is_ahead != 0 ? TB_HALF_RATE : TB_FULL_RATE;
    space->rates.is_ahead |= motion->is_ahead != 0;
  }
  if (body->type != TB_KINEMATIC || body->character != TB_NONE) return;
  body->has_stepped = motion->has_stepped != 0;
  TbQuat rotation = motion->from.rotation;
  if (motion->has_target == 0 || tb_length_squared(tb_quat_axis(rotation)) + rotation.w * rotation.w < 0.5)
    return;
  body->has_target = space->has_targets = true;
  tb_body_extras(space, body)->other_pose = (TbPose){motion->from.position, tb_quat_normalize(rotation)};
}

// ---- Writing

static TbValue *add_item(TbValue *state, const char *key, TbValue *item) {
  TbValue *list = cJSON_GetObjectItemCaseSensitive(state, key);
  cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(state, key), item);
  return item;
}

static void add_pair(TbValue *state, const char *key, const char *a, const char *b) {
  add_item(state, key, cJSON_CreateStringArray((const char *[]){a, b}, 2));
}

static void describe_motion(TbWorld *world, TbEntity entity, TbValue *state) {
  Motion motion = capture_motion(world, tb_slot_of(entity));
  TbValue *item = NULL;
  for (const Part *part = PARTS; part < PARTS + TB_COUNT(PARTS); part++) {
    const double *numbers = numbers_of(&motion, part);
    bool is_zero = true;
    for (int i = 0; i < count_of(part); i++) is_zero &= numbers[i] == 0;
    if (is_zero) continue;
    if (!item) {
      item = add_item(state, "motion", cJSON_CreateObject());
      cJSON_AddStringToObject(item, "id", tb_entity_id(world, entity));
    }
    cJSON_AddItemToObject(item, part->name,
                          count_of(part) == 1 ? cJSON_CreateNumber(*numbers)
                                              : cJSON_CreateDoubleArray(numbers, count_of(part)));
  }
}

static void describe_pairs(TbWorld *world, TbEntity entity, TbValue *state) {
  const TbLink *link = tb_link(world, tb_slot_of(entity));
  uint64_t serial = tb_record(world, tb_slot_of(entity))->serial;
  for (int i = 0; link->relations && i < link->relations->ignored.count; i++) {
    const TbRecord *other = tb_record(world, link->relations->ignored.items[i]);
    if (other->serial > serial)
      add_pair(state, "ignoring", tb_entity_id(world, entity), tb_entity_id(world, other->entity));
  }
  if (link->fixture == TB_NONE) return;
  tb_each_edge (edge, link->space, tb_fixture(link->space, link->fixture)) {
    const TbPair *pair = tb_pair(link->space, edge / 2);
    if (pair->is_passing && edge % 2 == 0)
      add_pair(state, "passing", tb_entity_id(world, entity),
               tb_entity_id(world, tb_fixture(link->space, pair->fixtures[1])->entity));
  }
}

// Only where they differ from game.json, so that later edits to the rest of that still count.
static void describe_layers(const TbWorld *world, TbValue *state) {
  const TbLayers *layers = &world->layers;
  TbLayers listed;
  tb_layers_init(&listed);
  tb_json_each (pair, tb_json_member(world->settings, "ignore")) {
    int a = tb_layers_find(layers, tb_value_text(pair->child), NULL);
    int b = tb_layers_find(layers, tb_value_text(pair->child->next), NULL);
    if (a != TB_NONE && b != TB_NONE) tb_layers_set_collide(&listed, a, b, false);
  }
  for (int a = 0; a < layers->count; a++) {
    for (int b = a; b < layers->count; b++) {
      if ((layers->collides_with[a] ^ listed.collides_with[a]) >> b & 1)
        add_pair(state, layers->collides_with[a] >> b & 1 ? "layersColliding" : "layersIgnoring",
                 layers->names[a], layers->names[b]);
    }
  }
}

TbValue *tb_state_describe(TbWorld *world) {
  TbValue *state = cJSON_CreateObject();
  tb_reconcile(world);
  describe_layers(world, state);
  tb_array_each (entry, &world->with_trait[TB_TRANSFORM].entries) {
    if (!entry->entity) continue;
    describe_pairs(world, entry->entity, state);
    describe_motion(world, entry->entity, state);
  }
  if (state->child) return state;
  tb_value_free(state);
  return NULL;
}

// ---- Reading

// In the order in which they are restored, as a filter wakes bodies and ends pairs.
enum { LAYERS_COLLIDING, LAYERS_IGNORING, IGNORING, PASSING, MOTION, LIST_COUNT };
static const char *const LISTS[] = {"layersColliding", "layersIgnoring", "ignoring", "passing", "motion"};

static void check_pair(TbReader *reader, const TbValue *pair) {
  if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2 || !tb_value_text(pair->child) ||
      !tb_value_text(pair->child->next))
    tb_reader_fault(reader, "must be a pair of names, such as [\"a\", \"b\"]");
}

static void check_part(TbReader *reader, TbValue *value, const Part *part) {
  if (count_of(part) == 1)
    tb_reader_want_number(reader, value, 0, part->limit);
  else if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != count_of(part))
    tb_reader_fault(reader, "must be a list of %d numbers", count_of(part));
  else
    for (TbValue *item = value->child; item; item = item->next)
      tb_reader_want_number(reader, item, -part->limit, part->limit);
}

static void check_motion(TbReader *reader, const TbValue *item) {
  const char *keys[TB_COUNT(PARTS) + 1] = {"id"};
  for (int i = 0; i < TB_COUNT(PARTS); i++) keys[i + 1] = PARTS[i].name;
  if (!tb_reader_want_object(reader, item)) return;
  if (!tb_value_text(tb_json_member(item, "id"))) tb_reader_fault(reader, "needs the \"id\" of an entity");
  for (TbValue *member = item->child; member; member = member->next) {
    int mark = tb_reader_enter_key(reader, member->string);
    int key = tb_reader_want_name(reader, "key", member->string, keys, TB_COUNT(keys));
    if (key > 0) check_part(reader, member, &PARTS[key - 1]);
    tb_reader_leave(reader, mark);
  }
}

void tb_state_check(TbReader *reader, const TbValue *state) {
  if (!tb_reader_want_object(reader, state)) return;
  tb_json_each (list, state) {
    int mark = tb_reader_enter_key(reader, list->string), index = 0;
    int key = tb_reader_want_name(reader, "key", list->string, LISTS, LIST_COUNT);
    bool is_list = key != TB_NONE && tb_reader_want_list(reader, list);
    for (const TbValue *item = is_list ? list->child : NULL; item; item = item->next) {
      int item_mark = tb_reader_enter_index(reader, index++);
      (key == MOTION ? check_motion : check_pair)(reader, item);
      tb_reader_leave(reader, item_mark);
    }
    tb_reader_leave(reader, mark);
  }
}

static void read_motion(TbWorld *world, const TbValue *item) {
  TbEntity entity = tb_world_find(world, tb_value_text(tb_json_member(item, "id")));
  Motion motion = {0};
  for (const Part *part = PARTS; part < PARTS + TB_COUNT(PARTS); part++) {
    const TbValue *value = tb_json_member(item, part->name);
    double *number = numbers_of(&motion, part);
    if (value && count_of(part) == 1) *number = tb_value_number(value);
    tb_json_each (each, value) *number++ = tb_value_number(each);
  }
  if (entity) restore_motion(world, tb_slot_of(entity), &motion);
}

static void restore_passing(TbWorld *world, TbEntity a, TbEntity b) {
  TbLink first = *tb_link(world, tb_slot_of(a)), second = *tb_link(world, tb_slot_of(b));
  TbSpace *space = first.space;
  if (first.fixture == TB_NONE || second.fixture == TB_NONE || second.space != space ||
      !tb_fixtures_may_pair(space, tb_fixture(space, first.fixture), tb_fixture(space, second.fixture)))
    return;
  int pair = tb_pair_between(space, first.fixture, second.fixture);
  tb_pair(space, pair)->is_passing = true;
}

static void read_pair(TbWorld *world, int list, const TbValue *pair) {
  const char *first = tb_value_text(pair->child), *second = tb_value_text(pair->child->next);
  if (list == LAYERS_COLLIDING || list == LAYERS_IGNORING) {
    tb_world_set_layers_collide(world, first, second, list == LAYERS_COLLIDING);
    return;
  }
  TbEntity a = tb_world_find(world, first), b = tb_world_find(world, second);
  if (a && b && list == IGNORING) tb_entity_ignore(world, a, b, true);
  if (a && b && list == PASSING) restore_passing(world, a, b);
}

void tb_state_restore(TbWorld *world, const TbValue *state) {
  for (int list = 0; list < LIST_COUNT; list++) {
    tb_reconcile(world);
    tb_json_each (item, tb_json_member(state, LISTS[list])) {
      if (list == MOTION)
        read_motion(world, item);
      else
        read_pair(world, list, item);
    }
  }
}
