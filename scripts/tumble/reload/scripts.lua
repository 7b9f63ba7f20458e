-- Applies edits to Lua files. Each runs again, and then so does each module that required it.
local Successors = require "tumble.reload.successors"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local instances = require "tumble.reload.instances"
local merge = require "tumble.reload.merge"
local sources = require "tumble.ffi.sources"
local subscriptions = require "tumble.runtime.subscriptions"

---@class tumble.ScriptEdit
---@field faults table<string, string> by path
---@field renewed table<string, boolean> the paths of those that are in force
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field private texts table<string, string>
---@field private isSeen table<string, boolean>
---@field private successors tumble.Successors
local ScriptEdit = {}
ScriptEdit.__index = ScriptEdit

local ACTIONS = "actions.lua"

---A file that has been only half written may well compile.
---@param path string
---@param text string
---@param result any
---@private
function ScriptEdit:check(path, text, result)
  local kind = type(self.scripting.modules.loaded[path])
  if kind ~= "boolean" and result == true or (kind == "table" and type(result) ~= "table") then
    local _, breaks = text:gsub("%s+$", ""):gsub("\n", "")
    error(("%s:%d: must end by returning a %s, as it did before"):format(path, breaks + 1, kind), 0)
  end
  if self.scripting.behaviours.classes[path] then self.scripting.behaviours.check(result, path) end
end

---@param path string
---@param text string
---@private
function ScriptEdit:rerun(path, text)
  local modules = self.scripting.modules
  local old, new = modules.versions[path], modules:run(path, text)
  modules:restoreGlobals(new)
  local ok, fault = pcall(self.check, self, path, text, new.result)
  subscriptions.cancelAll(ok and old or new)
  if not ok then error(fault, 0) end
  merge(old, new, modules.globals, self.successors)
  modules.versions[path], modules.loaded[path], new.number = new, new.result, old.number
end

---Brings one file up to date, after those that it needs.
---@param path string
function ScriptEdit:update(path)
  if self.isSeen[path] then return end
  self.isSeen[path] = true
  local modules, text = self.scripting.modules, self.texts[path]
  local version, isDue = modules.versions[path], text ~= nil
  for _, need in ipairs(version and version.needs or {}) do
    self:update(need)
    isDue = isDue or self.renewed[need]
  end
  if not isDue then return end
  text = text or sources.read(self.world, path) --[[@as string]]
  local ok, fault
  if version then
    ok, fault = pcall(self.rerun, self, path, text)
  else
    ok, fault = modules:compile(text, "@" .. path)
  end
  if ok then sources.set(self.world, path, text) end
  self.renewed[path], self.faults[path] = ok and true or nil, not ok and tostring(fault) or nil
end

---An action that `world:action` has replaced stays so.
---@param before table<string, any> what the file gave
---@private
function ScriptEdit:updateActions(before)
  local scripting = self.scripting
  local actions, after = scripting.events.actions, scripting.modules.loaded[ACTIONS]
  if not after then return scripting:loadActions() end
  for name, action in pairs(before) do
    if actions[name] == self.successors:of(action) then actions[name] = nil end
  end
  for name, action in pairs(after) do
    if type(action) == "function" and not actions[name] then actions[name] = action end
  end
end

---@param world tumble.World
---@param texts table<string, string> by path
---@return tumble.ScriptEdit
function ScriptEdit.apply(world, texts)
  local scripting = world:_scripting()
  local modules, behaviours = scripting.modules, scripting.behaviours
  local self = {
    world = world,
    scripting = scripting,
    texts = texts,
    faults = {},
    renewed = {},
    isSeen = {},
    successors = Successors.new(),
  }
  setmetatable(self, ScriptEdit)
  if not next(texts) then return self end
  local defaults, actions = instances.defaults(behaviours), copy(modules.loaded[ACTIONS] or {})
  modules.edit = self
  for _, paths in ipairs { errors.namesIn(texts), errors.namesIn(modules.versions) } do
    for _, path in ipairs(paths) do
      self:update(path)
    end
  end
  modules.edit = nil
  if not next(self.renewed) then return self end
  self.successors:spread(scripting:roots(), modules)
  instances.update(behaviours, defaults, self.renewed)
  if self.renewed[ACTIONS] then
    local ok, fault = pcall(self.updateActions, self, actions)
    self.faults[ACTIONS] = not ok and tostring(fault) or nil
  end
  return self
end

return ScriptEdit
