-- The part of a world that changes its scene, or ends the game.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local hooks = require "tumble.runtime.hooks"
local plainData = require "tumble.util.plain_data"
local sources = require "tumble.ffi.sources"
local C = require("tumble.ffi.library").C

---@class tumble.World
---@field scene? string the path of the current scene, from the game's folder
---@field sceneData table what `loadScene` passed to it
---@field _sceneTick integer the tick after which it was loaded
---@field _sceneHandles number[] what its file made, each parent before its children
---@field hasQuit boolean
---@field _nextScene { path: string, data: table }|false
---@field _sceneEndings table<function, boolean> each removes a handler or a system that a script added
local World = {}

---What a script adds to the world must go with its scene, or a restart would add it twice.
---@param remove fun()
---@return fun() remove
function World:_tieToScene(remove)
  if self._guard.depth == 0 then return remove end
  self._sceneEndings[remove] = true
  return function()
    self._sceneEndings[remove] = nil
    remove()
  end
end

---@param path string from the game's folder
---@return string? faults
function World:_addScene(path)
  if not C.tb_scene_or_map_load(self._handle, path) then return ffi.string(C.tb_world_error(self._handle)) end
  self._sceneHandles = self._handles(C.tb_world_with_trait(self._handle, C.TB_TRANSFORM))
  return hooks.adoptScene(self)
end

---@param path string what the world was loaded from
function World:_nameFirstScene(path)
  local relative = C.tb_world_relative_path(self._handle, path)
  local file = relative ~= nil and ffi.string(relative) or "game.json"
  self._settings.scene = file == "game.json" and self.game.scene or file
end

---@param world tumble.World
local function clear(world)
  world._behaviours:detachAll()
  for entity in world:each("Transform") do
    if not entity.parent then entity:destroy() end
  end
  for remove in pairs(world._sceneEndings) do
    remove()
  end
  world._sceneEndings = {}
  -- Only the host's handlers are left, and for them every enter still gets its exit.
  world._events:deliver()
  world._events:record(world:_stepPhysics(0))
  world._events:deliver()
  C.tb_cameras_reset(world._handle)
  C.tb_particles_clear(world._handle)
  world.sound:_stopLoops()
end

---@param world tumble.World
---@param wanted { path: string, data: table }
local function change(world, wanted)
  local from = world.scene
  clear(world)
  world._nextScene, world._sceneTick = false, world.tick
  world._settings.scene, world.sceneData, world.paused, world.timeScale = wanted.path, wanted.data, false, 1
  local faults = world:_addScene(wanted.path)
  if faults then error(faults, 0) end
  world._events:emit("sceneChange", { from = from, to = wanted.path })
end

function World:_changeSceneIfAsked()
  if self._nextScene then self._guard:call(change, self, self._nextScene) end
end

---Replaces every entity, at the end of this tick. A broken scene is an error here, and changes nothing.
---@param path string a scene or a Tiled map, from the game's folder
---@param data? table becomes `sceneData`
function World:loadScene(path, data)
  errors.expect(path, "string", "loadScene", "the path")
  errors.expect(data or {}, "table", "loadScene", "the data")
  data = plainData.copy(data or {}, "loadScene")
  local dropped = sources.renew(self, path)
  local faults = self:_tryScene(path)
  if faults and dropped then sources.set(self, path, dropped) end
  if faults then errors.fail("loadScene: %s", faults) end
  self._nextScene = { path = path, data = data }
  if self._guard.depth > 0 then return end
  self:_changeSceneIfAsked()
  self._guard:settle()
end

---The player's key for it.
function World:_restartScene()
  if not self.scene then return end
  self:_endRecording("the scene was restarted")
  self:loadScene(self.scene, self.sceneData)
end

---Ends `tumble run` after this tick.
function World:quit()
  if self.hasQuit then return end
  self._settings.hasQuit = true
  self._events.journal:addOwn(self.tick, "quit", nil)
end

return World
