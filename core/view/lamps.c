#include "view/lamps.h"

#include "tumble/camera.h"
#include "tumble/query.h"
#include "world/hierarchy.h"

// From 0 to 1. Its waves never fall into step, so it takes no random numbers.
static double waver(double time) {
  return 0.5 + 0.25 * sin(7.3 * time) + 0.15 * sin(17.9 * time + 1) + 0.1 * sin(31.1 * time + 2);
}

// The share of a flickering light that is left at this moment.
static double steadiness(const TbWorld *world, TbEntity entity, double flicker, double alpha) {
  double time = ((double)world->tick + alpha) * world->tick_length;
  double phase = 12.7 * (double)tb_record(world, tb_slot_of(entity))->serial;
  return 1 - flicker * waver(time + phase);
}

static TbBounds reach_of(TbVec3 position, double radius) {
  return tb_bounds_around(position, tb_vec3(radius, radius, 0));
}

void tb_lamps_gather(TbLamps *list, TbWorld *world, TbBounds view, double alpha) {
  list->count = 0;
  tb_array_each (entry, &world->with_trait[TB_LIGHT_2D].entries) {
    const TbLight2D *light = tb_entity_trait(world, entry->entity, TB_LIGHT_2D);
    TbFrame frame;
    if (!light || !light->enabled || light->intensity * light->radius * light->cone_degrees == 0 ||
        !tb_entity_frame(world, entry->entity, alpha, &frame))
      continue;
    TbVec3 position = tb_pose_apply(tb_frame_pose(frame), tb_times(light->offset, frame.scale));
    position.z = 0;
    if (!tb_bounds_overlap(reach_of(position, light->radius), view)) continue;
    TbVec3 beam = {cos(light->direction) * copysign(1, frame.scale.x),
                   sin(light->direction) * copysign(1, frame.scale.y), 0};
    double intensity = light->intensity * steadiness(world, entry->entity, light->flicker, alpha);
    tb_array_push(list, (TbLamp){entry->entity, light, position, tb_rotate(frame.rotation, beam), intensity});
  }
}

static TbEntity wearer_of(TbWorld *world, TbEntity entity) {
  for (; entity; entity = tb_entity_parent(world, entity)) {
    const TbCamera *camera = tb_entity_trait(world, entity, TB_CAMERA_3D);
    if (camera && camera->mode == TB_CAMERA_FIRST_PERSON) return camera->memory.followed;
  }
  return TB_NO_ENTITY;
}

void tb_lamps_gather_3d(TbLamps3D *list, TbWorld *world, double alpha) {
  list->count = 0;
  tb_array_each (entry, &world->with_trait[TB_LIGHT_3D].entries) {
    const TbLight3D *light = tb_entity_trait(world, entry->entity, TB_LIGHT_3D);
    TbFrame frame;
    if (!light || !light->enabled || light->intensity * light->radius == 0 ||
        (light->type == TB_SPOT_LIGHT && light->cone_degrees == 0) ||
        !tb_entity_frame(world, entry->entity, alpha, &frame))
      continue;
    TbVec3 position = tb_pose_apply(tb_frame_pose(frame), tb_times(light->offset, frame.scale));
    TbVec3 beam = tb_rotate(frame.rotation, tb_vec3(0, 0, -copysign(1, frame.scale.z)));
    double intensity = light->intensity * steadiness(world, entry->entity, light->flicker, alpha);
    tb_array_push(
        list, (TbLamp3D){entry->entity, light, position, beam, intensity, wearer_of(world, entry->entity)});
  }
}

// The nearest of the entity and those above it that has a body, or TB_NO_ENTITY.
static TbEntity body_of(TbWorld *world, TbEntity entity) {
  while (entity && !tb_entity_trait(world, entity, TB_RIGID_BODY_2D))
    entity = tb_entity_parent(world, entity);
  return entity;
}

static bool is_static(TbWorld *world, TbEntity body) {
  const TbRigidBody *trait = tb_entity_trait(world, body, TB_RIGID_BODY_2D);
  return !trait || trait->type == TB_STATIC;
}

static bool blocks(TbWorld *world, TbEntity entity, const TbLamp *lamp) {
  bool is_tile = tb_entity_trait(world, entity, TB_TILE_COLLIDER) != NULL;
  const TbRenderable *look =
      tb_entity_trait(world, is_tile ? tb_entity_parent(world, entity) : entity, TB_RENDERABLE_2D);
  if ((look && !look->casts_shadow) || tb_entity_is_within(world, lamp->entity, entity)) return false;
  TbEntity body = body_of(world, entity);
  bool moves = !is_static(world, body) || tb_entity_trait(world, entity, TB_CHARACTER_2D);
  return !moves ||
         (lamp->light->shadows == TB_SHADOWS_ALL && !tb_entity_is_within(world, lamp->entity, body));
}

static TbVec3 within_world(TbVec3 point) {
  return tb_lowest(tb_highest(point, tb_splat(-TB_MAX_POSITION)), tb_splat(TB_MAX_POSITION));
}

void tb_lamp_gather_casters(TbDrawables *list, TbWorld *world, const TbLamp *lamp, double alpha) {
  list->count = 0;
  // A query would have physics catch up in the middle of a stuck tick, which a replay would not do.
  if (lamp->light->shadows == TB_SHADOWS_NONE || world->ticking) return;
  TbBounds reach = reach_of(lamp->position, lamp->light->radius);
  TbQuery query = {.dimensions = 2, .origin = within_world(reach.low), .layers = UINT32_MAX};
  TbVec3 corner = within_world(reach.high);
  const TbEntityList *near = tb_query_bounds(world, &query, &corner);
  for (int i = 0; near && i < near->count; i++) {
    TbDrawable caster = {.entity = near->items[i]};
    const TbCollider *collider = tb_entity_trait(world, caster.entity, TB_COLLIDER_2D);
    TbFrame frame;
    if (!collider || !blocks(world, caster.entity, lamp) ||
        !tb_entity_shape(world, caster.entity, &caster.shape) ||
        !tb_entity_frame(world, caster.entity, alpha, &frame))
      continue;
    caster.pose = tb_frame_pose(frame);
    caster.pose.position = tb_pose_apply(caster.pose, tb_times(collider->offset, frame.scale));
    tb_array_push(list, caster);
  }
}
