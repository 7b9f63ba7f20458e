-- `world.progress`: what a game keeps from one run to the next.
local errors = require "tumble.ffi.errors"
local plainData = require "tumble.util.plain_data"
local progressFile = require "tumble.progress.file"

---@class tumble.Progress
---@field private world tumble.World
---@field private data table<string, any>
---@field private path string|false
---@field private isUnsaved boolean
---@field private hasFailed boolean the last write did, and has warned
local Progress = {}
Progress.__index = Progress

local SEALED = errors.sealed(Progress, "world.progress", "call world.progress:set")

---@param world tumble.World
function Progress.attach(world)
  local self =
    setmetatable({ world = world, data = {}, isUnsaved = false, hasFailed = false, path = false }, SEALED)
  world:_provide("progress", self)
  world:_hook("tickEnded", function() self:_save() end)
  world:_hook("ended", function() self:_close() end)
end

---@param source table|string the data to start with, or the file that keeps it
function Progress:_open(source)
  if type(source) == "table" then
    self.data, self.path = plainData.copy(source, "progress"), false
    if not progressFile.isData(self.data) then errors.fail("progress: its keys must be strings") end
    return
  end
  if type(source) ~= "string" then errors.fail("progress must be a table or a path, not %s", type(source)) end
  local data, warning = progressFile.read(source)
  self.data, self.path = data or {}, data and source or false
  if warning then self.world:_warn(warning .. (data and "" or "; progress will not be saved")) end
end

---@param key string
---@param default? any
---@return any
function Progress:get(key, default)
  errors.expect(key, "string", "progress:get", "the key")
  if self.data[key] == nil then return default end
  return (plainData.copy(self.data[key], "progress:get"))
end

---@return table<string, any>
function Progress:all() return (plainData.copy(self.data, "progress:all")) end

---@param key string
---@param item any plain data, or nil to remove the key
function Progress:set(key, item)
  errors.expect(key, "string", "progress:set", "the key")
  plainData.copy(key, "progress:set")
  item = plainData.copy({ [key] = item }, "progress:set")[key]
  -- A script that sets the same value in every tick must not wear out the disk.
  if plainData.spell(item) == plainData.spell(self.data[key]) then return end
  self.data[key], self.isUnsaved = item, true
  if not self.world:_isInScript() then self:_save() end
end

function Progress:_save()
  if not (self.isUnsaved and self.path) then return end
  local fault = progressFile.write(self.world, self.path, self.data)
  if fault and not self.hasFailed then self.world:_warn(fault .. "; progress was not saved") end
  self.isUnsaved, self.hasFailed = false, fault ~= nil
end

---Gives a write that failed one more try.
function Progress:_close()
  self.isUnsaved = self.isUnsaved or self.hasFailed
  self:_save()
end

return Progress
