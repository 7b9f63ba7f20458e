-- The moments at which something that is attached to a world hears from it.
local heap = require "tumble.ffi.heap"

---A hook that returns a fault keeps it from those that were added later.
---@alias tumble.HookName
---| "entitiesAdded" # (roots?): faults. Before their scripts start; with no roots, all that the world has
---| "traitChanged" # (entity, trait, field?). Added, removed, or its text or data set
---| "entityEnding" # (entity). It can still be used
---| "assetChanged" # (kind, path): fault. The core has read it again
---| "dataChanged" # (path): faults, which refuse the edit. A reload has its new text
---| "paletteAsked" # (entity, call): the palette of its TileLayer
---| "tileLayerEdited" # (entity, { old, new }). A reload has changed the fields in its definition
---| "changesTaken" # (changes). Those from outside, before the tick that they affect
---| "tickBegan" # ()
---| "inputSampled" # (). In paused ticks too
---| "tickEnded" # ()
---| "drawBegan" # (). Scripts are about to draw, between two ticks
---| "drawEnded" # ()
---| "askDisk" # (question): the answer, if it is to come from a recording and not from the disk
---| "diskAnswered" # (question, answer). Both are strings
---| "savedGameRead" # (). All state has been replaced, `tick` included
---| "progressOpened" # (). What earlier runs kept can be read
---| "rebound" # (choices). All the controls that players have chosen
---| "rumbleAsked" # (rumble)
---| "copyAsked" # (text). For the clipboard
---| "sceneAsked" # (path): faults, which refuse it
---| "sceneEnded" # ()
---| "diverged" # (reason?). What follows could not be replayed; with no reason, the world is about to end
---| "restored" # (tickBefore). From a snapshot, though not at the end of a prediction
---| "ended" # (). Its scripts have ended, and it is about to be freed

---@class tumble.Hooks
---@field private byName table<tumble.HookName, function[]> a list is replaced, never changed
local Hooks = {}
Hooks.__index = heap.exemptKind(Hooks)

local NONE = {}

---@return tumble.Hooks
function Hooks.new() return setmetatable({ byName = {} }, Hooks) end

---@param name tumble.HookName
---@param hook function
---@return fun() remove
function Hooks:add(name, hook)
  local list = { unpack(self.byName[name] or NONE) }
  table.insert(list, hook)
  self.byName[name] = list
  return function()
    local kept = {}
    for _, other in ipairs(self.byName[name]) do
      if other ~= hook then kept[#kept + 1] = other end
    end
    self.byName[name] = kept
  end
end

---@param name tumble.HookName
---@param a? any
---@param b? any
---@param c? any
---@return string? fault
function Hooks:call(name, a, b, c)
  local list = self.byName[name] or NONE
  for i = 1, #list do
    local fault = list[i](a, b, c)
    if fault then return fault end
  end
end

return Hooks
