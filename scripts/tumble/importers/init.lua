-- The kinds of file that come from other tools. `check`, `pack`, the reloader and the editor all go by this table.
local assets = require "tumble.ffi.assets"
local tiles = require "tumble.ffi.tiles"

---@alias tumble.ImporterKind "image"|"mesh"|"font"|"sound"|"shader"|"map"|"tileset"

---Keeps a world's entities that have one trait in step with the files that they name.
---@class tumble.Builder
---@field load fun(self, entities: tumble.Entity[]): string? for new ones; it returns their faults
---@field refresh fun(self, entity: tumble.Entity, field?: string) after a change to its trait
---@field drop fun(self, entity: tumble.Entity) it is being destroyed
---@field followImage fun(self, path: string): string? after that has changed; it returns a fault

---@class tumble.Importer
---@field extensions string with spaces between
---@field verify? fun(world: tumble.World, path: string): string? reads all of a file, and returns its fault
---@field refresh? fun(world: tumble.World, path: string): string? reads it again, and returns its fault
---@field affectsPlay? boolean a change to such a file can change the simulation
---@field trait? string that names such a file, if it makes entities
---@field newBuilder? fun(world: tumble.World, builders?: tumble.Builders): tumble.Builder for that trait

local importers = {}

---@param open fun(world: tumble.World, path: string): any, string?
---@return fun(world: tumble.World, path: string): string?
local function faultOf(open)
  return function(world, path) return (select(2, open(world, path))) end
end

---@type table<tumble.ImporterKind, tumble.Importer>
importers.BY_KIND = {
  image = {
    extensions = "png jpg jpeg",
    verify = function(world, path)
      return faultOf(assets.image)(world, path) or assets.refreshImage(world, path)
    end,
    refresh = assets.refreshImage,
  },
  mesh = {
    extensions = "obj gltf glb",
    verify = faultOf(assets.mesh),
    refresh = assets.refreshMesh,
    affectsPlay = true,
  },
  font = { extensions = "ttf otf fnt", verify = faultOf(assets.font), refresh = assets.refreshFont },
  sound = {
    extensions = "wav ogg",
    verify = faultOf(assets.soundLength),
    refresh = faultOf(assets.soundLength),
  },
  shader = { extensions = "glsl frag", verify = faultOf(assets.shader), refresh = assets.refreshShader },
  map = {
    extensions = tiles.MAP_EXTENSIONS,
    trait = "Tilemap",
    -- Only a game that has a map loads this much code.
    newBuilder = function(world) return require("tumble.importers.tiled.maps").new(world) end,
  },
  tileset = {
    extensions = "tsx tsj",
    trait = "TileLayer",
    newBuilder = function(_, builders) return assert(builders):get("map").layers end,
  },
}

local KINDS = {}
for kind, importer in pairs(importers.BY_KIND) do
  for extension in importer.extensions:gmatch("%S+") do
    KINDS[extension] = kind
  end
end

---@param path string
---@return tumble.ImporterKind? kind by its extension. JSON has none, since only a look inside can tell
function importers.kindOf(path) return KINDS[(path:match("[^/]%.(%w+)$") or ""):lower()] end

return importers
