// The events that the last step returned, and those that are queued for the next one to return.
#include "scene/saved/parts.h"

TB_SAVED_STRUCT(TbQueuedEvent, 160);

static const char *const TYPES[] = {"collisionEnter", "collisionStay", "collisionExit", "sensorEnter",
                                    "sensorExit",     "jointBreak",    "crushed",       "targetReached"};

// clang-format off
#define OWNER TbQueuedEvent
static const TbMember EVENT[] = {
  NAMED("type", event.type, TYPES),
  FLAG("removed", event.removed),
  WHOLE("a", event.a),
  WHOLE("b", event.b),
  WHOLE("bodyA", event.body_a),
  WHOLE("bodyB", event.body_b),
  WHOLE("joint", event.joint),
  SIGNED("point", event.point, TB_SAVED_LOAD),
  SIGNED("normal", event.normal, 2),
  SIGNED("velocity", event.relative_velocity, TB_SAVED_LOAD),
  SIGNED("speed", event.speed, TB_SAVED_LOAD),
  SIGNED("impulse", event.impulse, 1e60),
  SIGNED("depth", event.depth, TB_SAVED_LOAD),
  WHOLE("serials", serials),
  {0},
};
#undef OWNER
// clang-format on

static void save_event(TbWriter *writer, const TbQueuedEvent *queued) {
  tb_write_begin(writer, NULL, '{');
  tb_write_members(writer, EVENT, queued, NULL);
  tb_write_end(writer, '}');
}

void tb_save_events(TbWriter *writer, const TbWorld *world) {
  int mark = tb_write_begin(writer, "events", '[');
  tb_array_each (event, &world->physics->scratch->events)
    save_event(writer, &(TbQueuedEvent){.event = *event});
  tb_write_end_or_drop(writer, ']', mark);
  mark = tb_write_begin(writer, "queued", '[');
  tb_array_each (queued, &world->physics->queued) save_event(writer, queued);
  tb_write_end_or_drop(writer, ']', mark);
}

// Its entities may have been destroyed since.
static TbQueuedEvent read_event(TbLoading *loading, const TbValue *item) {
  TbQueuedEvent queued = {0};
  const TbEvent *event = &queued.event;
  tb_read_members(loading, EVENT, &queued, item);
  tb_warn_of_unknown_keys(loading, item, "events", EVENT, NULL);
  TbEntity second = event->type == TB_JOINT_BREAK ? event->joint : event->b;
  tb_require(loading, event->a && (second || event->type == TB_TARGET_REACHED), NULL,
             "lacks one of its entities");
  return queued;
}

static void load_published(TbLoading *loading, const TbValue *item, void *context) {
  TbPhysics *physics = context;
  tb_array_push(&physics->scratch->events, read_event(loading, item).event);
}

static void load_queued(TbLoading *loading, const TbValue *item, void *context) {
  TbPhysics *physics = context;
  tb_pooled_push(loading->world->pools, &physics->queued, read_event(loading, item));
}

void tb_load_events(TbLoading *loading, TbSlice published, TbSlice queued) {
  tb_slice_read_items(loading, published, "events", load_published, loading->world->physics);
  tb_slice_read_items(loading, queued, "queued", load_queued, loading->world->physics);
}
