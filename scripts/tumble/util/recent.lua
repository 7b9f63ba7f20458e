-- What was done lately, by a key, so that a tick which is run again does not do it twice.
local heap = require "tumble.ffi.heap"

---@class tumble.Recent
---@field private newer table<any, any>
---@field private older table<any, any>
---@field private count integer in `newer`
local Recent = {}
Recent.__index = heap.exemptKind(Recent)

local LEAST_KEPT = 10000

---@return tumble.Recent
function Recent.new() return setmetatable({ newer = {}, older = {}, count = 0 }, Recent) end

---@param key any
---@param item? any true
---@return boolean isRepeat the key had that item already
function Recent:note(key, item)
  item = item or true
  if (self.newer[key] or self.older[key]) == item then return true end
  if self.count == LEAST_KEPT then
    self.newer, self.older, self.count = {}, self.newer, 0
  end
  self.newer[key], self.count = item, self.count + 1
  return false
end

function Recent:clear()
  self.newer, self.older, self.count = {}, {}, 0
end

return Recent
