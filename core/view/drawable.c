#include "view/drawable.h"

#include "tumble/sprite.h"
#include "tumble/tilemap.h"
#include "view/wheel.h"
#include "world/world.h"

static TbColor automatic_color(const TbDrawable *drawable, const TbWorld *world, int dimensions) {
  static const TbColor slate = {112, 130, 160, 255, true}, ground = {176, 184, 190, 255, true};
  // Neighbours in a pile differ, so that each can be told from the next.
  static const TbColor warm[] = {
      {242, 132, 92, 255, true},
      {245, 176, 86, 255, true},
      {232, 104, 112, 255, true},
      {240, 152, 128, 255, true},
  };
  if (drawable->kind != TB_DRAWN_SHAPE) return TB_WHITE;
  if (tb_entity_trait(world, drawable->entity, tb_twin(TB_FLUID_2D, dimensions)))
    return (TbColor){70, 150, 235, 130, true};
  switch (drawable->role) {
  case TB_ROLE_AWAKE:
  case TB_ROLE_ASLEEP: return warm[drawable->entity % TB_COUNT(warm)];
  case TB_ROLE_KINEMATIC: return (TbColor){78, 190, 180, 255, true};
  case TB_ROLE_SENSOR: return (TbColor){255, 220, 90, 170, true};
  default: return tb_drawable_is_plane(drawable) ? ground : slate;
  }
}

static const TbRigidBody *carrying_body(TbWorld *world, TbEntity entity, int dimensions) {
  for (; entity != TB_NO_ENTITY; entity = tb_entity_parent(world, entity)) {
    const TbRigidBody *body = tb_entity_trait(world, entity, tb_twin(TB_RIGID_BODY_2D, dimensions));
    if (body) return body;
  }
  return NULL;
}

static TbRole role_of(const TbRigidBody *body, const TbCollider *collider) {
  if (collider && collider->is_sensor) return TB_ROLE_SENSOR;
  if (!body || body->type == TB_STATIC) return TB_ROLE_STATIC;
  if (body->type == TB_KINEMATIC) return TB_ROLE_KINEMATIC;
  return body->is_sleeping ? TB_ROLE_ASLEEP : TB_ROLE_AWAKE;
}

// Fills in all but the shape and the colour.
static bool describe(TbDrawable *drawable, TbWorld *world, TbEntity entity, int dimensions, double alpha) {
  TbFrame frame;
  if (!tb_entity_frame(world, entity, alpha, &frame)) return false;
  if (dimensions == 2) frame.position.z = frame.scale.z = 0;
  const TbCollider *collider = tb_entity_trait(world, entity, tb_twin(TB_COLLIDER_2D, dimensions));
  const TbRigidBody *body = carrying_body(world, entity, dimensions);
  drawable->entity = entity;
  drawable->index = tb_record(world, tb_slot_of(entity))->serial;
  drawable->pose = (TbPose){frame.position, frame.rotation};
  drawable->scale = frame.scale;
  drawable->role = role_of(body, collider);
  drawable->has_collider = collider != NULL;
  drawable->is_one_way = collider && collider->one_way;
  drawable->can_turn = body && body->type != TB_STATIC && !body->fixed_rotation;
  return true;
}

static void move_to_collider(TbDrawable *drawable, TbWorld *world, int dimensions) {
  const TbCollider *collider = tb_entity_trait(world, drawable->entity, tb_twin(TB_COLLIDER_2D, dimensions));
  drawable->pose.position = tb_pose_apply(drawable->pose, tb_times(collider->offset, drawable->scale));
}

#define FIGURE_KIND(id, name_2d, name_3d, needs, source, ...) TB_IF_PRIMITIVE(source, TB_SHAPE_##id, )

// A round shape stays round, as a collider does.
static TbShapeView figure_of(const TbRenderable *look, TbVec3 scale) {
  static const TbShapeKind kinds[] = {[TB_FIGURE_COLLIDER] = TB_SHAPE_BOX, TB_SHAPE_TYPES(FIGURE_KIND)};
  TbShapeView figure = {.kind = kinds[look->shape], .units = 1, .is_flipped = scale.y < 0};
  TbShapeHeight height = tb_shape_type(figure.kind)->height;
  scale = tb_abs(scale);
  double across = tb_max(scale.x, scale.z);
  figure.half_size = tb_times(look->half_size, scale);
  figure.radius = look->radius * (height == TB_HEIGHT_NO ? tb_max(across, scale.y) : across);
  if (height == TB_HEIGHT_STEM) figure.half_size.y = look->half_height * scale.y;
  return figure;
}

static void show_cel(TbDrawable *drawable, const TbCel *cel) {
  const TbRenderable *look = drawable->look;
  double start[2], length[2] = {cel->region.width, cel->region.height};
  for (int axis = 0; axis < 2; axis++) {
    int given = look->size[axis] > 0 ? axis : 1 - axis;
    double unit = look->size[given] > 0 && cel->size[given] > 0 ? look->size[given] / cel->size[given] : 1;
    if (look->billboard && look->size[given] == 0) unit = 1 / tb_max(cel->size[1], 1);
    if (look->flip[axis] != (axis == 0 && cel->is_mirrored)) unit = -unit;
    start[axis] = look->offset[axis] + (cel->offset[axis] - look->pivot[axis] * cel->size[axis]) * unit;
    length[axis] *= unit;
  }
  drawable->kind = TB_DRAWN_SPRITE;
  drawable->image = cel->image;
  drawable->region = cel->region;
  drawable->area = (TbRectangle){start[0], start[1], length[0], length[1]};
}

