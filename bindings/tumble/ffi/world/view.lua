-- Live views of traits. A number is read in place, and a write is one checked call; LuaJIT compiles both.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local heap = require "tumble.ffi.heap"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local view = {}

-- A view is a short list, which LuaJIT keeps in one piece of memory; named fields would take a second.
local DATA, ENTITY = 1, 2
-- Its data is an index into all of memory, taken as doubles. A pointer would be one more object to fetch.
local NUMBERS, FLAGS, NUMBER_SIZE = ffi.cast("const double *", 0), ffi.cast("const bool *", 0), 8

---@param self table
---@param trait tumble.TraitSchema
---@param key any
---@return ffi.cdata* TbField *
local function fieldOf(self, trait, key)
  local field = trait.fields[key]
  if not field then
    local options = errors.options(key, trait.fieldNames)
    errors.fail('entity "%s": %s.%s: no such field%s', self[ENTITY].id, trait.name, tostring(key), options)
  end
  return field
end

---@param self table
---@param trait tumble.TraitSchema
---@param key any
---@return any
local function readAny(self, trait, key)
  local entity = self[ENTITY]
  local item = C.tb_entity_get(entity._core, entity._handle, trait.index, fieldOf(self, trait, key))
  local decoded = value.decode(item, entity._world)
  C.tb_value_free(item)
  return decoded
end

---@param self table
---@param trait tumble.TraitSchema
---@param key any
---@param new any
local function writeAny(self, trait, key, new)
  local entity, field = self[ENTITY], fieldOf(self, trait, key)
  local item = value.encode(new, ('entity "%s": %s.%s'):format(entity.id, trait.name, key))
  local written = C.tb_entity_set(entity._core, entity._handle, trait.index, field, item)
  C.tb_value_free(item)
  if not written then errors.failIn(entity._core) end
  entity._world._listener.changed(entity, trait.name, key)
end

---@param trait tumble.TraitSchema
---@return metatable
local function makeMetatable(trait)
  local numbers, flags, fields, index = {}, {}, trait.fields, trait.index
  for name, field in pairs(fields) do
    if field.type == C.TB_FIELD_NUMBER or field.type == C.TB_FIELD_INTEGER then
      numbers[name] = field.offset / NUMBER_SIZE
    elseif field.type == C.TB_FIELD_BOOL then
      flags[name] = field.offset
    end
  end
  -- The runtime must hear of each write to a TileLayer, since any of them may change its colliders.
  local isHeard = trait.name == "TileLayer"
  return {
    __index = function(self, key)
      if numbers[key] then return NUMBERS[self[DATA] + numbers[key]] end
      if flags[key] then return FLAGS[self[DATA] * NUMBER_SIZE + flags[key]] end
      if key == "_entity" then return self[ENTITY] end
      return (readAny(self, trait, key))
    end,
    __newindex = function(self, key, new)
      local entity, kind = self[ENTITY], type(new)
      if kind == "boolean" and flags[key] and not isHeard then
        new = new and 1 or 0
      elseif kind ~= "number" or not numbers[key] or isHeard then
        writeAny(self, trait, key, new)
        return
      end
      if not C.tb_entity_set_number(entity._core, entity._handle, index, fields[key], new) then
        errors.failIn(entity._core)
      end
    end,
    __tostring = function(self) return ("%s of %s"):format(trait.name, tostring(self[ENTITY])) end,
  }
end

---@type table<string, metatable>
local metatables = {}
for name, trait in pairs(schema.traits) do
  metatables[name] = heap.exemptKind(makeMetatable(trait))
end

---@param self table
local function refuse(self)
  local entity = self[ENTITY]
  errors.fail(
    'entity "%s": %s',
    entity.id,
    entity.alive and "this " .. self[DATA] .. " was removed" or "was destroyed"
  )
end

local STALE =
  { __index = refuse, __newindex = refuse, __tostring = function(self) return "a stale " .. self[DATA] end }
heap.exemptKind(STALE)

local namesByMetatable = {}
for name, metatable in pairs(metatables) do
  namesByMetatable[metatable] = name
end

---@param item table
---@return tumble.Entity? entity nil unless it is a view, open or not
---@return string? trait
function view.identify(item)
  local name = getmetatable(item) == STALE and item[DATA] or namesByMetatable[getmetatable(item)]
  return name and item[ENTITY], name
end

---@param item table
---@return boolean isStale it is the view of a trait that has gone
function view.isStale(item) return getmetatable(item) == STALE end

---@param entity tumble.Entity
---@param trait tumble.TraitSchema
---@param closed? table a view of the same trait, to use again
---@return table? view nil if the entity lacks the trait
function view.open(entity, trait, closed)
  local data = C.tb_entity_trait(entity._core, entity._handle, trait.index)
  if data == nil then return nil end
  local place = tonumber(ffi.cast("uintptr_t", data)) / NUMBER_SIZE
  if closed then closed[DATA] = place end
  return setmetatable(closed or { place, entity }, metatables[trait.name])
end

---A view that was closed before a game was saved.
---@param entity tumble.Entity
---@param traitName string
---@return table
function view.stale(entity, traitName) return setmetatable({ traitName, entity }, STALE) end

---Makes any further use an error, as the memory behind the view is about to go.
---@param self table
---@param traitName string
function view.close(self, traitName)
  self[DATA] = traitName
  setmetatable(self, STALE)
end

return view
