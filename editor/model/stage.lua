-- The scene as it is authored, in a world that never runs. It follows each version with as little work as it can.
local Draft = require "tumble.reload.draft"
local Game = require "tumble.game"
local authoring = require "tumble.ffi.authoring"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local models = require "tumble.ffi.models"
local pins = require "tumble.reload.pins"
local schema = require "tumble.ffi.schema"
local surroundings = require "editor.model.surroundings"

---@class editor.Placed
---@field node table as it was last shown
---@field entity tumble.Entity
---@field parent? integer

---@class editor.Stage
---@field world tumble.Game
---@field faults table<integer, string> by uid; such an entity stands in the world with no traits
---@field uidOf table<tumble.Entity, integer>
---@field backdrop? table what lies round a prefab. Nothing in it has a uid
---@field hidesBackdrop? boolean
---@field private root string
---@field private interrupted tumble.Interrupted
---@field private game? table
---@field private draft tumble.Draft
---@field private placed table<integer, editor.Placed>
---@field private prefabs table<string, table>
---@field private models table<string, tumble.ModelFacts|false> by path
---@field private behaviours table<string, table> their props and their faults, by path
local Stage = {}
Stage.__index = Stage

local NOTHING = {}

---@param root string the game's folder
---@param interrupted tumble.Interrupted a script's top level runs here, to list its props
---@return editor.Stage
function Stage.new(root, interrupted)
  return setmetatable({ root = root, interrupted = interrupted, faults = {} }, Stage)
end

---Has the next `show` start afresh, from the files as they now are.
function Stage:invalidate() self.game = nil end

function Stage:close()
  if self.world then self.world:destroy() end
  if self.draft then self.draft:close() end
end

---@param game table
---@private
function Stage:reset(game)
  local world = Game._open {
    root = self.root,
    game = layout.plain(game),
    isInert = true,
    interrupted = self.interrupted,
  }
  self:close()
  self.world, self.draft, self.game, self.models = world, Draft.new(world), game, {}
  self.placed, self.faults, self.uidOf, self.prefabs, self.behaviours = {}, {}, {}, {}, {}
  if self.backdrop and not self.hidesBackdrop then surroundings.spawn(world, self.backdrop) end
end

---A definition with its prefabs expanded.
---@param definition table
---@return table
function Stage:expand(definition) return self.draft:expand(definition) end

---What an entity gets from its prefab.
---@param node table
---@return table
function Stage:inherited(node)
  local path = node.prefab
  if type(path) ~= "string" then return NOTHING end
  if not self.prefabs[path] then
    local ok, expanded = pcall(self.expand, self, { prefab = path })
    self.prefabs[path] = ok and expanded or NOTHING
  end
  return self.prefabs[path]
end

---What a field is if the scene's file leaves it out.
---@param node table
---@param trait string
---@param field string
---@return any
function Stage:baseline(node, trait, field)
  local fromPrefab = (self:inherited(node)[trait] or NOTHING)[field]
  if fromPrefab ~= nil then return fromPrefab end
  local facts = schema.describe(trait, field)
  return facts and facts.default
end

---The props that a behaviour declares.
---@param path string
---@return table props
---@return string? fault
function Stage:propsOf(path)
  if path ~= "" and not self.behaviours[path] then
    local modules = self.world:_scripting().modules
    local ok, behaviour = pcall(modules.load, modules, path)
    local props = ok and type(behaviour) == "table" and behaviour.props
    self.behaviours[path] =
      { type(props) == "table" and props or NOTHING, not ok and tostring(behaviour) or nil }
  end
  local known = self.behaviours[path] or { NOTHING }
  return known[1], known[2]
end

---The nodes and clips of an entity's own mesh. The entity may be of any world.
---@param entity? tumble.Entity
---@return tumble.ModelFacts?
function Stage:modelOf(entity)
  local path = entity and entity.Renderable3D and entity.Renderable3D.mesh or ""
  if path ~= "" and self.models[path] == nil then
    self.models[path] = models.describe(self.world, path) or false
  end
  return self.models[path] or nil
end

