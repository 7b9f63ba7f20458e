-- Finds the files that have changed, hands each to what can apply it, and keeps their faults until they are mended.
local ScriptEdit = require "tumble.reload.scripts"
local applyData = require "tumble.reload.data"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local importers = require "tumble.importers"
local instances = require "tumble.reload.instances"
local ordered = require("tumble.runtime.order").quietPairs
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"

---@class tumble.Reloader
---@field private world tumble.World
---@field private builders tumble.Builders
---@field private revisions tumble.Revisions
---@field private waiting table<string, string> texts that are not in force; a change to any file may mend them
---@field private faults table<string, string> by path
---@field private failedCalls table<string, string> the errors of `onReload` and `start` at the last change, by path
---@field private applied table<string, boolean> in this reload
local Reloader = {}
Reloader.__index = heap.exemptKind(Reloader)

---@param world tumble.World
---@param builders tumble.Builders
---@param revisions tumble.Revisions
---@return tumble.Reloader
function Reloader.new(world, builders, revisions)
  return setmetatable(
    { world = world, builders = builders, revisions = revisions, waiting = {}, faults = {}, failedCalls = {} },
    Reloader
  )
end

---@param file string
---@return boolean
local function exists(file)
  local stream = io.open(file, "rb")
  return stream ~= nil and stream:close() == true
end

---@param world tumble.World
---@param path string
---@return boolean
local function isScript(world, path)
  return path:find("%.lua$") ~= nil or world:_scripting().modules.versions[path] ~= nil
end

---Data must still lie in the game's folder.
---@param world tumble.World
---@param path string
---@return string? text
---@return string? fault
local function readText(world, path)
  local fault = not isScript(world, path) and world:_faultOfFile(path)
  if fault then return nil, fault end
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
---@return table<string, tumble.ImporterKind>? assets the kind of each that has changed; nil if no file has
---@private
function Reloader:collect()
  local world, assets = self.world, nil
  for source in sources.each(world) do
    local path = sources.takeChange(world, source) and sources.pathOf(source)
    assets = assets or path and {} or nil
    if path and not exists(world.root .. "/" .. path) then
      self.waiting[path], self.faults[path] = nil, nil
    elseif path and sources.kindOf(source) == "text" then
      local text, fault = readText(world, path)
      if text then self:offer(path, text, sources.textOf(source)) end
      self.faults[path] = fault or self.faults[path]
    elseif path then
      assets[sources.assetOf(source)] = sources.kindOf(source)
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
  local isApplied, fault = applyData(self.world, self.builders, paths, self.waiting)
  for _, path in ipairs(paths) do
    if isApplied or not paths[2] then
      self:note(path, isApplied, fault)
    else
      self:applyData { path }
    end
  end
end

---@param assets table<string, tumble.ImporterKind>
---@private
function Reloader:apply(assets)
  local world, scripts, data, affectsPlay = self.world, {}, {}, false
  for _, path in ipairs(errors.namesIn(assets)) do
    local importer = importers.BY_KIND[assets[path]]
    local fault = importer.refresh(world, path) or world:_tell("assetChanged", assets[path], path)
    self:note(path, not fault, fault)
    affectsPlay = affectsPlay or (not fault and importer.affectsPlay == true)
  end
  for _, path in ipairs(errors.namesIn(self.waiting)) do
    if isScript(world, path) then
      scripts[path] = self.waiting[path]
    else
      table.insert(data, path)
    end
  end
  local edit = ScriptEdit.apply(world, scripts)
  for path in ordered(edit.renewed) do
    self:note(path, scripts[path], nil)
  end
  if data[1] then self:applyData(data) end
  for path, fault in pairs(edit.faults) do
    self.faults[path] = fault
  end
  if next(self.applied) then self.failedCalls = instances.notify(world:_scripting(), edit.renewed) end
  for path in pairs(self.applied) do
    affectsPlay = affectsPlay or not assets[path]
  end
  if affectsPlay then world:_tell("diverged", "the game's files have changed") end
end

---@param assets table<string, tumble.ImporterKind>
---@private
function Reloader:revise(assets)
  local world = self.world
  local repeats, before = world:_setRepeating(true), sources.texts(world)
  self:apply(assets)
  if next(self.applied) then self.revisions:begin(before) end
  world:_setRepeating(repeats)
end

---@param texts table<string, string> by path. It applies these alone, whatever the disk has
function Reloader:replay(texts)
  self.waiting, self.applied = copy(texts), {}
  self:revise {}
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
  if assets or next(given) then self:revise(assets or {}) end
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
