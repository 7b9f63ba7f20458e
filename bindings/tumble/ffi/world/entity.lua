-- The proxy of an entity. There is one for each, so `==` compares entities.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local heap = require "tumble.ffi.heap"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local view = require "tumble.ffi.world.view"
local C = require("tumble.ffi.library").C

local expect, failIn = errors.expect, errors.failIn

---@class tumble.Entity
---@field id string stays readable after `destroy`
---@field alive boolean
---@field parent tumble.Entity? setting it keeps the entity where it is in the world
---@field body tumble.Entity? itself if it has a body, else the one whose body carries its collider
---@field script table? the instance of its behaviour
---@field tags string[] a copy; like `hasTag`, it stays readable after `destroy`
---@field [string] any a live view of each trait that it has
---@field _world tumble.CoreWorld
---@field _core ffi.cdata* TbWorld *
---@field _handle number TbEntity
---@field _views table those that are open, with `_world`, and `_closed` for the rest. At first the world's `_noViews`
---@field _transform table|false the view that is read most, kept one step nearer
local Entity = require "tumble.ffi.world.entity_models"

---@return tumble.Entity[]
function Entity:children() return self._world:_proxies(C.tb_entity_children(self._core, self._handle)) end

---A part of this instance of a prefab, by the id that the prefab's file gives it.
---@param id string
---@return tumble.Entity?
function Entity:find(id)
  expect(id, "string", "find", "the id")
  return self._world:find(self.id .. "/" .. id)
end

---@param tag string
---@return boolean
function Entity:hasTag(tag)
  expect(tag, "string", "hasTag", "the tag")
  return C.tb_entity_has_tag(self._core, self._handle, tag)
end

---@param tag string
function Entity:addTag(tag)
  expect(tag, "string", "addTag", "the tag")
  C.tb_entity_set_tag(self._core, self._handle, tag, true)
end

---@param tag string
function Entity:removeTag(tag)
  expect(tag, "string", "removeTag", "the tag")
  C.tb_entity_set_tag(self._core, self._handle, tag, false)
end

---@param name string
---@param fields? table
---@return table view
function Entity:add(name, fields)
  local trait = schema.trait(name, "add")
  local item = fields ~= nil and value.encode(fields, "add " .. name) or nil
  local added = C.tb_entity_add(self._core, self._handle, trait.index, item)
  C.tb_value_free(item)
  if not added then failIn(self._core) end
  self._world._listener.changed(self, name)
  return self[name]
end

---A view that is closed is kept, so that whoever holds it has the trait again if that comes back.
---@param views table
---@param name string
local function shelve(views, name)
  view.close(views[name], name)
  views._closed = views._closed or {}
  views._closed[name], views[name] = views[name], nil
end

---Does nothing if the entity lacks the trait.
---@param name string
function Entity:remove(name)
  if not C.tb_entity_remove_trait(self._core, self._handle, schema.trait(name, "remove").index) then
    failIn(self._core)
  end
  if self._views[name] then shelve(self._views, name) end
  self._world._proxySet:note(self._handle)
  self._world._listener.changed(self, name)
end

---Takes the children too, and may be called twice.
function Entity:destroy()
  if self.alive then self._world:_destroy(self) end
end

---@param event string
---@param handler fun(self: tumble.Entity, other: tumble.Entity, contact: tumble.Contact)
---@return fun() unsubscribe
function Entity:on(event, handler) return (self._world._listener.subscribe(self, event, handler)) end

---The fields that are worked out when they are read.
local properties = {}

function properties.alive() return true end

---@param self tumble.Entity
function properties.script(self) return self._world._listener.scriptOf(self) end

---@param self tumble.Entity
function properties.parent(self) return self._world:_proxy(C.tb_entity_parent(self._core, self._handle)) end

---@param self tumble.Entity
function properties.body(self) return self._world:_proxy(C.tb_entity_body(self._core, self._handle)) end

---@param self tumble.Entity
function properties.id(self) return (self._world._proxySet:idOf(self._handle)) end

