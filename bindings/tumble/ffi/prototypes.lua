-- The code of a function, apart from any one closure of it.
local native = require("tumble.ffi.heap").native
local util = require "jit.util" --[[@as table]] -- it takes prototypes too

---@class tumble.Prototype: userdata

local prototypes = {}

---@type fun(item: any): tumble.Prototype? nil unless it is a function that is written in Lua
prototypes.of = native.prototypeOf

---@param outer function|tumble.Prototype
---@param list? tumble.Prototype[] to add to
---@return tumble.Prototype[] list of all the functions within it, in the order that they begin in the source
function prototypes.within(outer, list)
  list = list or {}
  for i = 1, util.funcinfo(outer).gcconsts do
    local constant = util.funck(outer, -i)
    if type(constant) == "proto" then
      list[#list + 1] = constant
      prototypes.within(constant, list)
    end
  end
  return list
end

---@param prototype tumble.Prototype
---@return string[]
function prototypes.upvalueNames(prototype)
  local names = {}
  for i = 1, util.funcinfo(prototype).upvalues do
    names[i] = util.funcuvname(prototype, i - 1)
  end
  return names
end

---By their count of upvalues. They assign each, so that LuaJIT does not take it for a constant.
---@type table<integer, fun(): function>
local blankMakers = {}

---A closure whose upvalues are all nil.
---@param prototype tumble.Prototype something else must keep it from the collector until this returns
---@param environment table
---@return function
function prototypes.instantiate(prototype, environment)
  local count = util.funcinfo(prototype).upvalues
  if not blankMakers[count] then
    local locals, assignments = {}, {}
    for i = 1, count do
      locals[i], assignments[i] = ("local v%d"):format(i), ("v%d = nil"):format(i)
    end
    local code = "%s return function() %s end"
    blankMakers[count] = assert(load(code:format(table.concat(locals, " "), table.concat(assignments, " "))))
    jit.off(blankMakers[count], true)
  end
  local closure = blankMakers[count]()
  native.setPrototype(closure, prototype)
  return setfenv(closure, environment)
end

return prototypes
