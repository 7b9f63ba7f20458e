-- Coroutines in a saved game, and the two built-in functions that have state. A call that is under way is named by
-- its place among those of its function, which does not depend on how that was compiled.
local Watchdog = require "tumble.reload.watchdog"
local damage = require "tumble.saves.damage"
local ffi = require "ffi"
local frames = require "tumble.ffi.frames"
local util = require "jit.util"

local coroutines = {}

local BUILTINS = { pcall = pcall, xpcall = xpcall, yield = coroutine.yield }
local BUILTIN_NAMES = { [pcall] = "pcall", [xpcall] = "xpcall", [coroutine.yield] = "yield" }

---@param writer tumble.SaveWriter
---@param list tumble.Frame[]
---@return boolean
local function canSave(writer, list)
  for _, frame in ipairs(list) do
    if not (BUILTIN_NAMES[frame.fn] or writer:isGames(frame.fn)) then return false end
    for _, slots in ipairs { frame.slots, frame.extra } do
      for i = 1, slots.n do
        if not writer:canSave(slots[i]) then return false end
      end
    end
  end
  return frames.measure(list) ~= nil
end

---@param writer tumble.SaveWriter
---@param frame tumble.Frame
---@return table
local function describeFrame(writer, frame)
  local description = { builtin = BUILTIN_NAMES[frame.fn], slots = writer:values(frame.slots) }
  if description.builtin then return description end
  description.fn, description.extra = writer:value(frame.fn), frame.extra and writer:values(frame.extra)
  for nth, place in ipairs(frames.callsIn(frame.fn, Watchdog.COUNTER)) do
    if place == frame.call then description.call = nth end
  end
  writer:atLast(function()
    for slot = 1, frame.slots.n do
      local cell = frame.upvalues[slot] and writer:knownCell(frame.upvalues[slot])
      description.shared = description.shared or cell and {}
      if cell then table.insert(description.shared, { slot, cell }) end
    end
  end)
  return description
end

---@param writer tumble.SaveWriter
---@param thread thread
---@param description table
function coroutines.describe(writer, thread, description)
  local list = frames.read(thread)
  description.type = "coroutine"
  if type(list) ~= "table" then
    description.body, description.isNew, description.hasEnded =
      writer:value(list), list and true, not list or nil
    return
  end
  local outermost = list[#list].fn
  description.body = writer:canSave(outermost) and writer:value(outermost) or nil
  if not canSave(writer, list) then
    writer:lose(
      "a coroutine waits in a metamethod, or within or with what is not the game's own, and will start again"
    )
    return
  end
  description.frames = {}
  for level, frame in ipairs(list) do
    description.frames[level] = describeFrame(writer, frame)
  end
end

-- `gmatch` keeps its place in the low bits of what reads as a number.
local place = ffi.new("union { double number; uint32_t offset; }") --[[@as any]]

---@type table<integer, fun(writer: tumble.SaveWriter, fn: function, description: table)> by LuaJIT's number for it
local BUILTIN_DESCRIBERS = {}

---@param fn function
---@return integer
local function kindOf(fn) return util.funcinfo(fn).ffid or 0 end

BUILTIN_DESCRIBERS[kindOf(coroutine.wrap(kindOf))] = function(writer, fn, description)
  description.type, description.coroutine = "wrap", writer:value((select(2, debug.getupvalue(fn, 1))))
end

BUILTIN_DESCRIBERS[kindOf(("").gmatch("", ""))] = function(writer, fn, description)
  place.number = select(2, debug.getupvalue(fn, 3))
  description.type, description.offset = "gmatch", place.offset
  description.text = writer:value((select(2, debug.getupvalue(fn, 1))))
  description.pattern = writer:value((select(2, debug.getupvalue(fn, 2))))
end

---@param fn function
---@return function?
function coroutines.describerOfBuiltin(fn) return BUILTIN_DESCRIBERS[kindOf(fn)] end

---@param reader tumble.SaveReader
---@param saved any[]
---@return tumble.Frame[]? frames nil unless each waits in a function that is just as it was
local function readFrames(reader, saved)
  local list = {}
  for level, description in ipairs(saved) do
    local frame = { fn = BUILTINS[damage.list(description, "a frame").builtin] }
    if not frame.fn then
      local origin = reader:descriptionOf(description.fn)
      if origin.type ~= "function" then damage.raise("a frame must be a function's") end
      frame.fn = origin.index and not reader:fileOf(origin).isEdited and reader:value(description.fn)
      if not frame.fn then return nil end
      frame.call = frames.callsIn(frame.fn, Watchdog.COUNTER)[description.call]
    end
    list[level] = frame
  end
  for level, frame in ipairs(list) do
    frame.slots, frame.extra =
      reader:values(saved[level].slots), saved[level].extra and reader:values(saved[level].extra)
  end
  return frames.measure(list) and list or nil
end

local function nothing() end

---@param reader tumble.SaveReader
---@param thread thread that has not begun
---@param description table
local function resumeAsSaved(reader, thread, description)
  local list = description.frames and readFrames(reader, damage.list(description.frames, "the frames"))
  if not list then
    reader.restarted[thread] = true
    local body = description.frames
      and type(description.body) == "table"
      and description.body[1]
      and reader:descriptionOf(description.body)
    if body and body.file then
      reader:lose(
        "the coroutine at %s:%s starts its function again",
        reader:fileOf(body).path,
        tostring(body.line)
      )
    end
    return
  end
  if not frames.write(thread, list) then damage.raise("a loop's counter must be a number") end
  for level, frame in ipairs(list) do
    for _, shared in ipairs(damage.list(description.frames[level].shared, "the shared locals")) do
      local slot = damage.count(damage.list(shared, "a shared local")[1], "its slot")
      local holder = reader:object(shared[2], true)
      reader:later(function()
        if not frames.share(thread, level, frame, slot, holder) then
          damage.raise("a shared slot must be a local's")
        end
      end)
    end
  end
end

---@type table<string, fun(reader: tumble.SaveReader, description: table): any>
coroutines.MAKERS = {}

---It holds its function until its frames are read, and keeps that if they cannot be.
function coroutines.MAKERS.coroutine(reader, description)
  local body = description.body and reader:value(description.body)
  local thread = coroutine.create(type(body) == "function" and body or nothing)
  if description.hasEnded then
    thread = coroutine.create(nothing)
    coroutine.resume(thread)
  elseif not description.isNew then
    reader:later(function() resumeAsSaved(reader, thread, description) end)
  end
  return thread
end

function coroutines.MAKERS.wrap(reader, description)
  local fn = coroutine.wrap(nothing)
  debug.setupvalue(fn, 1, damage.expect(reader:value(description.coroutine), "thread", "what is wrapped"))
  return fn
end

function coroutines.MAKERS.gmatch(reader, description)
  local text = damage.expect(reader:value(description.text), "string", "the text of gmatch")
  local fn = text:gmatch(damage.expect(reader:value(description.pattern), "string", "its pattern"))
  place.number = 0
  place.offset = damage.count(description.offset, "its offset", #text + 1)
  debug.setupvalue(fn, 3, place.number)
  return fn
end

return coroutines
