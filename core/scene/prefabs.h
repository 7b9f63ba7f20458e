// The prefabs that a load uses. They are all read before any entity is made, which shows how large it will
// be.
#pragma once

#include "base/registry.h"
#include "scene/reader.h"

// Doubles, since prefabs multiply.
typedef struct TbBulk {
  double entities, values;
  int depth; // of prefabs within prefabs
} TbBulk;

typedef struct TbPrefab {
  char *path;
  TbValue *definition;
  TbBulk bulk;
  bool is_sound, is_being_read;
} TbPrefab;

// All zero is none.
typedef struct TbPrefabs {
  TbRegistry by_path;
  int depth;
  bool is_too_deep;
} TbPrefabs;

// Reads the prefabs of a definition, or of a list of them, and reports their faults as files. False, after a
// fault, if the entities would be past a limit.
bool tb_prefabs_gather(TbPrefabs *prefabs, TbReader *reader, const TbValue *definitions);
// The one that a definition's "prefab" names, or NULL if it had a fault.
const TbPrefab *tb_prefabs_find(const TbPrefabs *prefabs, const char *path);
void tb_prefabs_release(TbPrefabs *prefabs);