---@param self tumble.Entity
function properties.tags(self)
  local tags, tag = {}, C.tb_entity_tag(self._core, self._handle, 0)
  while tag ~= nil do
    tags[#tags + 1] = ffi.string(tag)
    tag = C.tb_entity_tag(self._core, self._handle, #tags)
  end
  return tags
end

---@param self tumble.Entity
---@param key any
local function refuseKey(self, key)
  local names = errors.namesIn(Entity)
  for _, more in ipairs { errors.namesIn(properties), schema.traitNames } do
    table.move(more, 1, #more, #names + 1, names)
  end
  local nearest = errors.nearest(key, names)
  local advice = nearest and (' (did you mean "%s"?)'):format(nearest)
    or "; keep a game's own state in entity.script"
  errors.fail('entity "%s": has no "%s"%s', self.id, tostring(key), advice)
end

local ALIVE = heap.exemptKind {}

function ALIVE.__index(self, key)
  local found = key == "Transform" and self._transform or Entity[key] or self._views[key]
  if found then return found end
  if properties[key] then return (properties[key](self)) end
  if not schema.traits[key] then
    -- Test libraries probe tables with keys like these.
    if type(key) == "string" and key:byte() ~= 95 then refuseKey(self, key) end
    return nil
  end
  local world, closed = self._world, self._views._closed
  found = view.open(self, schema.traits[key], closed and closed[key])
  if key == "Transform" then
    self._transform = found
  elseif found then
    if self._views == world._noViews then self._views = { _world = world } end
    self._views[key] = found
  end
  if found then world._proxySet:note(self._handle) end
  return found
end

function ALIVE.__newindex(self, key, new)
  if key == "parent" then
    local parent = new ~= nil and self._world:_handleOf(new, "parent") or 0
    if not C.tb_entity_set_parent(self._core, self._handle, parent) then failIn(self._core) end
  elseif schema.traits[key] then
    errors.fail('entity "%s": set the fields of %s one by one, or use add and remove', self.id, key)
  elseif properties[key] or Entity[key] then
    errors.fail('entity "%s": "%s" is read-only', self.id, key)
  else
    refuseKey(self, key)
  end
end

function ALIVE.__tostring(self) return ('entity "%s"'):format(self.id) end

local DESTROYED, NO_TAGS = heap.exemptKind {}, {}

function DESTROYED.__newindex(self)
  errors.fail('entity "%s": was destroyed; check entity.alive first', self._id)
end

---@param self tumble.Entity
---@return string[]
local function lastTags(self)
  local other = rawget(self, "_otherTags")
  return other and other[self] or self._tags
end

---@param self tumble.Entity
---@param tag string
---@return boolean
local function hadTag(self, tag)
  expect(tag, "string", "hasTag", "the tag")
  for _, own in ipairs(lastTags(self)) do
    if own == tag then return true end
  end
  return false
end

-- What it was can still be asked, since a bullet may destroy itself before its target hears of the hit.
function DESTROYED.__index(self, key)
  if key == "id" then return self._id end
  if key == "tags" then return table.move(lastTags(self), 1, #lastTags(self), 1, {}) end
  if key == "hasTag" then return hadTag end
  if key == "alive" then return false end
  if key == "destroy" then return Entity.destroy end
  DESTROYED.__newindex(self)
end

function DESTROYED.__tostring(self) return ('destroyed entity "%s"'):format(self._id) end

value.entityMetatables[ALIVE], value.entityMetatables[DESTROYED] = true, true

local entity = {}

---@param world tumble.CoreWorld
---@param handle number
---@return tumble.Entity
function entity.open(world, handle)
  -- A fifth field would double the table's size.
  local self = { _core = world._handle, _handle = handle, _views = world._noViews, _transform = false }
  return setmetatable(self, ALIVE) --[[@as tumble.Entity]]
end

---Cuts the proxy and its views off from the core, where the entity is about to go.
---@param self tumble.Entity
---@param mayReturn? boolean it is not being destroyed
function entity.close(self, mayReturn)
  local core, handle, views = self._core, self._handle, self._views
  local tags = C.tb_entity_tag(core, handle, 0) ~= nil and self.tags or NO_TAGS
  if not rawget(self, "_wasDestroyed") then
    rawset(self, "_tags", tags)
    rawset(self, "_wasDestroyed", not mayReturn)
  elseif not mayReturn and table.concat(tags, "\0") ~= table.concat(self._tags, "\0") then
    -- It has ended another way since a restore, and a later restore may bring back either.
    rawset(self, "_otherTags", self._world._otherTags)
    self._otherTags[self] = tags
  end
  rawset(self, "_id", self.id)
  rawset(self, "_serial", entity.serialOf(self))
  if self._transform then view.close(self._transform, "Transform") end
  for name, open in pairs(views) do
    if schema.traits[name] then view.close(open, name) end
  end
  -- They are kept for `reopen`, out of the way, and a destroyed entity does not keep its world.
  rawset(self, "_kept", views ~= views._world._noViews and views)
  if rawget(self, "_kept") then views._world = nil end
  self._core, self._views = nil, nil
  setmetatable(self, DESTROYED)
end

---Points its views at the traits that the core has now, and closes the rest.
---@param self tumble.Entity
function entity.followTraits(self)
  local views = self._views
  if self._transform then view.open(self, schema.traits.Transform, self._transform) end
  if views == views._world._noViews then return end
  -- Made now, since a table must not gain a key while it is being traversed.
  views._closed = views._closed or {}
  for name, closed in pairs(views._closed) do
    views[name] = closed
  end
  for name, open in pairs(views) do
    if schema.traits[name] and not view.open(self, schema.traits[name], open) then shelve(views, name) end
  end
end

---Joins a closed proxy to its entity, which is alive again.
---@param self tumble.Entity
---@param world tumble.CoreWorld
---@return tumble.Entity self
function entity.reopen(self, world)
  local views = rawget(self, "_kept") or world._noViews
  rawset(self, "_core", world._handle)
  rawset(self, "_views", views)
  rawset(self, "_serial", nil)
  views._world = world
  setmetatable(self, ALIVE)
  entity.followTraits(self)
  return self
end

---Stands for one that was destroyed before a game was saved.
---@param handle number
---@param facts { id: string, serial: number, tags: string[] }
---@return tumble.Entity
function entity.departed(handle, facts)
  local self =
    { _handle = handle, _transform = false, _id = facts.id, _serial = facts.serial, _tags = facts.tags }
  return setmetatable(self, DESTROYED) --[[@as tumble.Entity]]
end

---Its view of a trait, which is closed if it lacks that.
---@param self tumble.Entity alive or not
---@param name string
---@return table
function entity.viewOf(self, name)
  if not self.alive then return view.stale(self, name) end
  if self[name] then return self[name] end
  if self._views == self._world._noViews then self._views = { _world = self._world } end
  local closed = self._views._closed or {}
  self._views._closed, closed[name] = closed, closed[name] or view.stale(self, name)
  return closed[name]
end

---@param self tumble.Entity alive or not
---@return number place in the order of creation
function entity.serialOf(self) return rawget(self, "_serial") or C.tb_entity_serial(self._core, self._handle) end

return entity
