-- What takes the place of what in one reload, and the search that puts it there.
local errors = require "tumble.ffi.errors"
local version = require "tumble.runtime.version"

---@class tumble.Successors
---@field swaps table<any, any> new functions by the old, and old tables by the new ones that went into them
---@field private cells table<userdata, { from: function, to: function }> by the id of `from`'s upvalue
local Successors = {}
Successors.__index = Successors

---@return tumble.Successors
function Successors.new() return setmetatable({ swaps = {}, cells = {} }, Successors) end

---@param item any
---@return any
function Successors:of(item) return self.swaps[item] or item end

---@param from function whose first upvalue is given up
---@param to function for the first of this
function Successors:moveCell(from, to) self.cells[debug.upvalueid(from, 1)] = { from = from, to = to } end

---@param item table
---@param visit fun(member: any)
---@private
function Successors:mendTable(item, visit)
  local swaps, outdatedKeys = self.swaps, nil
  for key, member in next, item do
    if swaps[member] then rawset(item, key, swaps[member]) end
    if swaps[key] then outdatedKeys = { key, outdatedKeys } end
    visit(self:of(key))
    visit(self:of(member))
  end
  while outdatedKeys do
    local key = outdatedKeys[1]
    rawset(item, swaps[key], rawget(item, key))
    rawset(item, key, nil)
    outdatedKeys = outdatedKeys[2]
  end
  local metatable = debug.getmetatable(item)
  if swaps[metatable] then debug.setmetatable(item, swaps[metatable]) end
  visit(self:of(metatable))
end

---@param fn function
---@param visit fun(upvalue: any)
---@private
function Successors:mendFunction(fn, visit)
  for i = 1, debug.getinfo(fn, "u").nups do
    local moved = self.cells[debug.upvalueid(fn, i)]
    if moved then debug.upvaluejoin(fn, i, moved.to, 1) end
    local _, upvalue = debug.getupvalue(fn, i)
    if self.swaps[upvalue] then debug.setupvalue(fn, i, self.swaps[upvalue]) end
    visit(self:of(upvalue))
  end
end

local function ignore() end

---Updates one table or function.
---@param item table|function
function Successors:mend(item)
  if type(item) == "table" then return self:mendTable(item, ignore) end
  self:mendFunction(item, ignore)
end

---@param thread thread
---@param visit fun(item: any)
local function searchThread(thread, visit)
  local level = 0
  while debug.getinfo(thread, level, "f") do
    visit(debug.getinfo(thread, level, "f").func)
    local i = 1
    while debug.getlocal(thread, level, i) do
      visit((select(2, debug.getlocal(thread, level, i))))
      i = i + 1
    end
    level = level + 1
  end
end

---Updates all that the game's scripts can reach from `roots`.
---@param roots any[]
---@param modules tumble.Modules
function Successors:spread(roots, modules)
  local isRuntime, seen, waiting = version.runtimeTest(), {}, {}
  local function visit(item)
    local kind = type(item)
    if (kind ~= "table" and kind ~= "function" and kind ~= "thread") or seen[item] then return end
    seen[item], waiting[#waiting + 1] = true, item
  end
  -- The runtime's closures hold the game's, as a timer does, but their tables are the runtime's own.
  local function visitCode(item)
    if type(item) ~= "table" then visit(item) end
  end
  visit(roots)
  while waiting[1] do
    local item = table.remove(waiting)
    local info = type(item) == "function" and debug.getinfo(item, "S")
    if type(item) == "thread" then
      searchThread(item, visit)
    elseif not info then
      if not isRuntime(item) then self:mendTable(item, visit) end
    elseif modules.versions[info.source:sub(2)] then
      self:mendFunction(item, visit)
    elseif info.what ~= "C" and errors.isInternal(info) then
      self:mendFunction(item, visitCode)
    end
  end
  -- Compiled code has the old upvalues built in.
  jit.flush()
end

return Successors
