-- Makes the live entities of some definitions follow an edit to them, and touches nothing that the edit did not.
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local instances = require "tumble.reload.instances"
local pairing = require "tumble.reload.pairing"
local pins = require "tumble.reload.pins"
local schema = require "tumble.ffi.schema"

---@class tumble.Patch
---@field package world tumble.World
---@field package parent? tumble.Entity of the topmost
---@field package liveIds table<string, string> by the id that the draft generated
---@field package faults string[]
local Patch = {}
Patch.__index = Patch

local NOTHING = {}
local VELOCITIES = { "vx", "vy", "vz", "angularVel", "avx", "avy", "avz" }

---@param old table
---@param new table
---@return string[] keys
local function differences(old, new)
  local differs = {}
  for _, side in ipairs { old, new } do
    for key in pairs(side) do
      differs[key] = not pairing.isEqual(old[key], new[key]) or nil
    end
  end
  return errors.namesIn(differs)
end

---@param node? tumble.Node
---@return tumble.Entity?
---@package
function Patch:entityOf(node)
  if not node then return self.parent end
  return entities.find(self.world, node.handle or 0)
end

---@param item any
---@return any copy with the live world's ids
---@package
function Patch:translate(item)
  if type(item) == "string" then return (item:gsub(pairing.GENERATED, self.liveIds)) end
  if type(item) ~= "table" then return item end
  local translated = {}
  for key, member in pairs(item) do
    translated[key] = self:translate(member)
  end
  return translated
end

---@param fn function
---@param ... any
---@package
function Patch:try(fn, ...)
  local ok, fault = pcall(fn, ...)
  if not ok then table.insert(self.faults, tostring(fault)) end
end

---@param node tumble.Node
---@package
function Patch:name(node)
  local id, entity = node.definition.id, self:entityOf(node)
  if not id or not id:find(pairing.GENERATED .. "$") then return end
  local live = entity and entity.id or id:gsub("%?", "")
  while not entity and self.world:find(live) do
    live = live .. "+"
  end
  self.liveIds[id] = live
end

---Its scripts and maps wait until all that they may refer to is there.
---@param node tumble.Node
---@package
function Patch:create(node)
  local parent, definition = self:entityOf(node.parent), {}
  if node.parent and not parent then return end
  for key, member in pairs(node.definition) do
    if key ~= "children" then definition[key] = self:translate(member) end
  end
  local handle, faults = entities.spawn(self.world, definition, "spawn", parent and entities.handleOf(parent))
  node.handle = handle or 0
  if faults then error(faults, 0) end
end

---To write a kinematic body's Transform would sweep it there, and fling whatever is in its way.
---@param entity tumble.Entity
local function jump(entity)
  local trait = entity.RigidBody2D and "RigidBody2D" or "RigidBody3D"
  local body, kept = entity[trait], {}
  if
    not body
    or body.bodyType ~= "kinematic"
    or entity.CharacterController2D
    or entity.CharacterController3D
  then
    return
  end
  for _, name in ipairs(VELOCITIES) do
    kept[name] = schema.traits[trait].fields[name] and body[name]
  end
  entity:teleport(entity:worldPosition())
  for name, speed in pairs(kept) do
    body[name] = speed
  end
end

---@param entity tumble.Entity
---@param trait string
---@param field string
---@param old table the trait's fields
---@param new table
---@package
function Patch:write(entity, trait, field, old, new)
  local item = self:translate(new[field])
  if item == nil then item = schema.describe(trait, field).default end
  if trait == "Script" and field == "props" then
    instances.setProps(
      self.world:_scripting().behaviours,
      entity,
      item,
      differences(old.props or NOTHING, new.props or NOTHING)
    )
  else
    entity[trait][field] = item
  end
end

---@param entity tumble.Entity
---@param trait string
---@param old? table
---@param new table
---@package
function Patch:editTrait(entity, trait, old, new)
  if not entity[trait] then return not old and entity:add(trait, self:translate(new)) end
  if trait == "TileLayer" then return self.world:_tell("tileLayerEdited", entity, { old or NOTHING, new }) end
  local refused = {}
  -- One field may need another first, as a clip does its sheet.
  for _, field in ipairs(differences(old or NOTHING, new)) do
    if not pcall(self.write, self, entity, trait, field, old or NOTHING, new) then
      table.insert(refused, field)
    end
  end
  for _, field in ipairs(refused) do
    self:try(self.write, self, entity, trait, field, old or NOTHING, new)
  end
  if trait == "Joint2D" or trait == "Joint3D" then
    pins.followFields(entity[trait], trait, old or NOTHING, new)
  end
  if trait == "Transform" then jump(entity) end
