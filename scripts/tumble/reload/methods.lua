-- The part of a world that follows its files.
local CoreWorld = require "tumble.ffi.world"
local ffi = require "ffi"
local sources = require "tumble.ffi.sources"
local C = require("tumble.ffi.library").C

---@class tumble.World
---@field _reloader tumble.Reloader|false
local World = {}

---@param given? table<string, string> texts to use in place of the disk's, until that changes
---@return string[] faults of all the files that are still broken
---@return string[] applied the paths of those that have just come into force
function World:_reload(given)
  self:_refuseFromScript("reload")
  self._reloader = self._reloader or require("tumble.reload.reloader").new(self)
  return self._reloader:run(given or {})
end

---Applies the files that have changed on the disk. One that is broken leaves its old version running.
---@return string[] faults a message for each such file, until it is mended
function World:reload() return (self:_reload()) end

---Writes the current state as a scene. If that is the current scene, later edits to it apply to what was written.
---@param path string absolute, or relative to the game's folder
function World:save(path)
  CoreWorld.save(self, path)
  local relative =
    C.tb_world_relative_path(self._handle, path:find("^/") and path or self.root .. "/" .. path)
  if relative == nil or ffi.string(relative) ~= self.scene then return end
  sources.set(self, self.scene, nil)
  sources.read(self, self.scene)
  self._sceneHandles = {}
  for _, handle in ipairs(self._handles(C.tb_world_with_trait(self._handle, C.TB_TRANSFORM))) do
    if C.tb_entity_parent(self._handle, handle) == 0 then
      self._handles(C.tb_entity_subtree(self._handle, handle), self._sceneHandles)
    end
  end
end

---@return table<string, string> texts by path, as the world last read or applied them
function World:_sourceTexts()
  local texts = {}
  for source in sources.each(self) do
    if source.text ~= nil then texts[ffi.string(source.path)] = sources.textOf(source) end
  end
  return texts
end

---Whether a file that it has used, or looked for, has changed on the disk.
---@return boolean
function World:_isStale()
  for source in sources.each(self) do
    if C.tb_source_has_changed(self._handle, source, false) then return true end
  end
  return false
end

---What the scene's file made, each parent before its children. One that is gone keeps its place.
---@return tumble.Entity[]
function World:_sceneEntities()
  local entities = {}
  for i, handle in ipairs(self._sceneHandles) do
    entities[i] = C.tb_entity_alive(self._handle, handle) and self:_proxy(handle) or { alive = false }
  end
  return entities
end

return World
