#include "player/drawable.h"

#include "tumble/entity.h"
#include "tumble/world.h"

static TbColor automatic_color(TbRole role, TbEntity entity) {
  // Neighbours in a pile differ, so that each can be told from the next.
  static const TbColor warm[] = {
      {242, 132, 92, 255, true},
      {245, 176, 86, 255, true},
      {232, 104, 112, 255, true},
      {240, 152, 128, 255, true},
  };
  switch (role) {
  case TB_ROLE_DYNAMIC: return warm[entity % TB_COUNT(warm)];
  case TB_ROLE_KINEMATIC: return (TbColor){78, 190, 180, 255, true};
  case TB_ROLE_SENSOR: return (TbColor){255, 220, 90, 170, true};
  default: return (TbColor){112, 130, 160, 255, true};
  }
}

static const TbRigidBody *carrying_body(TbWorld *world, TbEntity entity, int dimensions) {
  for (; entity != TB_NO_ENTITY; entity = tb_entity_parent(world, entity)) {
    const TbRigidBody *body = tb_entity_trait(world, entity, tb_trait_twin(TB_RIGID_BODY_2D, dimensions));
    if (body) return body;
  }
  return NULL;
}

static TbRole role_of(const TbRigidBody *body, const TbCollider *collider) {
  if (collider && collider->is_sensor) return TB_ROLE_SENSOR;
  if (!body || body->type == TB_STATIC) return TB_ROLE_STATIC;
  return body->type == TB_KINEMATIC ? TB_ROLE_KINEMATIC : TB_ROLE_DYNAMIC;
}

// A ball stays round, as its collider does.
static TbVec3 ball_size(double radius, TbVec3 scale) {
  radius *= tb_max(fabs(scale.x), tb_max(fabs(scale.y), fabs(scale.z)));
  return tb_vec3(copysign(radius, scale.x), copysign(radius, scale.y), copysign(radius, scale.z));
}

static void set_shape(TbDrawable *drawable, const TbRenderable *look, const TbCollider *collider,
                      TbVec3 scale) {
  bool borrowed = look->shape == TB_FIGURE_COLLIDER && collider;
  TbShapeKind own = look->shape == TB_FIGURE_BALL ? TB_SHAPE_BALL : TB_SHAPE_BOX;
  drawable->shape = borrowed ? collider->shape : own;
  drawable->half_size = drawable->shape == TB_SHAPE_BALL
                            ? ball_size(borrowed ? collider->radius : look->radius, scale)
                            : tb_times(borrowed ? collider->half_size : look->half_size, scale);
}

void tb_drawables_gather(TbDrawables *list, TbWorld *world, int dimensions, double alpha) {
  TbTrait trait = tb_trait_twin(TB_RENDERABLE_2D, dimensions);
  const TbEntityList *entities = tb_world_with_trait(world, trait);
  list->count = 0;
  for (int i = 0; i < entities->count; i++) {
    TbEntity entity = entities->items[i];
    const TbRenderable *look = tb_entity_trait(world, entity, trait);
    TbFrame frame;
    if (!look->visible || !tb_entity_frame(world, entity, alpha, &frame)) continue;
    if (dimensions == 2) frame.position.z = frame.scale.z = 0;

    const TbCollider *collider = tb_entity_trait(world, entity, tb_trait_twin(TB_COLLIDER_2D, dimensions));
    const TbRigidBody *body = carrying_body(world, entity, dimensions);
    TbRole role = role_of(body, collider);
    TbDrawable drawable = {
        .pose = {frame.position, frame.rotation},
        .color = look->color.is_set ? look->color : automatic_color(role, entity),
        .role = role,
        .has_collider = collider != NULL,
        .can_turn = body && body->type != TB_STATIC && !body->fixed_rotation,
        .order = look->order,
        .index = i,
    };
    set_shape(&drawable, look, collider, frame.scale);
    tb_array_push(list, drawable);
  }
}

int tb_drawable_compare(const void *first, const void *second) {
  const TbDrawable *a = first, *b = second;
  return a->order != b->order ? tb_compare(a->order, b->order) : tb_compare(a->index, b->index);
}
