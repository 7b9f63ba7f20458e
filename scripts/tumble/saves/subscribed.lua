-- Every timer, handler and system that is not built in. Those that would run together are in the order that they would.
local entity = require "tumble.ffi.world.entity"
local errors = require "tumble.ffi.errors"

---@param list any[] to add to
---@param roster tumble.Roster
local function addAll(list, roster)
  for _, entry in ipairs(roster.entries) do
    if entry.item and not entry.item.phase then list[#list + 1] = entry.item end
  end
end

---@param list any[]
---@param listeners tumble.Listeners
local function addHandlers(list, listeners)
  for _, event in ipairs(errors.namesIn(listeners.byEvent)) do
    addAll(list, listeners.byEvent[event])
  end
end

---@param set table
---@param rank fun(key: any): number
---@return any[]
local function sortedKeys(set, rank)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return rank(a) < rank(b) end)
  return keys
end

---@param scripting tumble.Scripting
---@return any[] subscriptions
return function(scripting)
  local list, events = {}, scripting.events
  for _, tick in ipairs(sortedKeys(scripting.timers.due, tonumber)) do
    addAll(list, scripting.timers.due[tick])
  end
  addHandlers(list, events.listeners)
  for _, owner in ipairs(sortedKeys(events.byEntity, entity.serialOf)) do
    addHandlers(list, events.byEntity[owner])
  end
  addAll(list, scripting.pipeline.roster)
  return list
end
