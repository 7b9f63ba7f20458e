-- Finds the files that have changed, hands each to what can apply it, and keeps their faults until they are mended.
local ScriptEdit = require "tumble.reload.scripts"
local applyData = require "tumble.reload.data"
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local instances = require "tumble.reload.instances"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"
local C = require("tumble.ffi.library").C

---@class tumble.Reloader
---@field private world tumble.World
---@field private waiting table<string, string> texts that are not in force; a change to any file may mend them
---@field private faults table<string, string> by path
---@field private failedCalls table<string, string> the errors of `onReload` and `start` at the last change, by path
---@field private applied table<string, boolean> in this reload
local Reloader = {}
Reloader.__index = Reloader

---@param world tumble.World
---@return tumble.Reloader
function Reloader.new(world)
  return setmetatable({ world = world, waiting = {}, faults = {}, failedCalls = {} }, Reloader)
end

---@param refresh fun(core: ffi.cdata*, path: string): boolean?
---@return fun(world: tumble.World, path: string): string?
local function inCore(refresh)
  return function(world, path)
    if refresh(world._handle, path) == false then return ffi.string(C.tb_world_error(world._handle)) end
  end
end

---Each returns a fault, or nothing.
local REFRESHERS = {
  [C.TB_SOURCE_IMAGE] = function(world, path)
    local fault = inCore(C.tb_world_refresh_image)(world, path)
    return fault or world._maps and world._maps:followImage(path) or nil
  end,
  [C.TB_SOURCE_MESH] = inCore(C.tb_world_refresh_mesh),
  [C.TB_SOURCE_FONT] = inCore(C.tb_world_refresh_font),
  [C.TB_SOURCE_SOUND] = function(world, path) return world.sound:_refresh(path) end,
}

---@param file string
---@return boolean
local function exists(file)
  local stream = io.open(file, "rb")
  return stream ~= nil and stream:close() == true
end

---@param world tumble.World
---@param path string
---@return boolean
local function isScript(world, path) return path:find("%.lua$") ~= nil or world._modules.versions[path] ~= nil end

---Data must still lie in the game's folder.
---@param world tumble.World
---@param path string
---@return string? text
---@return string? fault
local function readText(world, path)
  if not isScript(world, path) and not C.tb_world_has_file(world._handle, path) then
    return nil, ffi.string(C.tb_world_error(world._handle))
  end
  return textFile.read(world.root .. "/" .. path)
end

---@param path string
---@param text string
---@param current? string
---@private
function Reloader:offer(path, text, current)
  if text == current and not self.waiting[path] then return end
  self.waiting[path], self.faults[path] = text ~= current and text or nil, nil
end

---A file that is gone counts for nothing, since many editors save by deleting it and renaming another.
---@return table<string, integer>? assets the kind of each that has changed; nil if no file has
---@private
function Reloader:collect()
  local world, assets = self.world, nil
  for source in sources.each(world) do
    local path = C.tb_source_has_changed(world._handle, source, true) and ffi.string(source.path)
    assets = assets or path and {} or nil
    if path and not exists(world.root .. "/" .. path) then
      self.waiting[path], self.faults[path] = nil, nil
    elseif path and source.kind == C.TB_SOURCE_TEXT then
      local text, fault = readText(world, path)
      if text then self:offer(path, text, sources.textOf(source)) end
      self.faults[path] = fault or self.faults[path]
    elseif path then
      assets[ffi.string(source.asset)] = tonumber(source.kind)
    end
  end
  return assets
end

---@param path string
---@param isApplied any
---@param fault? string
---@private
function Reloader:note(path, isApplied, fault)
  self.faults[path] = fault
  if isApplied then
    self.waiting[path], self.applied[path] = nil, true
  end
end

---Files may need each other, as a scene does a new layer. One that is broken must not hold back the rest.
---@param paths string[]
---@private
function Reloader:applyData(paths)
  local isApplied, fault = applyData(self.world, paths, self.waiting)
  for _, path in ipairs(paths) do
    if isApplied or not paths[2] then
      self:note(path, isApplied, fault)
    else
      self:applyData { path }
    end
  end
end

---@param assets table<string, integer>
---@private
function Reloader:apply(assets)
  local world, scripts, data, affectsPlay = self.world, {}, {}, false
  for _, path in ipairs(errors.namesIn(assets)) do
    local fault = REFRESHERS[assets[path]](world, path)
    self:note(path, not fault, fault)
    affectsPlay = affectsPlay or (not fault and assets[path] == C.TB_SOURCE_MESH)
  end
  for _, path in ipairs(errors.namesIn(self.waiting)) do
    if isScript(world, path) then
      scripts[path] = self.waiting[path]
    else
      table.insert(data, path)
    end
  end
  local edit = ScriptEdit.apply(world, scripts)
  for path in pairs(edit.renewed) do
    self:note(path, scripts[path], nil)
  end
  if data[1] then self:applyData(data) end
  for path, fault in pairs(edit.faults) do
    self.faults[path] = fault
  end
  if next(self.applied) then self.failedCalls = instances.notify(world, edit.renewed) end
  for path in pairs(self.applied) do
    affectsPlay = affectsPlay or not assets[path]
  end
  if affectsPlay then world:_endRecording("the game's files have changed") end
end

---@param given table<string, string>
---@return string[] faults
---@return string[] applied
function Reloader:run(given)
  local world, assets = self.world, self:collect()
  for _, path in ipairs(errors.namesIn(given)) do
    self:offer(path, textFile.decode(given[path]), sources.read(world, path))
  end
  self.applied = {}
  if assets or next(given) then
    local repeats = world._repeats
    world._repeats = true
    self:apply(assets or {})
    world._repeats = repeats
  end
  local faults, seen = {}, {}
  for _, byPath in ipairs { self.faults, self.failedCalls } do
    for _, path in ipairs(errors.namesIn(byPath)) do
      if not seen[byPath[path]] then table.insert(faults, byPath[path]) end
      seen[byPath[path]] = true
    end
  end
  return faults, errors.namesIn(self.applied)
end

return Reloader
