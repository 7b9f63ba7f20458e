#include "player/draw3d/draw_list.h"

#include "base/hash.h"
#include "player/draw3d/frustum.h"
#include "player/draw3d/placement.h"
#include "tumble/entity.h"

#include <string.h>

static const TbMaterial PLAIN = {.base_color = {1, 1, 1, 1}, .roughness = 1};
static const TbRenderable NO_LOOK = {0};

static TbTexture *texture_of(const TbResources *resources, const TbMaterial *material) {
  return tb_texture_cache_get_map(resources->textures, &material->maps[TB_BASE_COLOR_MAP],
                                  material->alpha_mode != TB_ALPHA_MODE_OPAQUE);
}

// The Renderable's image takes the place of the material's.
static void cover(TbDrawItem *item, const TbResources *resources, const TbRenderable *look) {
  const TbTextureMap *map = &item->material->maps[TB_BASE_COLOR_MAP];
  const TbImage *image = item->drawable->image;
  if (!image && look->image) image = tb_world_image(resources->world, look->image);
  item->texture =
      image ? tb_texture_cache_get(resources->textures, image) : texture_of(resources, item->material);
  if (!item->texture) return;
  item->sampler.is_nearest = look->filter == TB_SAMPLING_PIXEL || (!image && map->is_pixelated);
  bool repeats = item->instance.tiling > 0 || tb_drawable_is_plane(item->drawable);
  for (int i = 0; i < 2 && !repeats; i++)
    item->sampler.wrap[i] = item->part->has_uvs ? map->wrap[i] : TB_WRAP_CLAMP;
}

static void choose_alpha(TbDrawItem *item, const TbRenderable *look) {
  const TbMaterial *material = item->material;
  bool has_holes = item->texture && !item->texture->is_opaque;
  bool blends = item->drawable->image || material->alpha_mode == TB_ALPHA_MODE_BLEND;
  item->is_blended = blends && (has_holes || item->part->least_alpha < 255);
  if (has_holes || item->part->least_alpha < 255 * material->cutoff) item->cutoff = material->cutoff;
  if (has_holes && look->image && !blends) item->cutoff = 0.5f;
}

static bool is_two_sided(const TbDrawItem *item) {
  if (item->drawable->mesh) return item->material->is_double_sided;
  TbShapeSource source = tb_shape_type(item->drawable->shape.kind)->source;
  return item->drawable->image || source == TB_FROM_TRIANGLES || source == TB_FROM_GRID;
}

static TbVec3 middle_of(const TbModelPart *part) { return tb_lerp(part->bounds.low, part->bounds.high, 0.5); }

// The pixels of a blended part that hide all that is behind them are drawn first, as an opaque item. Sorting
// could not put them in order within the part.
static void add_part(TbDrawList *items, TbDrawItem item, const TbModelPart *part) {
  const TbDrawable *drawable = item.drawable;
  const TbRenderable *look = drawable->look ? drawable->look : &NO_LOOK;
  item.part = part;
  item.material = drawable->mesh ? &drawable->mesh->model->materials.items[part->material] : &PLAIN;
  item.is_two_sided = is_two_sided(&item);
  cover(&item, &items->resources, look);
  choose_alpha(&item, look);
  if (item.is_blended) item.casts_shadow &= drawable->color.a * part->most_alpha >= 127 * 255;

  bool is_faded = drawable->color.a < 255 || item.blend != TB_BLEND_ALPHA;
  bool is_clear = is_faded || item.is_blended || item.has_shader, is_plane = tb_drawable_is_plane(drawable);
  if (is_plane) item.queue = TB_QUEUE_PLANE;
  if (is_clear && !is_faded && (!item.is_blended || part->most_alpha == 255)) {
    TbDrawItem solid = item;
    solid.is_solid_share = true;
    solid.casts_shadow = false;
    tb_array_push(&items->all, solid);
  }
  if (is_clear) item.queue = is_plane ? TB_QUEUE_TRANSPARENT_PLANE : TB_QUEUE_TRANSPARENT;
  if (is_clear && drawable->mesh && !drawable->posed_in)
    item.distance = tb_instance_distance(&item.instance, middle_of(part));
  tb_array_push(&items->all, item);
}

