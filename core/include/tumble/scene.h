// JSON to world and back. A failed call lists every fault that it found, each with its file, line and path.
#pragma once

#include "tumble/schema.h"
#include "tumble/types.h"
#include "tumble/value.h"

enum { TB_FORMAT_VERSION = 1 };

/// Sets up a new world from a game's folder or a scene file: game.json first, then the scene.
TB_API bool tb_game_open(TbWorld *world, const char *path);
/// Sets up a new world from a folder and settings in the form of game.json. No scene is loaded.
TB_API bool tb_game_configure(TbWorld *world, const char *root, const TbValue *settings);
/// The game's settings as they were given, in the form of game.json, or NULL. The world owns them.
TB_API const TbValue *tb_game_settings(const TbWorld *world);
/// Reads and checks game.json again, and applies nothing. The caller frees the result. NULL with an error.
TB_API TbValue *tb_game_read(TbWorld *world);
/// Takes on the settings of `model`, and adds the layers that only it has. The matrix and the tick rate stay.
/// So do the `extensions`, unless there is a `source` of settings to take those from.
TB_API bool tb_game_revise(TbWorld *world, const TbWorld *model, const TbValue *source);
/// Writes game.json, with the layer matrix as it is now.
TB_API bool tb_game_save(TbWorld *world, const char *path);

/// Adds the entities of a scene, all or none. `path` is relative to the game's folder.
TB_API bool tb_scene_load(TbWorld *world, const char *path);
/// Writes the current state as a scene. The file is replaced whole or not at all.
TB_API bool tb_scene_save(TbWorld *world, const char *path);
/// Creates an entity and its children from a definition in the form that scenes use.
TB_API TbEntity tb_scene_spawn(TbWorld *world, const TbValue *definition, TbEntity parent);

/// The current state as a list of definitions, as a saved scene has it. The caller frees it.
TB_API TbValue *tb_scene_describe(TbWorld *world);
/// For an entity from a spawn that used a prefab, an object with that "definition" and the entities that it
/// "made", each parent before its children. Else NULL. The entity owns it.
TB_API const TbValue *tb_entity_origin(const TbWorld *world, TbEntity entity);

/// Adds a trait with `fields`, an object that may be NULL.
TB_API bool tb_entity_add(TbWorld *world, TbEntity entity, TbTrait trait, const TbValue *fields);
/// Writes a field of any type.
TB_API bool tb_entity_set(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field,
                          const TbValue *value);
/// Reads a field of any type. The caller frees the result.
TB_API TbValue *tb_entity_get(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field);

/// A trait's struct that belongs to no entity, such as the shape for a query. NULL with an error.
TB_API void *tb_trait_parse(TbWorld *world, TbTrait trait, const TbValue *fields);
TB_API void tb_trait_free(TbTrait trait, void *data);
