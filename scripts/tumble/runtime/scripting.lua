-- The parts that run a game's Lua. All that its scripts hold can be reached from here.
local Behaviours = require "tumble.runtime.behaviours"
local Events = require "tumble.runtime.events"
local Guard = require "tumble.runtime.guard"
local Modules = require "tumble.runtime.modules"
local Pipeline = require "tumble.runtime.pipeline"
local Timers = require "tumble.runtime.timers"
local Tweens = require "tumble.runtime.tweens"
local errors = require "tumble.ffi.errors"
local subscriptions = require "tumble.runtime.subscriptions"

---@class tumble.Scripting
---@field world tumble.World
---@field isInert boolean its behaviours never run
---@field isPredicting boolean all that happens will be undone, and must not be heard
---@field subscriber tumble.Subscriber|false to which new handlers, systems and timers are noted
---@field holdings table[] in which the parts that are attached to the world keep the game's functions
---@field guard tumble.Guard
---@field pipeline tumble.Pipeline
---@field modules tumble.Modules
---@field timers tumble.Timers
---@field tweens tumble.Tweens
---@field events tumble.Events
---@field behaviours tumble.Behaviours
local Scripting = {}
Scripting.__index = Scripting

---@param world tumble.World
---@param isInert boolean
---@return tumble.Scripting
function Scripting.new(world, isInert)
  local self = setmetatable(
    { world = world, isInert = isInert, isPredicting = false, subscriber = false, _isRuntime = true },
    Scripting
  )
  self.holdings = {}
  self.guard, self.pipeline = Guard.new(), Pipeline.new(self)
  self.modules, self.timers, self.tweens = Modules.new(self), Timers.new(self), Tweens.new(self)
  self.events, self.behaviours = Events.new(self), Behaviours.new(self)
  return self
end

---Raises the faults of actions.lua.
function Scripting:loadActions()
  if self.isInert or not self.modules:exists("actions.lua") then return end
  local actions = self.modules:load("actions.lua")
  if type(actions) ~= "table" then error("actions.lua: must end by returning a table of functions", 0) end
  for _, name in ipairs(errors.namesIn(actions)) do
    if type(actions[name]) == "function" then self.events.actions[name] = actions[name] end
  end
end

---The work of a tick at GAME priority.
---@param dt number
function Scripting:update(dt)
  self.behaviours:start()
  self.events:deliver()
  self.tweens:advance(false)
  self.timers:fireDue(self.guard)
  self.behaviours:start()
  self.behaviours:callAll("update", dt)
end

---Calls a method on each instance between two ticks, with the host's random numbers in place of the world's.
---@param method string
---@param argument any
---@param prepare? fun(argument: any, object: table): boolean? runs before each call, and skips it by returning true
function Scripting:callAside(method, argument, prepare)
  self.modules.isAside = true
  self.behaviours:callAll(method, argument, prepare)
  self.modules.isAside = false
  self.guard:settle()
end

---The same for one function.
---@param fn function
---@param a any
---@param b any
function Scripting:runAside(fn, a, b)
  self.modules.isAside = true
  self.guard:call(fn, a, b)
  self.modules.isAside = false
  self.guard:settle()
end

---@return any[] roots of what the game's scripts have made
function Scripting:roots()
  local modules, events = self.modules, self.events
  local own = { modules.loaded, modules.globals, self.behaviours.actors, self.timers, self.pipeline }
  return { own, events.actions, events.listeners, events.byEntity, self.tweens, self.holdings }
end

---@param hooks tumble.Hooks
---@return tumble.EntityListener
function Scripting:listener(hooks)
  local world, behaviours, events = self.world, self.behaviours, self.events
  return {
    spawned = function(root) return world:_adopt { root } end,
    changed = function(entity, trait, field)
      if trait == "Script" then behaviours:refresh(entity, field) end
      hooks:call("traitChanged", entity, trait, field)
    end,
    ending = function(entity, isLatecomer)
      behaviours:detach(entity, isLatecomer)
      events:forget(entity)
      hooks:call("entityEnding", entity)
    end,
    ended = function() self.guard:settle() end,
    subscribe = function(entity, event, fn) return (subscriptions.note(events:subscribe(entity, event, fn))) end,
    paletteOf = function(entity, call) return (hooks:call("paletteAsked", entity, call)) end,
    scriptOf = function(entity) return behaviours:instanceOf(entity) end,
  }
end

return Scripting
