-- A world's current scene, and the change to the next.
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local plainData = require "tumble.util.plain_data"
local sources = require "tumble.ffi.sources"
local subscriptions = require "tumble.runtime.subscriptions"
local system = require "tumble.ffi.system"

---@class tumble.Scene
---@field tick integer after which it was loaded
---@field handles number[] what its file made, each parent before its children
---@field patched? table<number, number[]> the same for each spawn that a reload has changed, by its root's handle
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field private setPath fun(path: string?)
---@field private next { path: string, data: table }|false
---@field endings table<tumble.Subscription, true> the handlers and systems that scripts have added to the world
local Scene = {}
Scene.__index = Scene

---@param scripting tumble.Scripting
---@param setPath fun(path: string?) sets `world.scene`
---@return tumble.Scene
function Scene.new(scripting, setPath)
  local self =
    { world = scripting.world, scripting = scripting, setPath = setPath, next = false, endings = {} }
  self.tick, self.handles = 0, heap.exempt(entities.all(scripting.world))
  return setmetatable(self, Scene)
end

---What a script adds to the world must go with its scene, or a restart would add it twice.
---@param subscription tumble.Subscription
---@return tumble.Subscription subscription
function Scene:tie(subscription)
  if self.scripting.guard.depth > 0 then
    subscription.tie, self.endings[subscription] = self.endings, true
  end
  return subscription
end

---@param path string from the game's folder
---@return string? faults
function Scene:add(path)
  local faults = entities.load(self.world, path)
  if faults then return faults end
  self.handles = heap.exempt(entities.all(self.world))
  return self.world:_adopt()
end

---Takes the word of a saved game for what was loaded.
---@param path string?
---@param tick integer
---@param handles number[]
function Scene:resume(path, tick, handles)
  self.setPath(path)
  self.tick, self.handles, self.next, self.patched = tick, handles, false, nil
end

---@param path string what the world was loaded from
function Scene:nameFirst(path)
  local file = sources.relativePath(self.world, path) or "game.json"
  self.setPath(file == "game.json" and self.world.game.scene or file)
end

---@return tumble.Entity[] entities what its file made, as in `handles`. One that is gone keeps its place
function Scene:entities()
  local made = {}
  for i, handle in ipairs(self.handles) do
    made[i] = entities.find(self.world, handle) or { alive = false }
  end
  return made
end

---If that file is this scene's, later edits to it apply to what was written.
---@param path string to which the world has been saved
function Scene:followSave(path)
  local world = self.world
  local relative = sources.relativePath(world, system.isAbsolute(path) and path or world.root .. "/" .. path)
  if not relative or relative ~= world.scene then return end
  sources.set(world, relative, nil)
  sources.read(world, relative)
  self.handles = heap.exempt(entities.asSaved(world))
end

---@private
function Scene:clear()
  local world, events = self.world, self.scripting.events
  self.scripting.behaviours:detachAll()
  for entity in world:each("Transform") do
    if not entity.parent then entity:destroy() end
  end
  for subscription in pairs(self.endings) do
    subscriptions.cancel(subscription)
  end
  -- Only the host's handlers are left, and for them every enter still gets its exit.
  events:deliver()
  events:record(world:_stepPhysics(0))
  events:deliver()
  world:_resetView()
  world:_tell("sceneEnded")
end

---@param wanted { path: string, data: table }
---@private
function Scene:change(wanted)
  local world, from = self.world, self.world.scene
  self:clear()
  self.next, self.tick = false, world.tick
  self.setPath(wanted.path)
  world.sceneData, world.paused, world.timeScale = wanted.data, false, 1
  local faults = self:add(wanted.path)
  if faults then error(faults, 0) end
  self.scripting.events:emit("sceneChange", { from = from, to = wanted.path })
end

function Scene:changeIfAsked()
  if self.next then self.scripting.guard:call(self.change, self, self.next) end
end

---A broken scene is an error here, and changes nothing.
---@param path string
---@param data table
function Scene:ask(path, data)
  local world, guard = self.world, self.scripting.guard
  data = plainData.copy(data, "loadScene")
  local dropped = sources.renew(world, path)
  local faults = world:_tell("sceneAsked", path)
  if faults and dropped then sources.set(world, path, dropped) end
  if faults then errors.fail("loadScene: %s", faults) end
  self.next = { path = path, data = data }
  if guard.depth > 0 then return end
  self:changeIfAsked()
  guard:settle()
end

return Scene