---@return string[] names of the functions in actions.lua
function Stage:actionNames()
  local modules = self.world:_scripting().modules
  local ok, actions = pcall(modules.load, modules, "actions.lua")
  return errors.namesIn(ok and type(actions) == "table" and actions or NOTHING)
end

---@param uid any
---@return tumble.Entity?
function Stage:entityOf(uid) return self.placed[uid] and self.placed[uid].entity end

---@param uid integer
---@private
function Stage:remove(uid)
  local entity = self.placed[uid].entity
  self.uidOf[entity], self.placed[uid], self.faults[uid] = nil, nil, nil
  entity:destroy()
end

---@param entry editor.Entry
---@private
function Stage:place(entry)
  local definition, parent = {}, entry.parent and self.placed[entry.parent.uid].entity
  for key, member in pairs(entry.node) do
    definition[key] = key == "children" and layout.isList(member) and {} or layout.plain(member)
  end
  local ok, entity = pcall(self.world.spawn, self.world, definition, parent)
  if not ok then
    local fault = tostring(entity):gsub("^[^\n]-%.lua:%d+: ", ""):gsub("; used by spawn[^\n]*", "")
    self.faults[entry.uid] = fault:gsub("^spawn[^:]*: ", ""):gsub("\nspawn[^:]*: ", "\n")
    entity = self.world:spawn({}, parent)
  end
  self.placed[entry.uid] = { node = entry.node, entity = entity, parent = entry.parent and entry.parent.uid }
  self.uidOf[entity] = entry.uid
end

---Writes the fields that differ. False if more than fields differ.
---@param entity tumble.Entity
---@param old table
---@param new table
---@return boolean
---@private
function Stage:adjust(entity, old, new)
  if new.prefab and (old.children == nil) ~= (new.children == nil) then return false end
  for _, node in ipairs { old, new } do
    for key in pairs(node) do
      if old[key] ~= new[key] and key ~= "children" then
        local isKept = schema.traits[key]
          and entity[key]
          and (new[key] or key == "Transform" or self:inherited(new)[key])
        if not isKept then return false end
        local before, after = old[key] or NOTHING, new[key] or NOTHING
        for field in pairs(node[key] or NOTHING) do
          -- Props are laid over those of the prefab, which only loading does.
          if before[field] ~= after[field] and new.prefab and type(after[field]) == "table" then
            return false
          end
          if before[field] ~= after[field] then
            local value = layout.plain(after[field])
            -- Only loading checks the names of nodes and clips against a mesh, and puts an entity at its node.
            if field == "mesh" or entity.ModelNode and value == nil then return false end
            -- To write the default would be to give it.
            if value == nil and (key == "Joint2D" or key == "Joint3D") then return false end
            if value == nil then value = self:baseline(new, key, field) end
            entity[key][field] = value
          end
        end
      end
    end
  end
  return true
end

---@param entry editor.Entry
---@param after integer the serial of the entity before it
---@return boolean isShown
---@private
function Stage:keep(entry, after)
  local placed = self.placed[entry.uid]
  if not placed or placed.parent ~= (entry.parent and entry.parent.uid) or not placed.entity.alive then
    return false
  end
  if authoring.serial(placed.entity) < after then return false end
  if placed.node == entry.node then return true end
  local ok, isAdjusted = pcall(self.adjust, self, placed.entity, placed.node, entry.node)
  placed.node = entry.node
  return ok and isAdjusted and not self.faults[entry.uid]
end

---Raises an error if `game` is not valid, and then shows what it did before.
---@param outline editor.Outline
---@param game table
function Stage:show(outline, game)
  if game ~= self.game then self:reset(game) end
  local followPins = pins.watch(self.world)
  for uid in pairs(self.placed) do
    if not outline.byUid[uid] then self:remove(uid) end
  end
  -- Equal orders are drawn as they were made, so all that follows a new entity is made again.
  local entries, first, serial = outline.entries, 1, 0
  while entries[first] and self:keep(entries[first], serial) do
    serial, first = authoring.serial(self.placed[entries[first].uid].entity), first + 1
  end
  for i = #entries, first, -1 do
    if self.placed[entries[i].uid] then self:remove(entries[i].uid) end
  end
  for i = first, #entries do
    self:place(entries[i])
  end
  models.follow(self.world)
  followPins()
end

return Stage
