#include "player/draw3d/draw_list.h"

#include "tumble/entity.h"

#include <string.h>

static const TbMaterial PLAIN = {0};
static const TbRenderable NO_LOOK = {0};

static bool is_hidden(TbWorld *world, TbEntity entity, TbEntity hidden) {
  while (hidden && entity && entity != hidden) entity = tb_entity_parent(world, entity);
  return hidden && entity;
}

// The inward normals of the view's four sides, which all pass through the eye.
static void find_sides(const TbView3D *view, TbVec3 sides[4]) {
  for (int i = 0; i < 4; i++) {
    TbVec3 across = tb_scale(i < 2 ? view->axes.x : view->axes.y, i % 2 ? 1 : -1);
    sides[i] = tb_add_scaled(across, view->axes.z, i < 2 ? -view->spread.x : -view->spread.y);
  }
}

static bool is_within(TbBounds bounds, const TbVec3 sides[4]) {
  TbVec3 middle = tb_add(bounds.high, bounds.low), size = tb_sub(bounds.high, bounds.low);
  for (int i = 0; i < 4; i++)
    if (tb_dot(middle, sides[i]) + tb_dot(size, tb_abs(sides[i])) < 0) return false;
  return true;
}

// A plane is drawn as a square under the eye, so wide that it fades out just short of the horizon.
// Returns the eye's height.
static double spread_plane(TbDrawItem *item, TbPose *pose, TbVec3 *size, const TbRenderable *look) {
  TbVec3 under = tb_pose_unapply(*pose, TB_ZERO);
  double height = tb_max(fabs(under.y), 1e-6), cell = pow(10, round(log10(height / 5)));
  if (look->image) cell = look->tile_size > 0 ? look->tile_size : 1;
  pose->position = tb_pose_apply(*pose, tb_vec3(under.x, 0, under.z));
  *size = tb_splat(600 * height);
  item->grid = tb_vec3(fmod(under.x / cell, 1), fmod(under.z / cell, 1), size->x / cell);
  return height;
}

// Returns the distance to its nearest point.
static double place(TbDrawItem *item, const TbRenderable *look, TbBounds local, TbVec3 eye) {
  const TbQuat upside_down = {1, 0, 0, 0};
  const TbDrawable *drawable = item->drawable;
  TbShapeKind kind = drawable->shape.kind;
  TbPose pose = {tb_sub(drawable->pose.position, eye), drawable->pose.rotation};
  TbVec3 size = tb_model_scale(drawable);
  if (!drawable->mesh && drawable->shape.is_flipped && tb_shape_type(kind)->has_top)
    pose.rotation = tb_quat_multiply(pose.rotation, upside_down);
  double height = tb_drawable_is_plane(drawable) ? spread_plane(item, &pose, &size, look) : 0;

  TbVec3 low = tb_times(local.low, size), high = tb_times(local.high, size), at = pose.position;
  TbBounds bounds = tb_bounds_place((TbBounds){tb_lowest(low, high), tb_highest(low, high)}, pose);
  TbQuat q = pose.rotation;
  TbColor c = drawable->color;
  item->bounds = bounds;
  item->model_size = tb_length_squared(tb_sub(local.high, local.low));
  item->distance = tb_length(tb_lerp(bounds.low, bounds.high, 0.5));
  item->instance = (TbInstance){{at.x, at.y, at.z},
                                {q.x, q.y, q.z, q.w},
                                {size.x, size.y, size.z},
                                {c.r, c.g, c.b, c.a},
                                look->glow,
                                look->gloss,
                                look->tile_size > 0 ? 1 / tb_max(look->tile_size, 1e-9) : 0};
  return tb_max(height, tb_length(tb_highest(bounds.low, tb_lowest(bounds.high, TB_ZERO))));
}

// The Renderable's image takes the place of the material's.
static TbTexture *texture_of(const TbResources *resources, const TbRenderable *look,
                             const TbMaterial *material) {
  const TbImage *image = look->image ? tb_world_image(resources->world, look->image) : NULL;
  const TbEmbeddedImage *inside = material->embedded;
  if (image) return tb_texture_cache_get(resources->textures, image);
  if (material->image) return tb_texture_cache_get_as_stored(resources->textures, material->image, NULL, 0);
  return inside ? tb_texture_cache_get_as_stored(resources->textures, &inside->image, inside->bytes,
                                                 inside->size)
                : NULL;
}

