-- The part of `world.sound` that has the groups of sounds, with their volumes, and who is listening.
local errors = require "tumble.ffi.errors"
local hearing = require "tumble.player.hearing"
local value = require "tumble.ffi.value"

---@class tumble.Mix
---@field _world tumble.World
---@field _groups table<string, { volume: number, parent?: string }>
---@field _listeners (tumble.Entity|tumble.Place)[]
local Mix = {}

function Mix:_startMix()
  self._groups, self._listeners = { master = { volume = 1 } }, {}
  self:addGroup("effects")
  self:addGroup("music")
end

---@param group string "master", "effects", "music", or one that was added
---@return number volume its own, whatever its parent's is
function Mix:volume(group)
  if not self._groups[group] then
    local advice = errors.options(group, errors.namesIn(self._groups))
    errors.fail('no group of sounds "%s"%s', tostring(group), advice)
  end
  return self._groups[group].volume
end

---@param group string
---@param volume number from 0 to 1
function Mix:setVolume(group, volume)
  self:volume(group)
  errors.expect(volume, "number", "sound:setVolume", "volume")
  if volume ~= volume then errors.fail("sound:setVolume: volume must be a number, not nan") end
  self._groups[group].volume = math.max(0, math.min(volume, 1))
end

---Does nothing if there is such a group already.
---@param name string
---@param parent? string "master"
function Mix:addGroup(name, parent)
  errors.expect(name, "string", "sound:addGroup", "the name")
  self:volume(parent or "master")
  self._groups[name] = self._groups[name] or { volume = 1, parent = parent or "master" }
end

---@param name string
---@return number gain its volume, times those of all above it
function Mix:_gainOf(name)
  local gain, group = 1, self._groups[name] or self._groups.master
  while group do
    gain, group = gain * group.volume, self._groups[group.parent]
  end
  return gain
end

---Says who hears the sounds that have a place, until the scene ends. With none, the camera does.
---@param ... tumble.Entity|tumble.Place one for each player; a sound is heard by the nearest
function Mix:setListener(...)
  local listeners = {}
  for i = 1, select("#", ...) do
    local listener = select(i, ...)
    if listener ~= nil then
      listeners[#listeners + 1] = value.isEntity(listener) and listener
        or hearing.placeOf(listener, "sound:setListener")
    end
  end
  self._listeners = listeners
end

---The volumes are left out, since they are the player's settings.
---@param spell fun(entity: any): any
---@return table mix for a saved game
function Mix:_describeMix(spell)
  local groups, listeners, isListed = {}, {}, { master = true }
  local function list(name)
    if isListed[name] then return end
    list(self._groups[name].parent)
    isListed[name], groups[#groups + 1] = true, { name, self._groups[name].parent }
  end
  for _, name in ipairs(errors.namesIn(self._groups)) do
    list(name)
  end
  for i, listener in ipairs(self._listeners) do
    listeners[i] = value.isEntity(listener) and { entity = spell(listener) } or listener
  end
  return { groups = groups, listeners = listeners }
end

---Raises an error if a value is not one that it could have had.
---@param saved table from `_describeMix`
---@param read fun(spelt: any): tumble.Entity
function Mix:_resumeMix(saved, read)
  for _, group in ipairs(saved.groups or {}) do
    self:addGroup(group[1], group[2])
  end
  self._listeners = {}
  for i, listener in ipairs(saved.listeners or {}) do
    self._listeners[i] = listener.entity and read(listener.entity) or hearing.placeOf(listener, "a listener")
  end
end

return Mix