end

---@param entity tumble.Entity
---@param old string[]
---@param new string[]
local function editTags(entity, old, new)
  local wanted = {}
  for _, tag in ipairs(new) do
    wanted[tag] = true
  end
  for _, tag in ipairs(old) do
    if not wanted[tag] then entity:removeTag(tag) end
    wanted[tag] = nil
  end
  for _, tag in ipairs(new) do
    if wanted[tag] then entity:addTag(tag) end
  end
end

---Traits go before any are added, since a world has room for only one of some.
---@param node tumble.Node
---@package
function Patch:strip(node)
  local old, new = node.twin.definition, node.definition
  for i = #schema.traitNames, 2, -1 do
    local trait = schema.traitNames[i]
    local entity = old[trait] and not new[trait] and self:entityOf(node)
    if entity then self:try(entity.remove, entity, trait) end
  end
end

---@param node tumble.Node
---@package
function Patch:edit(node)
  local old, new = node.twin.definition, node.definition
  local entity = not pairing.isEqual(old, new) and self:entityOf(node)
  if not entity then return end
  editTags(entity, old.tags or NOTHING, new.tags or NOTHING)
  self:try(pins.restorePose, entity, old, new)
  for _, trait in ipairs(schema.traitNames) do
    local isKept = new[trait] or trait == "Transform"
    if isKept and entity.alive and not pairing.isEqual(old[trait], new[trait]) then
      self:try(self.editTrait, self, entity, trait, old[trait], new[trait] or NOTHING)
    end
  end
end

---@param node tumble.Node
---@return boolean
local function hasMoved(node)
  if not node.twin then return false end
  return (node.parent and (node.parent.twin or node.parent)) ~= node.twin.parent
end

---Its Transform keeps its numbers, as it does in the file.
---@param node tumble.Node
---@param parent? tumble.Entity
---@package
function Patch:move(node, parent)
  local entity = self:entityOf(node)
  if not entity then return end
  local fields = {}
  for _, name in ipairs(schema.traits.Transform.fieldNames) do
    fields[name] = entity.Transform[name]
  end
  entity.parent = parent
  for name, number in pairs(fields) do
    entity.Transform[name] = number
  end
  jump(entity)
end

---@param olds tumble.Node[]
---@param news tumble.Node[]
---@package
function Patch:reshape(olds, news)
  for _, node in ipairs(news) do
    node.handle = node.twin and node.twin.handle
    self:name(node)
    if hasMoved(node) then self:try(self.move, self, node, nil) end
    if node.twin then self:strip(node) end
  end
  for _, node in ipairs(olds) do
    local entity = not node.twin and self:entityOf(node)
    if entity then self:try(entity.destroy, entity) end
  end
  for _, node in ipairs(news) do
    if not node.twin then self:try(self.create, self, node) end
    if hasMoved(node) then self:try(self.move, self, node, self:entityOf(node.parent)) end
  end
end

---@param node tumble.Node
---@package
function Patch:awaken(node)
  local entity = self:entityOf(node)
  for _, trait in ipairs { "Tilemap", "TileLayer", "Script" } do
    if entity and entity[trait] then self:try(self.world._followTrait, self.world, entity, trait) end
  end
end

---@class tumble.Edit
---@field before table[] definitions
---@field after table[]
---@field handles number[] what `before` made, each parent before its children
---@field parent? tumble.Entity
---@field isOneEntity? boolean

---@param world tumble.World
---@param edit tumble.Edit
---@param faults string[] to add to
---@return number[] handles what `after` has made
return function(world, edit, faults)
  local self = setmetatable({ world = world, parent = edit.parent, liveIds = {}, faults = faults }, Patch)
  local olds, news = pairing.pair(edit.before, edit.after, edit.isOneEntity)
  for i, node in ipairs(olds) do
    node.handle = edit.handles[i]
  end
  self:reshape(olds, news)
  local handles = {}
  for i, node in ipairs(news) do
    handles[i] = node.handle or 0
    if node.twin then
      self:edit(node)
    else
      self:awaken(node)
    end
  end
  return handles
end
