-- Edits to an Animator's tracks in an entity's JSON. A key goes by its track's field and its time.
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"

---@alias editor.Keyframe { time: number, value: number, ease?: string }
---@alias editor.Track { field: string, keys: editor.Keyframe[], ease?: string }

local tracks = { EASES = { "linear", "step", "in", "out", "inOut", "sine", "back", "bounce" } }

local SAME_TIME = 1e-6

---@param entity tumble.Entity
---@return editor.Track[] as the core has read them
function tracks.read(entity) return entity.Animator and authoring.read(entity, "Animator", "tracks") or {} end

---@param name string such as "Transform.x"
---@return tumble.FieldFacts? field if a track can have it
---@return string trait
function tracks.target(name)
  local trait, fieldName = tostring(name):match("^(%w+)%.(%w+)$")
  local field = schema.describe(trait, fieldName)
  local isNumber = field and (field.type == "number" or field.type == "integer")
  return field and isNumber and not field.isReadOnly and name ~= "Animator.time" and field or nil, trait
end

---@param list editor.Track[]
---@param name string
---@return integer? index
function tracks.find(list, name)
  for index, track in ipairs(list) do
    if track.field == name then return index end
  end
end

---@param track editor.Track
---@param time number
---@return integer? index
function tracks.keyAt(track, time)
  for index, key in ipairs(track.keys) do
    if math.abs(tonumber(key.time) - time) < SAME_TIME then return index end
  end
end

---@param items table[]
---@return table[]
local function copied(items) return table.move(items, 1, #items, 1, {}) end

---Changes one track, or with nil for the old or the new one adds or removes it. An instance takes all of its prefab's
---tracks with the first edit, and gives them up when they are the same again.
---@param stage editor.Stage
---@param node table
---@param name string
---@param change fun(track?: table): table?
---@return table node
function tracks.edit(stage, node, name, change)
  local animator = layout.isObject(node.Animator) and node.Animator or layout.from {}
  local inherited = stage:baseline(node, "Animator", "tracks")
  local old = layout.isList(animator.tracks) and animator.tracks or layout.from(inherited)
  local list, index = copied(old), tracks.find(old, name)
  local track = change(old[index])
  if track == old[index] then return node end
  if track then
    list[index or #list + 1] = track
  else
    table.remove(list, index)
  end
  animator =
    layout.with(animator, "tracks", not layout.equal(list, inherited) and layout.relist(old, list) or nil)
  return layout.with(
    node,
    "Animator",
    (next(animator) or not stage:inherited(node).Animator) and animator or nil
  )
end

---The track with one key put in, taken out, or both. One with no keys left is nil.
---@param track table
---@param index? integer of the key that goes
---@param key? table
---@return table? track
function tracks.withKey(track, index, key)
  local keys, place = copied(track.keys), 1
  if index and key == keys[index] then return track end
  if index then table.remove(keys, index) end
  while key and keys[place] and tonumber(keys[place].time) < tonumber(key.time) do
    place = place + 1
  end
  if key then table.insert(keys, place, key) end
  return keys[1] and layout.with(track, "keys", layout.relist(track.keys, keys))
end

---Gives a field a value at a time, with a new key and a new track if need be.
---@param stage editor.Stage
---@param node table
---@param name string
---@param time number
---@param value number
---@return table node
function tracks.set(stage, node, name, time, value)
  return tracks.edit(stage, node, name, function(track)
    local key = layout.from { time = poses.tidy(time), value = value }
    if not track then return layout.with(layout.from { field = name }, "keys", { key }) end
    local index = tracks.keyAt(track, time)
    return tracks.withKey(track, index, index and layout.with(track.keys[index], "value", value) or key)
  end)
end

return tracks
