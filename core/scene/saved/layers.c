// The layers and their matrix, by name, since the game may have gained some or reordered them.
#include "scene/saved/parts.h"

TB_SAVED_STRUCT(TbLayers, 392);

void tb_save_layers(TbWriter *writer, const TbWorld *world) {
  const TbLayers *layers = &world->layers;
  tb_write_begin(writer, "layers", '[');
  for (int i = 0; i < layers->count; i++) tb_write_text(writer, NULL, layers->names[i]);
  tb_write_end(writer, ']');
  int mark = tb_write_begin(writer, "ignore", '[');
  for (int a = 0; a < layers->count; a++) {
    for (int b = a; b < layers->count; b++)
      if (!(layers->collides_with[a] >> b & 1)) tb_write_ints(writer, NULL, (int[]){a, b}, 2);
  }
  tb_write_end_or_drop(writer, ']', mark);
}

// One that the game has lost is kept, so that its colliders go on as they were. TB_NONE if there is no room.
static int find_layer(TbLoading *loading, const char *name) {
  TbLayers *layers = &loading->world->layers;
  TbText why = {0};
  if (tb_layers_find(layers, name, NULL) == TB_NONE) {
    bool is_kept = tb_layers_add(loading->world->pools, layers, name, &why);
    tb_loading_warn(loading, "the game has no layer \"%.80s\"; it is %s", name,
                    is_kept ? "added" : "left out");
  }
  tb_array_free(&why);
  return tb_layers_find(layers, name, NULL);
}

static void reset_matrix(TbWorld *world) {
  TbLayers *layers = &world->layers;
  for (int i = 0; i < TB_MAX_LAYERS; i++) layers->collides_with[i] = UINT32_MAX;
  tb_json_each (pair, tb_json_member(world->settings, "ignore")) {
    int a = tb_layers_find(layers, tb_value_text(pair->child), NULL);
    int b = tb_layers_find(layers, tb_value_text(pair->child->next), NULL);
    if (a != TB_NONE && b != TB_NONE) tb_layers_set_collide(layers, a, b, false);
  }
}

// A bit that stands for no layer stays where it is if it can, and else takes the place of one that has moved.
static void place_other_bits(int places[TB_MAX_LAYERS], uint32_t taken) {
  for (int bit = 0; bit < TB_MAX_LAYERS; bit++) {
    if (places[bit] == TB_NONE && !(taken >> bit & 1)) taken |= 1U << (places[bit] = bit);
  }
  for (int bit = 0; bit < TB_MAX_LAYERS; bit++) {
    if (places[bit] == TB_NONE) taken |= 1U << (places[bit] = __builtin_ctz(~taken));
  }
}

// The saved matrix holds among the saved layers, and game.json's for those that are new.
void tb_load_layers(TbLoading *loading, const TbValue *object) {
  TbLayers *layers = &loading->world->layers;
  int *places = loading->layer_bits, count = 0;
  uint32_t taken = 0;
  for (int i = 0; i < TB_MAX_LAYERS; i++) places[i] = TB_NONE;
  tb_each_item(name, loading, object, "layers") {
    if (!tb_require(loading, cJSON_IsString(name) && count < TB_MAX_LAYERS, "layers",
                    "must be up to 32 names"))
      break;
    int layer = find_layer(loading, name->valuestring);
    if (layer != TB_NONE && tb_require(loading, !(taken >> layer & 1), "layers", "has a name twice"))
      taken |= 1U << (places[count] = layer);
    count++;
  }
  reset_matrix(loading->world);
  for (int i = 0; i < layers->count; i++) layers->collides_with[i] |= taken >> i & 1 ? taken : 0;
  tb_each_item(pair, loading, object, "ignore") {
    if (!tb_require(loading, cJSON_IsArray(pair) && cJSON_GetArraySize(pair) == 2, "ignore",
                    "must hold pairs"))
      break;
    int a = tb_read_index(loading, pair->child, NULL, count);
    int b = tb_read_index(loading, pair->child->next, NULL, count);
    if (b != TB_NONE && places[a] != TB_NONE && places[b] != TB_NONE)
      tb_layers_set_collide(layers, places[a], places[b], false);
  }
  place_other_bits(places, taken);
}