void tb_drawable_show_image(TbDrawable *drawable, const TbImage *image) {
  TbRectangle region = tb_image_region(image, drawable->look->region);
  show_cel(drawable, &(TbCel){image, region, .size = {region.width, region.height}});
}

static void show_tiles(TbDrawable *drawable, TbRectangle area) {
  const double *offset = drawable->look->offset;
  drawable->kind = TB_DRAWN_TILES;
  drawable->area = (TbRectangle){area.x + offset[0], area.y + offset[1], area.width, area.height};
}

static void find_sprite(TbDrawable *drawable, TbWorld *world, const TbRecord *record) {
  const char *path = drawable->look->image;
  const TbImage *image = path && *path ? tb_world_image(world, path) : NULL;
  TbCel cel;
  if (tb_record_trait(record, TB_SPRITE_ANIMATOR) && tb_sprite_cel(world, drawable->entity, &cel))
    show_cel(drawable, &cel);
  else if (image)
    tb_drawable_show_image(drawable, image);
}

// False if it has nothing to show in place of its shape.
static bool find_picture(TbDrawable *drawable, TbWorld *world, int dimensions) {
  const TbRecord *record = tb_record(world, tb_slot_of(drawable->entity));
  const TbMapObject *object = tb_record_trait(record, TB_MAP_OBJECT);
  TbRectangle area = {0};
  if (dimensions == 3) {
    if (drawable->look->billboard) find_sprite(drawable, world, record);
    if (drawable->image && drawable->look->billboard != TB_BILLBOARD_FIXED)
      drawable->pose.rotation = TB_NO_ROTATION;
  } else if (tb_record_trait(record, TB_TILE_LAYER)) {
    tb_tile_layer_area(world, drawable->entity, &area);
    show_tiles(drawable, area);
  } else if (object && object->text && *object->text) {
    show_tiles(drawable,
               (TbRectangle){-object->width / 2, -object->height / 2, object->width, object->height});
  } else {
    find_sprite(drawable, world, record);
  }
  return drawable->kind != TB_DRAWN_SHAPE;
}

// A sprite's sizes are 0 until they are given, so only those under 0 leave nothing of it.
static bool has_size(const TbDrawable *drawable, bool is_figure, int dimensions) {
  const TbRenderable *look = drawable->look;
  if (drawable->kind == TB_DRAWN_SPRITE)
    return tb_min(tb_min(look->size[0], look->size[1]), tb_min(look->region.width, look->region.height)) >= 0;
  if (!is_figure || drawable->mesh) return true;
  TbVec3 half_size = look->half_size;
  TbShapeRadius radius = tb_shape_type(drawable->shape.kind)->radius;
  if (radius == TB_RADIUS_NO)
    return half_size.x > 0 && half_size.y > 0 && (dimensions == 2 || half_size.z > 0);
  return look->radius > 0 && (radius == TB_RADIUS_ALL || look->half_height > 0);
}

bool tb_drawable_describe(TbDrawable *drawable, TbWorld *world, TbEntity entity, int dimensions,
                          double alpha) {
  const TbRenderable *look = tb_entity_trait(world, entity, tb_twin(TB_RENDERABLE_2D, dimensions));
  *drawable = (TbDrawable){.look = look, .alpha = alpha, .order = look->order};
  if (!look->visible || !describe(drawable, world, entity, dimensions, alpha)) return false;
  const TbRecord *record = tb_record(world, tb_slot_of(entity));
  drawable->effect = tb_record_trait(record, dimensions == 2 ? TB_EFFECT_2D : TB_EFFECT_3D);
  drawable->slices = tb_record_trait(record, TB_NINE_SLICE);
  bool is_figure = false;
  if (!find_picture(drawable, world, dimensions)) {
    bool borrows = look->shape == TB_FIGURE_COLLIDER && drawable->has_collider;
    is_figure = !borrows || !tb_entity_shape(world, entity, &drawable->shape);
    if (is_figure) drawable->shape = figure_of(look, drawable->scale);
    if (look->mesh && *look->mesh) drawable->mesh = tb_world_mesh(world, look->mesh);
    if (drawable->mesh && tb_model_is_posed(world, entity, drawable->mesh)) drawable->posed_in = world;
    if (!is_figure && !drawable->mesh) move_to_collider(drawable, world, dimensions);
  }
  drawable->color = look->color.is_set ? look->color : automatic_color(drawable, world, dimensions);
  return has_size(drawable, is_figure, dimensions);
}

