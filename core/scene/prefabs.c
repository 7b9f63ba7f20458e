#include "scene/prefabs.h"

#include "base/json_source.h"
#include "base/path.h"

#include <string.h>

enum { MAX_PREFAB_DEPTH = 32 };

static TbBulk gather(TbPrefabs *prefabs, TbReader *reader, const TbValue *definitions);

// A long string counts for as many values as would take its memory.
static double count_values(const TbValue *value) {
  size_t length =
      (value->string ? strlen(value->string) : 0) + (value->valuestring ? strlen(value->valuestring) : 0);
  size_t own = 1 + length / sizeof *value;
  double count = (double)own;
  tb_json_each (item, value) count += count_values(item);
  return count;
}

static TbPrefab *find(const TbPrefabs *prefabs, const char *given) {
  char *path = tb_path_tidy(given);
  TbPrefab *prefab = tb_registry_find(&prefabs->by_path, path);
  free(path);
  return prefab;
}

static TbPrefab *read_prefab(TbPrefabs *prefabs, TbReader *reader, const char *path) {
  TbPrefab *prefab = tb_alloc(sizeof *prefab);
  *prefab = (TbPrefab){.path = tb_path_tidy(path), .bulk.entities = 1};
  tb_registry_add(&prefabs->by_path, prefab->path, prefab);
  TbValue *definition = prefab->definition = tb_reader_open(reader, prefab->path);
  int mark = tb_reader_enter_file(reader, prefab->path, definition);
  prefab->is_sound =
      definition && tb_reader_want_object(reader, definition) && tb_reader_want_version(reader, definition);
  if (definition && prefab->is_sound) {
    cJSON_DeleteItemFromObjectCaseSensitive(definition, "version");
    prefab->is_being_read = true;
    prefabs->depth++;
    prefab->bulk = gather(prefabs, reader, definition);
    prefab->bulk.values += count_values(definition);
    prefab->bulk.depth++;
    prefabs->depth--;
    prefab->is_being_read = false;
  }
  tb_reader_leave(reader, mark);
  return prefab;
}

static TbBulk use_prefab(TbPrefabs *prefabs, TbReader *reader, const char *path) {
  TbPrefab *prefab = find(prefabs, path);
  if (!prefab && prefabs->depth < MAX_PREFAB_DEPTH) prefab = read_prefab(prefabs, reader, path);
  bool is_cycle = prefab && prefab->is_being_read;
  if (prefab && !is_cycle && prefabs->depth + prefab->bulk.depth <= MAX_PREFAB_DEPTH) return prefab->bulk;
  if (is_cycle)
    tb_reader_fault(reader, "\"%s\" contains itself; break the cycle", prefab->path);
  else
    tb_reader_fault(reader, "prefabs nest at most %d deep", MAX_PREFAB_DEPTH);
  prefabs->is_too_deep = true;
  return (TbBulk){0};
}

static void add_bulk(TbBulk *sum, TbBulk part) {
  sum->entities += part.entities;
  sum->values += part.values;
  if (part.depth > sum->depth) sum->depth = part.depth;
}

// Only the values of prefabs are counted: the rest have passed the limit on a file already.
static TbBulk gather(TbPrefabs *prefabs, TbReader *reader, const TbValue *definitions) {
  bool is_list = cJSON_IsArray(definitions);
  const char *path = tb_value_text(tb_json_member(definitions, "prefab"));
  int mark = tb_reader_enter_key(reader, "prefab"), index = 0;
  TbBulk bulk = path ? use_prefab(prefabs, reader, path) : (TbBulk){.entities = !is_list};
  tb_reader_leave(reader, mark);
  if (!is_list) tb_reader_enter_key(reader, "children");
  const TbValue *list = is_list ? definitions : tb_json_member(definitions, "children");
  // The exact depth is checked as they are made. This keeps the stack within bounds.
  if (reader->trail.count > 4 * TB_MAX_DEPTH && !prefabs->is_too_deep) {
    tb_reader_fault(reader, "entities nest at most %d deep", TB_MAX_DEPTH);
    prefabs->is_too_deep = true;
  }
  for (const TbValue *child = list ? list->child : NULL; child && !prefabs->is_too_deep;
       child = child->next) {
    int inner = tb_reader_enter_index(reader, index++);
    add_bulk(&bulk, gather(prefabs, reader, child));
    tb_reader_leave(reader, inner);
  }
  tb_reader_leave(reader, mark);
  return bulk;
}

bool tb_prefabs_gather(TbPrefabs *prefabs, TbReader *reader, const TbValue *definitions) {
  TbBulk bulk = gather(prefabs, reader, definitions);
  if (prefabs->is_too_deep) return false;
  double entities = bulk.entities + tb_slots_size(&reader->world->records);
  if (entities > TB_MAX_ENTITIES)
    return tb_reader_fault(reader, "would bring the world to %.0f entities, and the limit is %d%s", entities,
                           TB_MAX_ENTITIES, bulk.depth > 1 ? "; look for prefabs that multiply" : "");
  return bulk.values <= TB_MAX_JSON_VALUES ||
         tb_reader_fault(reader,
                         "its prefabs come to %.0f values, and the limit is %d; use fewer or smaller ones",
                         bulk.values, TB_MAX_JSON_VALUES);
}

const TbPrefab *tb_prefabs_find(const TbPrefabs *prefabs, const char *path) {
  const TbPrefab *prefab = find(prefabs, path);
  return prefab && prefab->is_sound ? prefab : NULL;
}

static void release_prefab(void *item) {
  TbPrefab *prefab = item;
  free(prefab->path);
  tb_value_free(prefab->definition);
}

void tb_prefabs_release(TbPrefabs *prefabs) { tb_registry_free(&prefabs->by_path, release_prefab); }
