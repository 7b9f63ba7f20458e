-- The functions with state that the runtime hands to scripts, such as iterators and those that cancel.
-- Each is a named action and one table, so that snapshots can follow it and saved games can name it.
local bound = {}

---@class tumble.BoundKind
---@field name string as saved games have it
---@field action fun(state: table, a: any, b: any): any, any

---@type table<string, tumble.BoundKind>
bound.kinds = {}

---@param action fun(state: table, a: any, b: any): any, any
---@param state table
---@return function
local function bind(action, state)
  return function(a, b) return action(state, a, b) end
end

---The name of the chunk that all of them are from.
bound.CHUNK = debug.getinfo(1, "S").source

---@type table<function, string>
local names = {}

---A saved game may give the action any table at all.
---@param name string
---@param action fun(state: table, a: any, b: any): any, any
---@return fun(state: table): function
function bound.define(name, action)
  bound.kinds[name], names[action] = { name = name, action = action }, name
  return function(state) return bind(action, state) end
end

---@param name string
---@param state table
---@return function? fn nil if there is no such kind
function bound.make(name, state) return bound.kinds[name] and bind(bound.kinds[name].action, state) end

---@param fn function
---@return string? name nil unless it is one of these
---@return table? state
function bound.open(fn)
  if debug.getinfo(fn, "S").source ~= bound.CHUNK then return nil end
  local _, action = debug.getupvalue(fn, 1)
  return names[action], select(2, debug.getupvalue(fn, 2))
end

return bound