static void cover(TbDrawItem *item, const TbResources *resources, const TbRenderable *look) {
  const TbMaterial *material = item->material;
  item->texture = texture_of(resources, look, material);
  if (!item->texture) return;
  if (!item->texture->is_opaque) item->cutoff = look->image ? 0.5f : material->cutoff;
  item->sampler.is_nearest = look->filter == TB_SAMPLING_PIXEL || (!look->image && material->is_pixelated);
  bool repeats = look->tile_size > 0 || tb_drawable_is_plane(item->drawable);
  for (int i = 0; i < 2 && !repeats; i++)
    item->sampler.wrap[i] = material->has_uvs ? material->wrap[i] : TB_WRAP_CLAMP;
}

static void add_part(TbDrawList *items, TbResources *resources, TbDrawItem item, const TbRenderable *look) {
  const TbDrawable *drawable = item.drawable;
  const TbMaterial *material = drawable->mesh ? &drawable->mesh->finish->materials.items[item.part] : &PLAIN;
  item.material = material;
  cover(&item, resources, look);
  bool is_clear = drawable->color.a < 255 || material->is_blended, is_plane = tb_drawable_is_plane(drawable);
  if (is_clear) item.queue = TB_QUEUE_TRANSPARENT;
  if (is_plane) item.queue = is_clear ? TB_QUEUE_TRANSPARENT_PLANE : TB_QUEUE_PLANE;
  item.casts_shadow = look->casts_shadow && !is_plane && drawable->color.a * (1 - material->clearness) >= 127;
  double far_side = tb_length(tb_highest(item.bounds.high, tb_negate(item.bounds.low)));
  if (item.casts_shadow) items->extent.farthest = tb_max(items->extent.farthest, far_side);
  tb_array_push(&items->all, item);
}

void tb_draw_list_gather(TbDrawList *items, TbResources *resources, const TbDrawables *list,
                         const TbView3D *view) {
  TbVec3 sides[4];
  find_sides(view, sides);
  items->all.count = 0;
  items->extent = (TbDepthRange){.nearest = INFINITY};
  tb_array_each (drawable, list) {
    const TbRenderable *look = drawable->look ? drawable->look : &NO_LOOK;
    TbDrawItem item = {.drawable = drawable, .model = tb_model_cache_find(resources->models, drawable)};
    double gap = place(&item, look, resources->models->items[item.model].bounds, view->eye);
    if (drawable->color.a > 0 && is_within(item.bounds, sides) &&
        !is_hidden(resources->world, drawable->entity, view->hidden)) {
      item.passes = 1 << TB_VIEW_PASS;
      items->extent.nearest = tb_min(items->extent.nearest, gap);
    }
    int parts = drawable->mesh ? drawable->mesh->finish->materials.count : 1;
    for (; item.part < parts; item.part++) add_part(items, resources, item, look);
  }
}

// Small models come first, as they tend to stand in front of large ones, whose pixels are then skipped.
static int compare_paint(const TbDrawItem *a, const TbDrawItem *b) {
  if (a->model_size != b->model_size) return tb_compare(a->model_size, b->model_size);
  if (a->model != b->model) return tb_compare(a->model, b->model);
  if (a->material != b->material) return tb_compare((uintptr_t)a->material, (uintptr_t)b->material);
  if (a->texture != b->texture) return tb_compare((uintptr_t)a->texture, (uintptr_t)b->texture);
  if (a->cutoff != b->cutoff) return tb_compare(a->cutoff, b->cutoff);
  return memcmp(&a->sampler, &b->sampler, sizeof a->sampler);
}

static int compare(const void *first, const void *second) {
  const TbDrawItem *a = *(const TbDrawItem *const *)first, *b = *(const TbDrawItem *const *)second;
  if (a->queue != b->queue) return tb_compare(a->queue, b->queue);
  bool is_opaque = a->queue == TB_QUEUE_OPAQUE;
  int order = is_opaque ? compare_paint(a, b) : 0;
  if (order == 0) order = (is_opaque ? 1 : -1) * tb_compare(a->distance, b->distance);
  return order != 0 ? order : tb_compare(a, b);
}

void tb_draw_list_sort(TbDrawList *items, const TbShadows *shadows) {
  items->sorted.count = 0;
  tb_array_each (item, &items->all) {
    if (shadows && item->casts_shadow) item->passes |= tb_shadows_reached_by(shadows, item->bounds);
    if (item->passes) tb_array_push(&items->sorted, item);
  }
  tb_array_sort(&items->sorted, compare);
}

bool tb_draw_items_match(const TbDrawItem *a, const TbDrawItem *b) {
  return a->queue == b->queue && !tb_drawable_is_plane(a->drawable) && compare_paint(a, b) == 0;
}

void tb_draw_list_free(TbDrawList *items) {
  tb_array_free(&items->all);
  tb_array_free(&items->sorted);
}
