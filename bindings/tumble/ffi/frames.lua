-- A suspended coroutine as a list of calls, and back. What is put together is checked against the bytecode, since
-- LuaJIT trusts a stack to be one that the bytecode could have made.
local native = require("tumble.ffi.heap").native
local util = require "jit.util"

---@class tumble.Slots
---@field n integer
---@field [integer] any

---@class tumble.Frame
---@field fn function
---@field slots tumble.Slots its locals, and what it has worked out for the statement under way
---@field extra? tumble.Slots its `...`
---@field call? integer the instruction that it waits at, if it is written in Lua
---@field upvalues? table<integer, lightuserdata> the ids of the slots that closures share
---@field first? integer where its slots are in the stack, once it is there

local frames = {}

-- In version 2 of LuaJIT's bytecode.
local UGET, TSETM, CALLM, CALL, CALLT, ITERC, ITERN, ISNEXT, JMP = 45, 63, 65, 66, 68, 69, 70, 72, 88
local WRITES_A, WRITES_FROM_A = 1, 2
local CAN_WAIT = { [CALLM] = true, [CALL] = true, [ITERC] = true, [ITERN] = true }
local BUILTIN_SLOTS = { [pcall] = 0, [xpcall] = 1, [coroutine.yield] = 0 }
local MOST_SLOTS = 60000

---@param fn function
---@param place integer
---@return integer? operation nil past the last
---@return integer a its first operand
---@return integer d its last
---@return integer mode of `a`
local function instructionAt(fn, place)
  local bits, mode = util.funcbc(fn, place)
  if not (bits and mode) then return nil, 0, 0, 0 end
  return bit.band(bits, 0xff), bit.band(bit.rshift(bits, 8), 0xff), bit.rshift(bits, 16), bit.band(mode, 7)
end

---@param fn function
---@param skipped string the name of an upvalue whose calls do not count
---@return integer[] places of the instructions at which it could wait
function frames.callsIn(fn, skipped)
  local places = {}
  for place = 1, util.funcinfo(fn).bytecodes - 1 do
    local before, _, upvalue = instructionAt(fn, place - 1)
    local isSkipped = before == UGET and util.funcuvname(fn, upvalue) == skipped
    if CAN_WAIT[instructionAt(fn, place)] and not isSkipped then places[#places + 1] = place end
  end
  return places
end

---What the statement under way will do with the slots that it has filled.
---@param frame tumble.Frame
---@return table<integer, "unused"|"table"> roles a call leaves the slot after its function unused until it is made
local function rolesOf(frame)
  local roles, isWritten = {}, {}
  for place = frame.call + 1, math.huge do
    local operation, a, _, mode = instructionAt(frame.fn, place)
    if not operation then break end
    if operation == TSETM and not isWritten[a - 1] then
      roles[a] = "table"
    elseif operation >= CALLM and operation <= CALLT and not isWritten[a] then
      roles[a + 2] = "unused"
    end
    isWritten[a] = isWritten[a] or operation ~= TSETM and (mode == WRITES_A or mode == WRITES_FROM_A)
  end
  return roles
end

---@param thread thread
---@return tumble.Frame[]|function|nil frames the innermost first; its function if it has not begun; nil if it has ended
function frames.read(thread)
  local list = native.readFrames(thread)
  for _, frame in ipairs(type(list) == "table" and list or {}) do
    for slot, role in pairs(frame.call and rolesOf(frame) or {}) do
      if role == "unused" then frame.slots[slot] = nil end
    end
  end
  return list
end

---@param frame tumble.Frame
---@param isInnermost boolean
---@return boolean
local function isSound(frame, isInnermost)
  local fn, slots = frame.fn, frame.slots
  if (fn == coroutine.yield) ~= isInnermost then return false end
  if BUILTIN_SLOTS[fn] then return slots.n == BUILTIN_SLOTS[fn] and not frame.extra end
  if not (native.prototypeOf(fn) and frame.call) then return false end
  local operation, calleeSlot = instructionAt(fn, frame.call)
  if not CAN_WAIT[operation] or calleeSlot ~= slots.n then return false end
  for slot, role in pairs(rolesOf(frame)) do
    if role == "table" and slot <= slots.n and type(slots[slot]) ~= "table" then return false end
  end
  return util.funcinfo(fn).isvararg == (frame.extra ~= nil)
end

---@param list tumble.Frame[]
---@return integer? slots that its stack takes at most; nil if it cannot be put together again
function frames.measure(list)
  local size = 0
  for level, frame in ipairs(list) do
    if not isSound(frame, level == 1) then return nil end
    size = size
      + 2
      + frame.slots.n
      + (frame.extra and 2 + util.funcinfo(frame.fn).params + frame.extra.n or 0)
  end
  return list[1] and size <= MOST_SLOTS and size or nil
end

---A loop over `pairs` is compiled for the built-in `next`, until its start finds another. This one is past its start.
---@param fn function
local function generaliseLoops(fn)
  for place = 1, util.funcinfo(fn).bytecodes - 1 do
    local operation = instructionAt(fn, place)
    if operation == ISNEXT or operation == ITERN then
      native.setOperation(fn, place, operation == ITERN and ITERC or JMP)
    end
  end
end

local COUNTERS = { ["(for index)"] = true, ["(for limit)"] = true, ["(for step)"] = true }

---@param thread thread
---@param level integer
---@return boolean
local function hasSoundCounters(thread, level)
  for slot = 1, math.huge do
    local name, item = debug.getlocal(thread, level, slot)
    if not name or name == "(*temporary)" then break end
    if COUNTERS[name] and type(item) ~= "number" then return false end
  end
  return true
end

---@param thread thread one that has not begun. If this fails, it must never be resumed
---@param list tumble.Frame[]
---@return boolean ok
function frames.write(thread, list)
  local size = frames.measure(list)
  if not size then return false end
  native.writeFrames(thread, list, size)
  for level, frame in ipairs(list) do
    if frame.call then generaliseLoops(frame.fn) end
    if frame.call and not hasSoundCounters(thread, level - 1) then return false end
  end
  return true
end

---Makes the first upvalue of `holder` a local of a frame that was written.
---@param thread thread
---@param level integer of the frame, from 1
---@param frame tumble.Frame
---@param slot integer
---@param holder function
---@return boolean ok false unless the slot is a variable's
function frames.share(thread, level, frame, slot, holder)
  local name = frame.call and slot >= 1 and slot <= frame.slots.n and debug.getlocal(thread, level - 1, slot)
  if not name or name:sub(1, 1) == "(" then return false end
  native.shareSlot(thread, frame.first + slot - 1, holder)
  return true
end

return frames