// Its textures are loaded all the same, so that nothing waits for them when it comes into sight.
static void add_unposed(TbDrawList *items, TbDrawItem item) {
  tb_array_each (material, &item.drawable->mesh->model->materials) texture_of(&items->resources, material);
  tb_array_push(&items->all, item);
}

static void add_posed_node(TbDrawList *items, TbDrawItem whole, int node) {
  const TbModelData *data = whole.drawable->mesh->model;
  const TbModelNode *owner = &data->nodes.items[node];
  TbSpan primitives = data->meshes.items[owner->mesh].primitives;
  whole.instance.pose = tb_poses_add_node(&items->poses, data, node);
  whole.pose_digest = tb_hash_bits(whole.pose_digest, node);
  whole.is_skinned = owner->skin != TB_NONE;
  for (int i = primitives.first; i < primitives.first + primitives.count; i++) {
    const TbModelPart *part = &items->resources.models->items[whole.model].parts.items[i];
    if (part->faces.count == 0) continue;
    // One vertex speaks for a skinned primitive.
    const TbMeshPrimitive *primitive = &data->primitives.items[i];
    TbAffine matrix = tb_vertex_matrix(data, &items->poses.pose, node, primitive, (int)primitive->indices[0]);
    TbDrawItem item = whole;
    item.distance = tb_instance_distance(&item.instance, tb_affine_apply(&matrix, middle_of(part)));
    item.is_mirrored ^= tb_affine_determinant(&matrix) < 0;
    add_part(items, item, part);
  }
}

static void add_posed(TbDrawList *items, TbDrawItem whole) {
  const TbModelData *data = whole.drawable->mesh->model;
  tb_poses_begin(&items->poses, whole.drawable);
  whole.pose_digest = tb_hash_bytes(0, items->poses.pose.nodes, data->nodes.count * sizeof(TbAffine));
  whole.pose_digest =
      tb_hash_bytes(whole.pose_digest, items->poses.pose.weights, data->weights.count * sizeof(float));
  for (int node = 0; node < data->nodes.count; node++) {
    if (data->nodes.items[node].mesh != TB_NONE && !items->poses.pose.hidden[node])
      add_posed_node(items, whole, node);
  }
}

static void choose_effect(TbDrawItem *item, const TbRenderable *look) {
  const TbEffect *effect = item->drawable->effect;
  item->blend = look->blend;
  item->has_shader = effect && effect->shader && *effect->shader;
  if (effect && (item->has_shader || effect->flash > 0 || effect->dissolve > 0)) item->effect = effect;
}

static void add_drawable(TbDrawList *items, const TbDrawable *drawable, const TbView3D *view,
                         const TbFrustum *frustum) {
  const TbRenderable *look = drawable->look ? drawable->look : &NO_LOOK;
  TbDrawItem item = {.drawable = drawable, .model = tb_model_cache_find(items->resources.models, drawable)};
  const TbCachedModel *model = &items->resources.models->items[item.model];
  TbBounds bounds = drawable->posed_in ? tb_model_bounds(drawable->posed_in, drawable->entity, drawable->mesh)
                                       : model->bounds;
  if (bounds.low.x > bounds.high.x) return;
  double gap = tb_item_place(&item, look, bounds, view);
  choose_effect(&item, look);
  item.model_size = tb_length_squared(tb_sub(model->bounds.high, model->bounds.low));
  if (drawable->color.a > 0 && tb_frustum_reaches(frustum, item.bounds) &&
      !tb_entity_is_within(items->resources.world, drawable->entity, view->hidden)) {
    item.passes = 1 << TB_VIEW_PASS;
    items->extent.nearest = tb_min(items->extent.nearest, gap);
  }
  item.casts_shadow = look->casts_shadow && !tb_drawable_is_plane(drawable) && drawable->color.a >= 127 &&
                      look->blend != TB_BLEND_ADD;
  double far_side = tb_length(tb_highest(item.bounds.high, tb_negate(item.bounds.low)));
  if (item.casts_shadow) items->extent.farthest = tb_max(items->extent.farthest, far_side);
  if (drawable->posed_in) {
    add_unposed(items, item);
    return;
  }
  tb_array_each (part, &model->parts) add_part(items, item, part);
}

