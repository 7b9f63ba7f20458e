#include "physics/bodies/geometry_cache.h"

static void compute_mass(const TbSpace *space, TbGeometry *geometry) {
  if (!tb_shape_type(geometry->kind)->has_volume) return;
  TbPlacedShape shape = {geometry, TB_ORIGIN};
  for (int i = 0; i < tb_geometry_piece_count(geometry); i++) {
    TbPlacedPiece placed = tb_shape_piece(&shape, i);
    TbMass mass = tb_mass_place(
        space->provider->collision.compute_mass(space->scratch->backend, &placed.piece), placed.pose, 1);
    geometry->mass = tb_mass_combine(geometry->mass, mass);
    double inner_radius = tb_piece_inner_radius(&placed.piece, space->dimensions);
    geometry->inner_radius = i == 0 ? inner_radius : tb_min(geometry->inner_radius, inner_radius);
  }
}

TbGeometry *tb_geometry_take(TbSpace *space, const TbCollider *collider, TbMeshPart part, TbVec3 scale) {
  TbRecipe recipe = {collider, &part, scale, space->dimensions};
  uint64_t key = tb_recipe_key(&recipe);
  int slot = tb_map_get(&space->geometry_by_key, key);
  if (slot == TB_NONE) {
    slot = tb_slots_take(space->pools, &space->geometries);
    TbGeometry *geometry = space->geometries.items[slot] = tb_geometry_create(space->pools, &recipe);
    geometry->key = key;
    compute_mass(space, geometry);
    tb_map_put(&space->geometry_by_key, key, slot);
  }
  space->geometries.items[slot]->users++;
  return space->geometries.items[slot];
}

void tb_geometry_give_back(TbSpace *space, TbGeometry *geometry) {
  if (!geometry || --geometry->users > 0) return;
  int slot = tb_map_get(&space->geometry_by_key, geometry->key);
  space->geometries.items[slot] = NULL;
  tb_slots_release(space->pools, &space->geometries, slot);
  tb_map_remove(&space->geometry_by_key, geometry->key);
  tb_geometry_destroy(space->pools, geometry);
}
