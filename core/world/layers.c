#include "world/layers.h"

#include "world/world.h"

#include <string.h>

void tb_layers_init(TbLayers *layers) {
  memset(layers->collides_with, 0xff, sizeof layers->collides_with);
  layers->names[0] = TB_DEFAULT_LAYER;
  layers->count = 1;
}

bool tb_layers_add(TbPools *pools, TbLayers *layers, const char *name, TbText *why) {
  if (!*name) return tb_text_refuse(why, "a layer needs a name");
  if (tb_layers_find(layers, name, NULL) != TB_NONE)
    return tb_text_refuse(why, "\"%s\" is listed twice", name);
  if (layers->count == TB_MAX_LAYERS)
    return tb_text_refuse(why, "\"%s\" is one too many: a game has at most %d layers, \"%s\" included", name,
                          TB_MAX_LAYERS, TB_DEFAULT_LAYER);
  layers->names[layers->count++] = tb_pools_copy_text(pools, name);
  return true;
}

int tb_layers_find(const TbLayers *layers, const char *name, TbText *why) {
  for (int i = 0; i < layers->count; i++)
    if (strcmp(layers->names[i], name) == 0) return i;
  if (why) {
    tb_text_append(why, "no layer \"%s\" in the game's \"layers\"", name);
    tb_text_append_options(why, name, layers->names, layers->count);
  }
  return TB_NONE;
}

static uint32_t with_bit(uint32_t mask, int bit, bool set) {
  return set ? mask | 1U << bit : mask & ~(1U << bit);
}

void tb_layers_set_collide(TbLayers *layers, int a, int b, bool collide) {
  layers->collides_with[a] = with_bit(layers->collides_with[a], b, collide);
  layers->collides_with[b] = with_bit(layers->collides_with[b], a, collide);
}

uint32_t tb_world_layer_bit(TbWorld *world, const char *name) {
  int layer = tb_layers_find(&world->layers, name, tb_world_new_error(world));
  return layer == TB_NONE ? 0 : 1U << layer;
}

bool tb_world_set_layers_collide(TbWorld *world, const char *a, const char *b, bool collide) {
  TbText *why = tb_world_new_error(world);
  int first = tb_layers_find(&world->layers, a, why);
  int second = first == TB_NONE ? TB_NONE : tb_layers_find(&world->layers, b, why);
  if (second == TB_NONE) return false;
  if ((world->layers.collides_with[first] >> second & 1) == collide) return true;
  tb_layers_set_collide(&world->layers, first, second, collide);
  for (TbTrait trait = TB_COLLIDER_2D; trait <= TB_COLLIDER_3D; trait++) {
    tb_array_each (entry, &world->with_trait[trait].entries) {
      const TbCollider *collider = tb_entity_trait(world, entry->entity, trait);
      if (collider && collider->layer && (strcmp(collider->layer, a) == 0 || strcmp(collider->layer, b) == 0))
        tb_world_mark(world, tb_slot_of(entry->entity), TB_DIRTY_FILTER);
    }
  }
  return true;
}
