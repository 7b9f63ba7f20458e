-- The methods of an entity that has a model, or a child with one.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local models = require "tumble.ffi.models"
local ragdoll = require "tumble.ffi.world.ragdoll"
local C = require("tumble.ffi.library").C

local expect, failIn = errors.expect, errors.failIn

---@class tumble.Entity
local Entity = require "tumble.ffi.world.entity_tiles"

---@class tumble.PlayOptions
---@field loop? boolean (false)
---@field fade? number in seconds; the ModelAnimator's by default
---@field upper? boolean to play it on the upper body alone

local PLAY_OPTIONS = { loop = "boolean", fade = "number", upper = "boolean" }

local frame = ffi.new("TbFrame") --[[@as any]]
local weight = ffi.new("double[1]") --[[@as any]]

---@param self tumble.Entity
---@param call string
---@param name any
---@return any TbEntity of its model
local function modelFor(self, call, name)
  expect(name, "string", call, "the name")
  local model = C.tb_model_find(self._core, self._handle)
  if model == 0 then failIn(self._core) end
  return model
end

---Where a node or a bone of its model is in the world.
---@param name string
---@return number x
---@return number y
---@return number z
function Entity:nodePosition(name)
  if not C.tb_model_node_frame(self._core, modelFor(self, "nodePosition", name), name, frame) then
    failIn(self._core)
  end
  return frame.position.x, frame.position.y, frame.position.z
end

---The child of its model that stands for a node. The first call makes it, unless the scene has.
---@param name string
---@return tumble.Entity
function Entity:node(name)
  if C.tb_model_node_is_shown(self._core, modelFor(self, "node", name), name) < 0 then failIn(self._core) end
  local model = models.of(self)
  for _, child in ipairs(model:children()) do
    local link = child.ModelNode
    if link and not link.isLimb and link.node == name then return child end
  end
  return self._world:spawn({ ModelNode = { node = name } }, model)
end

---Makes another entity a child of `node(name)`, and puts it there.
---@param other tumble.Entity
---@param name string
function Entity:attach(other, name)
  self._world:_handleOf(other, "attach: the first argument")
  local place = other.Transform
  other.parent = self:node(name)
  place.x, place.y, place.z, place.rx, place.ry, place.rz = 0, 0, 0, 0, 0, 0
  other:teleport(self:nodePosition(name))
end

---Takes a node out of its Renderable3D's `hiddenNodes`, or with false puts it in.
---@param name string
---@param isShown? boolean (true)
function Entity:showNode(name, isShown)
  if isShown ~= nil then expect(isShown, "boolean", "showNode", "the second argument") end
  expect(name, "string", "showNode", "the name")
  local model = models.of(self)
  model.Renderable3D.hiddenNodes = models.hiddenWith(model, name, isShown ~= false)
end

---@param name string
---@return boolean isShown false if it is hidden, or a node above it is
function Entity:isNodeShown(name)
  local answer = C.tb_model_node_is_shown(self._core, modelFor(self, "isNodeShown", name), name)
  if answer < 0 then failIn(self._core) end
  return answer == 1
end

---@param name string of a morph target
---@return number
function Entity:morphWeight(name)
  if not C.tb_model_morph_weight(self._core, modelFor(self, "morphWeight", name), name, weight) then
    failIn(self._core)
  end
  return weight[0]
end

---The nodes, clips and morph targets of its model.
---@return tumble.ModelFacts
function Entity:model() return (assert(models.describe(self._world, models.of(self).Renderable3D.mesh))) end

---Plays a clip of its model from the start, and once unless it is to loop.
---@param clip string
---@param options? tumble.PlayOptions
---@return number seconds that it takes at a speed of 1
function Entity:play(clip, options)
  expect(clip, "string", "play", "the clip")
  options = models.checkOptions(options, "play", PLAY_OPTIONS)
  local model = models.of(self)
  local animator = model.ModelAnimator or model:add("ModelAnimator")
  local seconds =
    C.tb_model_play(self._core, model._handle, clip, options.upper == true, options.fade or animator.fade)
  if seconds < 0 then failIn(self._core) end
  animator[options.upper and "upperLoop" or "loop"], animator.playing = options.loop == true, true
  return seconds
end

---Turns its model's skeleton into bodies and joints, which move the same mesh.
---@param options? tumble.RagdollOptions
---@return table<string|integer, tumble.Entity> limbs by their bones' names, and in order from the hips
function Entity:ragdoll(options) return (ragdoll.fall(self, options)) end

---Ends a ragdoll: it stands where that lies, and blends back to its clips.
---@param seconds? number its Ragdoll3D's `riseTime` by default
function Entity:standUp(seconds) ragdoll.rise(models.of(self), seconds) end

return Entity
