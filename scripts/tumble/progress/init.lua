-- `world.progress`: what a game keeps from one run to the next.
local Recent = require "tumble.util.recent"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local plainData = require "tumble.util.plain_data"
local progressFile = require "tumble.progress.file"
local textFile = require "tumble.ffi.text_file"

---The file's side, which a restore leaves alone.
---@class tumble.ProgressDisk
---@field path string|false
---@field hasFailed boolean the last write did, and has warned
---@field digest? string of the data that the file has
---@field written tumble.Recent digests, by tick
---@field aheadUntil? integer since a restore, the file may be from a later tick than this world's, up to this

---@class tumble.Progress
---@field private world tumble.World
---@field private data table<string, any>
---@field private isUnsaved boolean
---@field private disk tumble.ProgressDisk
local Progress = {}
Progress.__index = Progress

local CONTROLS = "tumble.controls"
local SEALED = errors.sealed(Progress, "world.progress", "call world.progress:set")

---@param world tumble.World
function Progress.attach(world)
  local disk = heap.exempt { path = false, hasFailed = false, written = Recent.new() }
  local self = setmetatable({ world = world, data = {}, isUnsaved = false, disk = disk }, SEALED)
  world:_hook("restored", function(before) disk.aheadUntil = math.max(before, disk.aheadUntil or 0) end)
  world:_provide("progress", self)
  world:_hook("tickEnded", function() self:_save() end)
  world:_hook("ended", function() self:_close() end)
  world:_hook("rebound", function(choices) self:set(CONTROLS, next(choices) and choices or nil) end)
  world:_hook("progressOpened", function() world.input:_recall(self:get(CONTROLS)) end)
end

---@return string
---@private
function Progress:digest() return textFile.digest(plainData.spell(self.data)) end

---@param source table|string the data to start with, or the file that keeps it
function Progress:_open(source)
  self:read(source)
  self.world:_tell("progressOpened")
end

---@param source table|string
---@private
function Progress:read(source)
  if type(source) == "table" then
    self.data, self.disk.path = plainData.copy(source, "progress"), false
    if not progressFile.isData(self.data) then errors.fail("progress: its keys must be strings") end
    return
  end
  if type(source) ~= "string" then errors.fail("progress must be a table or a path, not %s", type(source)) end
  local data, warning = progressFile.read(source)
  self.data, self.disk.path = data or {}, data and source or false
  self.disk.digest = self:digest()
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

---@param digest string
---@private
function Progress:write(digest)
  local disk = self.disk
  if digest == disk.digest then return end
  local fault = progressFile.write(self.world, disk.path --[[@as string]], self.data)
  if fault and not disk.hasFailed then self.world:_warn(fault .. "; progress was not saved") end
  disk.digest, disk.hasFailed = not fault and digest or nil, fault ~= nil
end

---A tick that is run again does not write what it wrote before. The file is put right once it is no longer ahead.
function Progress:_save()
  local disk, tick, isUnsaved = self.disk, self.world.tick, self.isUnsaved
  local hasCaughtUp = disk.aheadUntil and tick >= disk.aheadUntil
  self.isUnsaved = false
  if not (disk.path and (isUnsaved or hasCaughtUp)) then return end
  local digest = self:digest()
  local isRepeat = isUnsaved and disk.written:note(tick, digest) and disk.aheadUntil
  if hasCaughtUp then disk.aheadUntil = nil end
  if hasCaughtUp or not isRepeat then self:write(digest) end
end

---Also gives a write that failed one more try.
function Progress:_close()
  if self.disk.path then self:write(self:digest()) end
end

return Progress
