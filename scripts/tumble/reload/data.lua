-- Applies edits to scenes, prefabs, maps, sheets and game.json. What they come to is worked out in drafts, before and
-- after, and the live world is touched only once all of that has loaded.
local Draft = require "tumble.reload.draft"
local GameSettings = require "tumble.runtime.game_settings"
local assets = require "tumble.ffi.assets"
local origins = require "tumble.reload.origins"
local pairing = require "tumble.reload.pairing"
local pins = require "tumble.reload.pins"
local sources = require "tumble.ffi.sources"

---The ways to use a file. An edit must not break one that worked, even if nothing is using it now.
---@type (fun(draft: tumble.Draft, path: string))[]
local USES = {
  function(draft, path) draft:expand { prefab = path } end,
  function(draft, path) draft:expand { SpriteAnimator = { sheet = path } } end,
  function(draft, path) draft:expandScene(path) end,
}

---The definitions behind each list of handles, which saves the next edit half of its work.
---@type table<number[], table[]>
local remembered = setmetatable({}, { __mode = "k" })

---@class tumble.DataEdit
---@field private world tumble.World
---@field private builders tumble.Builders
---@field private texts table<string, string>
---@field private paths string[]
---@field private origins tumble.Origin[]
---@field private before table[][] the definitions of each origin
---@field private after table[][]
---@field private checks fun(draft: tumble.Draft)[]
---@field private game? table
---@field private gameValue? ffi.cdata*
local DataEdit = {}
DataEdit.__index = DataEdit

---@param draft tumble.Draft
---@private
function DataEdit:readBefore(draft)
  local world, maps, isShared = self.world, self.builders.made.map, false
  for _, path in ipairs(self.paths) do
    for _, mapPath in ipairs(maps and maps:madeFrom(path) or {}) do
      table.insert(self.checks, function(next) origins.expandMap(next, mapPath) end)
    end
    local isOwn = path == world.scene and not (maps and maps:madeFrom(path)[1])
    isShared = isShared or not isOwn
    for _, use in ipairs(isOwn and {} or USES) do
      if pcall(use, draft, path) then table.insert(self.checks, function(next) use(next, path) end) end
    end
  end
  if isShared then
    origins.addMaps(world, maps, self.origins)
    origins.addSpawns(world, self.origins)
  end
  if world.scene then table.insert(self.origins, origins.scene(world)) end
  for i, origin in ipairs(self.origins) do
    self.before[i] = remembered[origin.handles and origin.handles()] or origin.expand(draft)
  end
end

---Loads the behaviours and the maps that definitions name.
---@param draft tumble.Draft
---@param definitions table[]
---@param seen table<string, boolean> maps, by path
---@private
function DataEdit:checkNamed(draft, definitions, seen)
  for _, definition in ipairs(definitions) do
    local script, map =
      definition.Script and definition.Script.path, definition.Tilemap and definition.Tilemap.path
    local scripting = self.world:_scripting()
    if script and not scripting.isInert then scripting.behaviours:classOf(script) end
    if map and not seen[map] then
      seen[map] = true
      self:checkNamed(draft, origins.expandMap(draft, map), seen)
    end
    if definition.children then self:checkNamed(draft, definition.children, seen) end
  end
end

---@param draft tumble.Draft
---@private
function DataEdit:readAfter(draft)
  for _, check in ipairs(self.checks) do
    check(draft)
  end
  local seen = {}
  for _, tilemap in self.world:each("Tilemap") do
    seen[tilemap.path] = true
  end
  for i, origin in ipairs(self.origins) do
    self.after[i] = origin.expand(draft)
    self:checkNamed(draft, self.after[i], seen)
  end
end

---@param method fun(self: tumble.DataEdit, draft: tumble.Draft)
---@private
function DataEdit:inDraft(method)
  local draft = Draft.new(self.world, self.game)
  local ok, fault = pcall(method, self, draft)
  draft:close()
  if not ok then error(fault, 0) end
end

---@private
function DataEdit:prepare()
  self:inDraft(self.readBefore)
  for _, path in ipairs(self.paths) do
    sources.set(self.world, path, self.texts[path])
    if path == GameSettings.FILE then
      self.game, self.gameValue = self.world:_readGame()
      if not self.game then error(self.gameValue, 0) end
    end
  end
  for _, path in ipairs(self.paths) do
    local faults = self.world:_tell("dataChanged", path)
    if faults then error(faults, 0) end
  end
  self:inDraft(self.readAfter)
  if self.game then self.world:_applyGame(self.game, self.gameValue) end
end

---@return string[] faults
---@private
function DataEdit:commit()
  local world, maps, faults = self.world, self.builders.made.map, {}
  local followPins = pins.watch(world)
  for _, path in ipairs(self.paths) do
    if maps then maps:forget(path) end
    faults[#faults + 1] = assets.refreshSheet(world, path)
  end
  for i, origin in ipairs(self.origins) do
    local isSame = pairing.isEqual(self.before[i], self.after[i])
    local ok, fault = true, nil
    if origin.isMap or not isSame then
      ok, fault = pcall(origin.follow, self.before[i], self.after[i], faults, isSame)
    end
    if not ok then table.insert(faults, tostring(fault)) end
    local handles = ok and origin.handles and origin.handles()
    if handles then remembered[handles] = self.after[i] end
  end
  for _, path in ipairs(maps and self.paths or {}) do
    faults[#faults + 1] = maps.layers:followFile(path)
  end
  followPins()
  return faults
end

---Applies all of the files, or none.
---@param world tumble.World
---@param builders tumble.Builders
---@param paths string[]
---@param texts table<string, string>
---@return boolean isApplied
---@return string? fault why not, or else the part of the edit that the live world refused
return function(world, builders, paths, texts)
  local self = {
    world = world,
    builders = builders,
    paths = paths,
    texts = texts,
    origins = {},
    before = {},
    after = {},
    checks = {},
  }
  local old = sources.texts(world)
  local ok, fault = pcall(DataEdit.prepare, setmetatable(self, DataEdit))
  if not ok then
    for _, path in ipairs(paths) do
      sources.set(world, path, old[path])
    end
    return false, tostring(fault)
  end
  local faults = DataEdit.commit(self)
  return true, faults[1] and table.concat(faults, "\n")
end