void tb_drawables_gather_art(TbDrawables *list, TbWorld *world, int dimensions, double alpha) {
  const TbEntityList *entities = tb_world_with_trait(world, tb_twin(TB_RENDERABLE_2D, dimensions));
  list->count = 0;
  tb_array_each (entity, entities) {
    if (!tb_drawable_describe(tb_array_add(list), world, *entity, dimensions, alpha))
      list->count--;
    else if (dimensions == 3)
      tb_drawables_dress_wheel(list, world);
  }
}

bool tb_drawable_describe_collider(TbDrawable *drawable, TbWorld *world, TbEntity entity, int dimensions) {
  *drawable = (TbDrawable){0};
  if (!tb_entity_shape(world, entity, &drawable->shape) || !describe(drawable, world, entity, dimensions, 1))
    return false;
  move_to_collider(drawable, world, dimensions);
  return true;
}

void tb_drawables_gather_colliders(TbDrawables *list, TbWorld *world, int dimensions) {
  const TbEntityList *entities = tb_world_with_trait(world, tb_twin(TB_COLLIDER_2D, dimensions));
  list->count = 0;
  for (int i = 0; i < entities->count; i++)
    if (!tb_drawable_describe_collider(tb_array_add(list), world, entities->items[i], dimensions))
      list->count--;
}

int tb_drawable_compare(const void *first, const void *second) {
  const TbDrawable *a = first, *b = second;
  return a->order != b->order ? tb_compare(a->order, b->order) : tb_compare(a->index, b->index);
}

static TbBounds include(TbBounds bounds, const TbVec3 *points, int count, TbVec3 scale, TbPose pose) {
  for (int i = 0; i < count; i++) {
    TbVec3 point = tb_pose_apply(pose, tb_times(points[i], scale));
    bounds = tb_bounds_union(bounds, (TbBounds){point, point});
  }
  return bounds;
}

static TbBounds bounds_of_area(const TbDrawable *drawable) {
  TbRectangle area = drawable->area;
  TbVec3 half_size = tb_times(tb_vec3(area.width / 2, area.height / 2, 0), drawable->scale);
  TbVec3 center = tb_add(tb_times(tb_vec3(area.x, area.y, 0), drawable->scale), half_size);
  return tb_bounds_place(tb_bounds_around(center, tb_abs(half_size)), drawable->pose);
}

// One that turns takes up the room of a cylinder, which is all that it covers from level views.
static TbBounds bounds_of_billboard(const TbDrawable *drawable) {
  TbDrawable flat = *drawable;
  flat.area.y = -drawable->area.y - drawable->area.height;
  if (drawable->look->billboard == TB_BILLBOARD_FIXED) return bounds_of_area(&flat);
  flat.pose = TB_ORIGIN;
  TbBounds own = bounds_of_area(&flat);
  double radius = tb_max(own.high.x, -own.low.x);
  return (TbBounds){tb_add(drawable->pose.position, tb_vec3(-radius, own.low.y, -radius)),
                    tb_add(drawable->pose.position, tb_vec3(radius, own.high.y, radius))};
}

const TbVec3 *tb_drawable_triangles(const TbDrawable *drawable, TbTriangles *room, int *point_count) {
  const TbMesh *mesh = drawable->mesh;
  *point_count = mesh->point_count;
  if (!drawable->posed_in) return mesh->points;
  TbModelPose pose = tb_model_pose(drawable->posed_in, drawable->entity, mesh, drawable->alpha);
  tb_posed_triangles(room, mesh->model, &pose);
  *point_count = room->count;
  return room->items;
}

static TbBounds bounds_of_mesh(const TbDrawable *drawable) {
  TbTriangles room = {0};
  int count;
  const TbVec3 *points = tb_drawable_triangles(drawable, &room, &count);
  TbBounds bounds = include(TB_NO_BOUNDS, points, count, drawable->scale, drawable->pose);
  tb_array_free(&room);
  return bounds;
}

TbBounds tb_drawable_bounds(const TbDrawable *drawable) {
  const TbShapeView *shape = &drawable->shape;
  TbPose pose = drawable->pose;
  TbBounds bounds = TB_NO_BOUNDS;
  if (tb_drawable_is_billboard(drawable)) return bounds_of_billboard(drawable);
  if (drawable->kind != TB_DRAWN_SHAPE) return bounds_of_area(drawable);
  if (drawable->mesh) return bounds_of_mesh(drawable);

  const TbShapeType *type = tb_shape_type(shape->kind);
  if (type->source != TB_FROM_SIZES) {
    for (const TbSpan *span = shape->polygons; span < shape->polygons + shape->polygon_count; span++)
      bounds = include(bounds, shape->points + span->first, span->count, tb_splat(shape->units), pose);
    return bounds;
  }
  TbVec3 half_size = tb_scale(shape->half_size, shape->units);
  double radius = shape->radius * shape->units, cap = type->radius == TB_RADIUS_ALL ? radius : 0;
  if (type->height == TB_HEIGHT_NO) return tb_bounds_around(pose.position, tb_splat(radius));
  if (type->height == TB_HEIGHT_STEM) half_size = tb_vec3(radius, half_size.y + cap, radius);
  return tb_bounds_place(tb_bounds_around(TB_ZERO, half_size), pose);
}
