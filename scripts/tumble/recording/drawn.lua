-- The variables that `draw` writes. Frames come and go with the display, so a check must not see them.
--
-- A recording leaves them out, and says so. A replay cannot leave out what its recording covers, so it hides from
-- each tick whatever else its own frames have written.
local newWatch = require "tumble.ffi.watch"

---@class tumble.DrawnValue
---@field label number
---@field ticks any the value that ticks are to see
---@field frames any the value that frames are to see, while a tick runs

---@class tumble.Drawn
---@field isHiding boolean it serves a replay
---@field hasWritten boolean something may need leaving out
---@field private watch tumble.Watch
---@field private groups table<table, table<number, true>> of the keys that were written in each table
---@field private upvalues table<number, true> their labels
---@field private holders table<lightuserdata, { [1]: function, [2]: integer }> one for each hidden upvalue
---@field private hidden table<table|function, table<any, tumble.DrawnValue>>
local Drawn = {}
Drawn.__index = Drawn

local WEAK_KEYS = { __mode = "k" }

---@param object table|function
---@param key any
---@return any
function Drawn.read(object, key)
  if type(object) == "table" then return rawget(object, key) end
  return (select(2, debug.getupvalue(object, key)))
end

---@param object table|function
---@param key any
---@param item any
local function write(object, key, item)
  if type(object) == "table" then
    rawset(object, key, item)
  else
    debug.setupvalue(object, key, item)
  end
end

---@param a any
---@param b any
---@return boolean
local function isSame(a, b) return rawequal(a, b) or not (rawequal(a, a) or rawequal(b, b)) end

---@return tumble.Drawn
function Drawn.new()
  local self = { isHiding = false, hasWritten = false, upvalues = {}, holders = {} }
  self.groups, self.hidden = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)
  return setmetatable(self, Drawn)
end

---@param roots tumble.WatchRoots
---@param leftOut number[]
function Drawn:takeStock(roots, leftOut)
  self.watch, self.hidden, self.holders = newWatch(roots, true), setmetatable({}, WEAK_KEYS), {}
  for _, label in ipairs(leftOut) do
    self:leaveOut(label)
  end
end

---What a recording leaves out, a replay need not hide. A recorder goes on noting it, as its table may move.
---@param label number
function Drawn:leaveOut(label)
  if not self.isHiding then return end
  self.watch:leaveOut(label)
  for _, values in pairs(self.hidden) do
    for key, drawn in pairs(values) do
      if drawn.label == label then values[key] = nil end
    end
  end
end

---@param tick integer
function Drawn:begin(tick) self.watch:pass(tick) end

---@param object table|function
---@param key any
---@param group number
---@param before any
---@private
function Drawn:note(object, key, group, before)
  local isUpvalue = type(object) == "function"
  if self.isHiding then
    local label = isUpvalue and group or self.watch:labelOf(object --[[@as table]], group)
    if isUpvalue then
      local id = debug.upvalueid(object --[[@as function]], key)
      self.holders[id] = self.holders[id] or { object, key }
      object, key = unpack(self.holders[id])
    end
    self.hidden[object] = self.hidden[object] or {}
    self.hidden[object][key] = self.hidden[object][key] or { label = label, ticks = before }
  elseif isUpvalue then
    self.upvalues[group], self.hasWritten = true, true
  else
    self.groups[object] = self.groups[object] or {}
    self.groups[object][group], self.hasWritten = true, true
  end
end

---@param tick integer
function Drawn:finish(tick)
  local log, went = {}, {}
  local length = self.watch:pass(tick, log)
  for i = 1, length, 4 do
    went[log[i]] = went[log[i]] or {}
    if not rawequal(log[i + 3], nil) then went[log[i]][log[i + 1]] = log[i + 3] end
  end
  for i = 1, length, 4 do
    local object, key = log[i], log[i + 1]
    -- When a table grows, all of its entries go and come.
    if not isSame(went[object][key], Drawn.read(object, key)) then
      self:note(object, key, log[i + 2], went[object][key])
    end
  end
end

---@param watch tumble.Watch
---@return table<number, true> labels that it has for what has been written
function Drawn:labelsIn(watch)
  local labels = self.upvalues
  self.upvalues = {}
  for object, groups in pairs(self.groups) do
    for group in pairs(groups) do
      local label = watch:labelOf(object, group)
      if label then labels[label] = true end
    end
  end
  return labels
end

---Before a tick.
function Drawn:hide()
  for object, values in pairs(self.hidden) do
    for key, drawn in pairs(values) do
      drawn.frames = Drawn.read(object, key)
      write(object, key, drawn.ticks)
    end
  end
end

---After it. What the tick has written stays.
function Drawn:show()
  for object, values in pairs(self.hidden) do
    for key, drawn in pairs(values) do
      if isSame(Drawn.read(object, key), drawn.ticks) and not isSame(drawn.frames, drawn.ticks) then
        write(object, key, drawn.frames)
      else
        values[key] = nil
      end
    end
    if next(values) == nil then self.hidden[object] = nil end
  end
end

return Drawn
