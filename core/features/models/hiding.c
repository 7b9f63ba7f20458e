#include "features/models/hiding.h"

#include "features/models/poser.h"

#include <string.h>

typedef struct Entry {
  const char *start, *end;
  const char *rest; // of the list
} Entry;

// Moves on to the next that is not empty.
static bool next_entry(Entry *entry) {
  const char *at = entry->rest ? entry->rest : "";
  while (*at == ',' || *at == ' ') at++;
  entry->start = entry->end = at;
  while (*at && *at != ',') {
    bool is_space = *at == ' ';
    at += *at == '\\' && at[1] ? 2 : 1;
    if (!is_space) entry->end = at;
  }
  entry->rest = at;
  return entry->end > entry->start;
}

static bool matches(const Entry *entry, const char *name) {
  const char *at = entry->start, *after_star = NULL, *tried = NULL;
  while (*name) {
    const char *letter = at + (at + 1 < entry->end && *at == '\\');
    if (at < entry->end && *at == '*') {
      after_star = ++at;
      tried = name;
    } else if (at < entry->end && *letter == *name) {
      at = letter + 1;
      name++;
    } else if (after_star) {
      at = after_star;
      name = ++tried;
    } else {
      return false;
    }
  }
  while (at < entry->end && *at == '*') at++;
  return at == entry->end;
}

void tb_hiding_mark(const TbRig *rig, const char *list, bool *is_named) {
  for (Entry entry = {.rest = list}; next_entry(&entry);)
    for (int i = 0; i < rig->model->nodes.count; i++)
      is_named[i] |= matches(&entry, rig->model->nodes.items[i].name);
}

char *tb_hiding_find_stray(const TbRig *rig, const char *list) {
  for (Entry entry = {.rest = list}; next_entry(&entry);) {
    bool is_found = false;
    tb_array_each (node, &rig->model->nodes) is_found = is_found || matches(&entry, node->name);
    if (is_found) continue;
    TbText stray = {0};
    tb_text_append(&stray, "%.*s", (int)(entry.end - entry.start), entry.start);
    return stray.items;
  }
  return NULL;
}

void tb_hiding_append(TbText *list, const char *name) {
  if (list->count > 0) tb_text_append(list, ", ");
  for (const char *at = name; *at; at++) {
    bool is_special = strchr(",*\\", *at) || (*at == ' ' && (at == name || !at[1]));
    tb_text_append(list, "%s%c", is_special ? "\\" : "", *at);
  }
}

void tb_nodes_inherit(const TbModelData *model, bool *flags) {
  for (int i = 0; i < model->nodes.count; i++)
    if (model->nodes.items[i].parent != TB_NONE) flags[i] |= flags[model->nodes.items[i].parent];
}

const bool *tb_model_hidden(TbWorld *world, int slot, const TbRig *rig) {
  TbPoser *poser = tb_poser(world);
  const TbRenderable *look = tb_record_trait(tb_record(world, slot), TB_RENDERABLE_3D);
  tb_array_resize(&poser->hidden, rig->model->nodes.count);
  tb_array_each (flag, &poser->hidden) *flag = false;
  tb_hiding_mark(rig, look->hidden_nodes, poser->hidden.items);
  tb_each_link (child, link, world, slot) {
    int node = link->is_visible ? TB_NONE : tb_rig_node(rig, link->node_name);
    if (node != TB_NONE) poser->hidden.items[node] = true;
  }
  tb_nodes_inherit(rig->model, poser->hidden.items);
  return poser->hidden.items;
}
