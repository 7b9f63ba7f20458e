-- Merges a new run of a Lua file into the old, three ways: what the edit changed is taken, and the rest stays as play
-- has left it. Tables keep their identity, and the old and new functions come to share their locals.
local ordered = require("tumble.runtime.order").quietPairs
local version = require "tumble.runtime.version"

---@class tumble.Merge
---@field package old tumble.Version
---@field package new tumble.Version
---@field package successors tumble.Successors
---@field package merged table<table, table> new tables, by the old ones that they went into
local Merge = {}
Merge.__index = Merge

---@param a any
---@param b any
---@return boolean
local function isSame(a, b) return rawequal(a, b) or (type(a) == "number" and a ~= a and b ~= b) end

---@param fn function
---@param other function
---@return boolean
local function isSameCode(fn, other) return string.dump(fn, true) == string.dump(other, true) end

---A function with two names may have two heirs. One with the same code, or else the nearer, is likelier to be itself.
---@param old function
---@param new function
---@package
function Merge:pairFunctions(old, new)
  local swaps, line, lines = self.successors.swaps, self.old.functions[old], self.new.functions
  local function distance(heir) return isSameCode(old, heir) and -1 or math.abs(lines[heir] - line) end
  if not swaps[old] or distance(new) < distance(swaps[old]) then swaps[old] = new end
end

---@param live any what is there now
---@param base any what the old run left there
---@param new any what the new run did
---@return any
---@package
function Merge:value(live, base, new)
  local successors = self.successors
  if self.old.functions[base] and self.new.functions[new] then
    self:pairFunctions(base, new)
    if rawequal(live, base) then return new end
    return live
  end
  if
    self.old.tables[base]
    and self.new.tables[new]
    and not self.merged[base]
    and not successors.swaps[new]
  then
    self:table(base, new)
  end
  if isSame(successors:of(base), successors:of(new)) then return live end
  local isPlays = (base == nil and live ~= nil and type(new) ~= "function")
    or (new == nil and not isSame(live, base))
  if isPlays then return live end
  return new
end

---@param live table
---@param new table
---@package
function Merge:table(live, new)
  self.merged[live], self.successors.swaps[new] = new, live
  local before, after = self.old.tables[live], self.new.tables[new]
  for key, member in ordered(after.members) do
    rawset(live, key, self:value(rawget(live, key), before.members[key], member))
  end
  for key, member in next, before.members do
    if after.members[key] == nil then rawset(live, key, self:value(rawget(live, key), member, nil)) end
  end
  debug.setmetatable(live, self:value(debug.getmetatable(live), before.metatable, after.metatable))
end

---Both move to a fresh cell, as LuaJIT may have marked either of theirs as one that is never assigned.
---@param old tumble.Cell
---@param new tumble.Cell
---@package
function Merge:cell(old, new)
  local merged = self:value(select(2, debug.getupvalue(old.holder, 1)), old.first, new.first)
  local holder = version.newHolder(merged)
  debug.setupvalue(old.holder, 1, merged)
  self.successors:moveCell(old.holder, holder)
  self.successors:moveCell(new.holder, holder)
  new.holder = holder
end

---Makes the new version describe the tables that live on, and its parts refer to them.
---@package
function Merge:settle()
  local new, successors = self.new, self.successors
  for live, made in pairs(self.merged) do
    new.tables[live], new.tables[made] = new.tables[made], nil
  end
  for item, snapshot in pairs(new.tables) do
    successors:mend(item)
    successors:mend(snapshot.members)
    snapshot.metatable = successors:of(snapshot.metatable)
  end
  for fn in pairs(new.functions) do
    successors:mend(fn)
  end
  for _, cells in pairs(new.cells) do
    for _, cell in ipairs(cells) do
      cell.first = successors:of(cell.first)
    end
  end
  successors:mend(new.globals)
  new.result = successors:of(new.result)
end

---@param old tumble.Version
---@param new tumble.Version whose `result` becomes the module's value
---@param globals table as they were before the new run
---@param successors tumble.Successors
return function(old, new, globals, successors)
  local self = setmetatable({ old = old, new = new, successors = successors, merged = {} }, Merge)
  self:value(old.result, old.result, new.result)
  for name, global in ordered(new.globals) do
    globals[name] = self:value(globals[name], old.globals[name], global)
  end
  for name, cells in ordered(new.cells) do
    for i, cell in ipairs(old.cells[name] or {}) do
      if cells[i] then self:cell(cell, cells[i]) end
    end
  end
  -- To assign a global the value that it has leaves no trace.
  for name, global in pairs(old.globals) do
    if new.globals[name] == nil then new.globals[name] = global end
  end
  self:settle()
  successors:mend(globals)
end