void tb_draw_list_gather(TbDrawList *items, TbResources *resources, const TbDrawables *list,
                         const TbView3D *view) {
  TbFrustum frustum = tb_frustum_of(view);
  items->resources = *resources;
  items->all.count = 0;
  items->extent = (TbDepthRange){.nearest = INFINITY};
  tb_array_each (drawable, list) add_drawable(items, drawable, view, &frustum);
}

static int switches_of(const TbDrawItem *item) {
  return item->is_blended | item->is_two_sided << 1 | item->is_mirrored << 2 | item->is_skinned << 3 |
         item->is_solid_share << 4 | (int)item->blend << 5;
}

// Small models come first, as they tend to stand in front of large ones, whose pixels are then skipped.
static int compare_paint(const TbDrawItem *a, const TbDrawItem *b) {
  if (a->model_size != b->model_size) return tb_compare(a->model_size, b->model_size);
  if (a->model != b->model) return tb_compare(a->model, b->model);
  if (a->part != b->part) return tb_compare(a->part, b->part);
  if (switches_of(a) != switches_of(b)) return tb_compare(switches_of(a), switches_of(b));
  if (a->texture != b->texture) return tb_compare((uintptr_t)a->texture, (uintptr_t)b->texture);
  if (a->effect != b->effect)
    return tb_compare(a->effect ? a->drawable->index + 1 : 0, b->effect ? b->drawable->index + 1 : 0);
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
  for (int i = 0, gathered = items->all.count; i < gathered; i++) {
    TbDrawItem *item = &items->all.items[i];
    if (shadows && item->casts_shadow) item->passes |= tb_shadows_reached_by(shadows, item->bounds);
    if (item->passes && !item->part) add_posed(items, *item);
  }
  tb_poses_upload(&items->poses);
  tb_array_each (item, &items->all) {
    if (!item->casts_shadow) item->passes &= 1 << TB_VIEW_PASS;
    if (item->passes && item->part) tb_array_push(&items->sorted, item);
  }
  tb_array_sort(&items->sorted, compare);
}

bool tb_draw_items_match(const TbDrawItem *a, const TbDrawItem *b) {
  return a->queue == b->queue && !tb_drawable_is_plane(a->drawable) && !tb_item_shows_backs_first(a) &&
         compare_paint(a, b) == 0;
}

uint64_t tb_item_digest(const TbDrawItem *item, const TbResources *resources) {
  const TbInstance *instance = &item->instance;
  uint64_t digest = tb_hash_vec3(resources->models->items[item->model].key, item->drawable->pose.position);
  digest = tb_hash_bytes(digest, instance->rotation, sizeof instance->rotation);
  digest = tb_hash_bytes(digest, instance->scale, sizeof instance->scale);
  digest = tb_hash_bytes(digest, instance->region, sizeof instance->region);
  digest = tb_hash_bytes(digest, &item->drawable->area, sizeof item->drawable->area);
  digest = tb_hash_bits(tb_hash_bits(digest, item->part->faces.first), item->pose_digest);
  if (item->texture) digest = tb_hash_bits(digest, item->texture->handle);
  if (item->effect)
    digest = tb_hash_number(tb_hash_number(digest, item->effect->dissolve), item->effect->grain);
  return item->has_shader ? tb_hash_bits(digest, resources->models->frames) : digest;
}

void tb_draw_list_free(TbDrawList *items) {
  tb_array_free(&items->all);
  tb_array_free(&items->sorted);
  tb_poses_free(&items->poses);
}
