-- What an object is known by, when it has to be put in order.
local entity = require "tumble.ffi.world.entity"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local value = require "tumble.ffi.value"

local identity = {}

---Each world's scripting, by its globals.
---@type table<table, tumble.Scripting>
identity.owners = heap.exempt(setmetatable({}, { __mode = "kv" }))

local serialOf = entity.serialOf

---Whether all the functions of a class are the runtime's, and it has some.
---@param class any
---@return boolean
local function isRuntimeClass(class)
  local isRuntime = false
  for _, member in next, type(class) == "table" and class or { class } do
    local info = type(member) == "function" and debug.getinfo(member, "S")
    if info and info.what ~= "C" then
      if not errors.isInternal(info) then return false end
      isRuntime = true
    end
  end
  return isRuntime
end

---@alias tumble.TableKind "entity"|"runtime"|"game"|tumble.Behaviours those that it is an instance in

---@param metatable table
---@return tumble.TableKind
local function classify(metatable)
  if value.entityMetatables[metatable] then return "entity" end
  for _, scripting in pairs(identity.owners) do
    for _, class in pairs(scripting.behaviours.classes) do
      if class == metatable then return scripting.behaviours end
    end
  end
  return (heap.exemptedKinds[metatable] or isRuntimeClass(rawget(metatable, "__index"))) and "runtime"
    or "game"
end

---@type table<table, tumble.TableKind> by metatable
local kinds = heap.exempt(setmetatable({}, { __mode = "kv" }))

---As tumble/ffi/keys.lua asks. The runtime's own tables hold addresses and times, so they must not be read.
---@param object table|function
---@return number|boolean
function identity.of(object)
  if type(object) == "function" then
    local info = debug.getinfo(object, "S")
    return not errors.isInternal(info) and info.linedefined
  end
  local metatable = debug.getmetatable(object)
  if metatable then
    local kind = kinds[metatable] or classify(metatable)
    kinds[metatable] = kind
    if kind == "entity" then return 2 * serialOf(object) end
    if kind == "runtime" then return false end
    local own = kind ~= "game" and rawget(kind.byInstance[object] or object, "entity")
    if value.isEntity(own) then return 2 * serialOf(own) + 1 end
  end
  return not (
    heap.exempted[object]
    or identity.owners[object]
    or rawget(object, "_isRuntime")
    or object == _G
  )
end

return identity
