-- Says in the designer's words where a tick differs from its recording.
local Drawn = require "tumble.recording.drawn"
local audit = require "tumble.ffi.audit"
local errors = require "tumble.ffi.errors"
local sources = require "tumble.ffi.sources"
local value = require "tumble.ffi.value"

local naming = {}

local LONGEST_TEXT, MOST_STEPS = 40, 12

---@param item any
---@return string
local function spell(item)
  if type(item) == "string" then
    local text = item
    if #text > LONGEST_TEXT then
      text = text:sub(1, LONGEST_TEXT):gsub("[\192-\255][\128-\191]*$", "") .. "..."
    end
    return '"' .. text:gsub("%c", " ") .. '"'
  end
  if value.isEntity(item) then return tostring(item) end
  local isPlain = item == nil or type(item) == "number" or type(item) == "boolean"
  return isPlain and tostring(item) or "a " .. type(item)
end

---The way to a variable from a root.
---@class tumble.Trail
---@field text string
---@field joint string comes before a name
---@field steps integer

---@param from tumble.Trail
---@param object table|function
---@param key any
---@return tumble.Trail
local function extend(from, object, key)
  if type(object) == "function" then
    local file, name = debug.getinfo(object, "S").source:sub(2), debug.getupvalue(object, key)
    return { text = ("%s: %s"):format(file, name), joint = ".", steps = 1 }
  end
  local isName = type(key) == "string" and key:find("^[%a_][%w_]*$")
  local step = isName and from.joint .. key or ("[%s]"):format(spell(key))
  if from.steps >= MOST_STEPS then step = from.steps == MOST_STEPS and " and deeper" or "" end
  return { text = from.text .. step, joint = ".", steps = from.steps + 1 }
end

---Searches breadth first, so that the trail is the shortest.
---@param check tumble.TickCheck
---@param target table|function
---@return tumble.Trail
local function findTrail(check, target)
  local scripting, trails, queue = check.world:_scripting(), {}, {}
  local function reach(object, trail)
    if trails[object] or not check.watch:follows(object) then return end
    trails[object], queue[#queue + 1] = trail, object
  end
  local function reachRoot(object, text, joint) reach(object, { text = text, joint = joint, steps = 0 }) end
  for _, actor in ipairs(scripting.behaviours.actors) do
    reachRoot(actor.instance, ('entity "%s": script'):format(actor.entity.id), ".")
  end
  local loaded = scripting.modules.loaded
  for _, path in ipairs(errors.namesIn(loaded)) do
    reachRoot(loaded[path], path, ": ")
  end
  reachRoot(scripting.modules.globals, "the global", " ")
  reachRoot(loaded, "the module ", "")
  for _, object in ipairs(queue) do
    if trails[target] then break end
    if type(object) == "table" then
      for key, item in next, object do
        if check.watch:follows(item) then reach(item, extend(trails[object], object, key)) end
      end
    else
      for i = 1, debug.getinfo(object, "u").nups do
        local item = Drawn.read(object, i)
        if check.watch:follows(item) then reach(item, extend(trails[object], object, i)) end
      end
    end
  end
  return trails[target] or { text = "a table of a script's", joint = ": ", steps = 0 }
end

---A variable that only the recorded run has set is likely still named somewhere.
---@param world tumble.World
---@return string[]
local function wordsOf(world)
  local words = {}
  for path in pairs(world:_scripting().modules.loaded) do
    for word in (sources.read(world, path) or ""):gmatch("[%a_][%w_]*") do
      words[word] = true
    end
  end
  return errors.namesIn(words)
end

---@param check tumble.TickCheck
---@param sketch string
---@return string? place
---@return string[] remarks
local function findVariable(check, sketch)
  local object, key, hasTurns = check.watch:find(sketch)
  if not object then
    object, key, hasTurns = check.watch:find(sketch, wordsOf(check.world))
  end
  if not object then return nil, {} end
  local remarks = { ("it is %s here"):format(spell(Drawn.read(object, key))) }
  if hasTurns and check.tick > 0 then
    remarks[2] = "large data is checked in turns, so it may have changed earlier"
  end
  return extend(findTrail(check, object), object, key).text, remarks
end

---@param found tumble.AuditFinding
---@param endedIds table<integer, string>
---@return string place
---@return string[] remarks
local function describe(found, endedIds)
  local entity, trait, field = found.entity, found.trait, found.field
  if not found.slot then return field or "the world", {} end
  if not entity then
    if not endedIds[found.slot] then return "an entity that only the recorded run has", {} end
    return ('entity "%s": alive'):format(endedIds[found.slot]), { "it is false here" }
  end
  local owner = ('entity "%s": '):format(entity.id)
  if not trait then return owner .. field, {} end
  if not entity[trait] then return owner .. trait, { "it has none here" } end
  if not field then return owner .. trait, { "it has one here" } end
  return ("%s%s.%s"):format(owner, trait, field), { ("it is %s here"):format(spell(entity[trait][field])) }
end

---One thing that differs in the tick that was last checked, and the likeliest cause if there are several.
---@param check tumble.TickCheck
---@param sketch string the recording's
---@param endedIds table<integer, string> of the entities that this tick destroyed, by slot
---@return string? place nil if too much differs for the sketch to tell
---@return string[] remarks
function naming.find(check, sketch, endedIds)
  local found = audit.find(check.world, sketch)
  -- Before any script has run, the scene is the cause.
  local isCause = found and (found.isPresence or check.tick == 0 and found.trait ~= "Script")
  if not isCause then
    local place, remarks = findVariable(check, sketch)
    if place or not found then return place, remarks end
  end
  return describe(found --[[@as tumble.AuditFinding]], endedIds)
end

local PARTS = { "scripts' variables", "what was written to entities", "the motion of bodies" }

---All that can be said when no one thing is found.
---@param own string a sketch
---@param recorded? string
---@return string
function naming.guess(own, recorded)
  if not recorded then return "the recording has no sketch there to tell where" end
  local nextOwn, nextRecorded = (own .. " "):gmatch("(.-) "), (recorded .. " "):gmatch("(.-) ")
  for _, part in ipairs(PARTS) do
    if nextOwn() ~= nextRecorded() then return "several things differ in " .. part end
  end
  return "its hash differs"
end

return naming
