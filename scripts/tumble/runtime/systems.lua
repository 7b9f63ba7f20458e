-- The built-in work of a tick.
local Pipeline = require "tumble.runtime.pipeline"
local characters = require "tumble.input.characters"
local clips = require "tumble.runtime.clips"
local models = require "tumble.ffi.models"
local tick = require "tumble.ffi.tick"
local vehicles = require "tumble.input.vehicles"

---@class tumble.Systems
---@field private scripting tumble.Scripting
---@field private pacer tumble.Pacer
---@field skipped integer ticks that the next physics step must make up
local Systems = {}
Systems.__index = Systems

---@param world tumble.World
---@package
function Systems:runPhysics(world)
  local pacer = self.pacer
  self.scripting.behaviours:start()
  local strategy, ticks = world.strategy, self.skipped + 1
  self.skipped, pacer.physicsSeconds = strategy == "simplified" and ticks % 2 or 0, 0
  if self.skipped > 0 then return end
  local began = pacer.governor and pacer.now()
  self.scripting.events:record(world:_stepPhysics(strategy == "disabled" and 0 or ticks))
  if began then pacer.physicsSeconds = pacer.now() - began end
  for warning in world._nextWarning, world do
    world:_warn(warning)
  end
  tick.checkRoom(world)
end

---@param scripting tumble.Scripting
---@param pacer tumble.Pacer
---@return tumble.Systems
function Systems.install(scripting, pacer)
  local self, pipeline =
    setmetatable({ scripting = scripting, pacer = pacer, skipped = 0 }, Systems), scripting.pipeline
  pipeline:add(Pipeline.INPUT, function(world) world.input:_sample() end, "input")
  pipeline:add(Pipeline.INPUT, function(world) world:_tell("inputSampled") end, "input")
  pipeline:add(Pipeline.INPUT, characters.routeInput, "input")
  pipeline:add(Pipeline.INPUT, vehicles.routeInput, "input")
  pipeline:add(Pipeline.GAME, function(_, dt) scripting:update(dt) end, "events and timers")
  pipeline:add(Pipeline.ANIMATION, tick.updateAnimators, "animation")
  pipeline:add(Pipeline.ANIMATION, tick.updateSprites, "animation")
  pipeline:add(Pipeline.ANIMATION, function() clips.update(scripting) end, "animation")
  pipeline:add(Pipeline.PHYSICS, function(world) self:runPhysics(world) end, "physics")
  pipeline:add(Pipeline.TRANSFORM, models.catchUp, "animation")
  pipeline:add(Pipeline.PROJECTION, tick.updateCameras, "cameras")
  return self
end

return Systems
