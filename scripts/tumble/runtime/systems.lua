-- The built-in work of a tick.
local Pipeline = require "tumble.runtime.pipeline"
local characters = require "tumble.input.characters"
local errors = require "tumble.ffi.errors"
local vehicles = require "tumble.input.vehicles"
local C = require("tumble.ffi.library").C

local systems = {}

---@param world tumble.World
---@param dt number
local function runGame(world, dt)
  world._behaviours:start()
  world._events:deliver()
  world._timers:fireDue(world._guard)
  world._behaviours:start()
  world._behaviours:callAll("update", dt)
end

---@param world tumble.World
local function runPhysics(world)
  world._behaviours:start()
  local strategy, ticks = world.strategy, world._skipped + 1
  world._skipped, world._physicsSeconds = strategy == "simplified" and ticks % 2 or 0, 0
  if world._skipped > 0 then return end
  local began = world._governor and world._now()
  world._events:record(world:_stepPhysics(strategy == "disabled" and 0 or ticks))
  if began then world._physicsSeconds = world._now() - began end
  for warning in world._nextWarning, world do
    world:_warn(warning)
  end
  if not C.tb_physics_check_room(world._handle) then errors.failIn(world._handle) end
end

---@param world tumble.World
function systems.install(world)
  local pipeline = world._pipeline
  pipeline:add(Pipeline.INPUT, function() world.input:_sample() end, "input")
  pipeline:add(Pipeline.INPUT, characters.routeInput, "input")
  pipeline:add(Pipeline.INPUT, vehicles.routeInput, "input")
  pipeline:add(Pipeline.GAME, runGame, "events and timers")
  pipeline:add(Pipeline.ANIMATION, function() C.tb_animators_update(world._handle) end, "animation")
  pipeline:add(Pipeline.ANIMATION, function() C.tb_sprites_update(world._handle) end, "animation")
  pipeline:add(Pipeline.PHYSICS, runPhysics, "physics")
  pipeline:add(Pipeline.PROJECTION, function() C.tb_cameras_update(world._handle) end, "cameras")
end

return systems
