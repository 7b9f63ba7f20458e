-- The keyframes of the selected entity's Animator, and previews of those and of clips. A `field` is a track's, such as
-- "Transform.x". Times are in seconds, and values in the field's own unit.
local Preview = require "editor.model.preview"
local animation = require "tumble.ffi.animation"
local clips = require "editor.model.clips"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local tracks = require "editor.model.tracks"

---@type table<string, editor.Command>
local commands = {}

---@param editor editor.Editor
---@return integer uid
---@return tumble.Entity
local function subject(editor)
  local uid, entity = editor:primary()
  ---@cast uid integer
  ---@cast entity tumble.Entity
  return uid, entity
end

---@param editor editor.Editor
---@return string?
local function needsEntity(editor)
  return needs.editableSelection(editor)
    or editor.stage.faults[editor:primary()] and "It does not load. Mend its fault first."
    or editor.part and "It is a part of a prefab. Edit the prefab first."
    or nil
end

---@param editor editor.Editor
---@return string?
local function needsTracks(editor)
  return needsEntity(editor) or not tracks.read(select(2, subject(editor)))[1] and "Add a track first." or nil
end

---@param name string
---@param time any
---@return number
local function checkedTime(name, time)
  local longest = schema.describe("Animator", "time").max
  if type(time) == "number" and time >= 0 and time <= longest then return time end
  error(("%s must be a number of seconds from 0 to %g, not %s."):format(name, longest, tostring(time)), 0)
end

---@param editor editor.Editor
---@return number
local function playhead(editor)
  if not editor.preview or editor.preview.clip then return 0 end
  editor.preview:pause()
  return editor.preview.time
end

---@param editor editor.Editor
---@param label string
---@param change fun(node: table): table
local function edit(editor, label, change)
  editor:commit(label, { scene = editor.outline:rewrite { [subject(editor)] = change } })
end

---@param editor editor.Editor
---@param label string
---@param field string
---@param change fun(track: table): table?
local function editTrack(editor, label, field, change)
  edit(editor, label, function(node)
    return tracks.edit(
      editor.stage,
      node,
      field,
      function(track) return change(track or error(("It has no track for %s."):format(tostring(field)), 0)) end
    )
  end)
end

---@param track table
---@param time any
---@return integer
local function keyOf(track, time)
  return tracks.keyAt(track, checkedTime("time", time))
    or error(("%s has no key at %g s."):format(track.field, time), 0)
end

---@param owner table a track or a key
---@param ease string "" takes it away
---@return table
local function eased(owner, ease) return layout.with(owner, "ease", ease ~= "" and ease or nil) end

-- At `time` or the playhead, with `value` or the one that the field has there. With no `field`, in every track. The
-- track, and the Animator, are made if need be.
commands["key.add"] = {
  title = "Add keys at the playhead",
  keys = { "k" },
  needs = needsEntity,
  run = function(editor, given)
    local _, entity = subject(editor)
    local list, time = tracks.read(entity), checkedTime("time", given.time or playhead(editor))
    if not (given.field or list[1]) then error("Add a track first.", 0) end
    edit(editor, "Add key", function(node)
      for _, track in ipairs(given.field and { given } or list) do
        local index, field, trait = tracks.find(list, track.field), tracks.target(track.field)
        if not field then
          error(
            ('"%s" cannot be animated. Name a writable number, such as "Transform.x".'):format(track.field),
            0
          )
        end
        if not entity[trait] then error(("It has no %s."):format(trait), 0) end
        local now = index and animation.sample(entity, index, time) or entity[trait][field.name]
        node = tracks.set(editor.stage, node, track.field, time, given.value or poses.tidy(now))
      end
      return node
    end)
  end,
}

-- The key at `time` gets any of a time `to`, a `value` and an `ease`.
commands["key.set"] = {
  needs = needsEntity,
  run = function(editor, given)
    editTrack(editor, "Change key", given.field, function(track)
      local index = keyOf(track, given.time)
      local key = track.keys[index]
      if given.to then
        if (tracks.keyAt(track, checkedTime("to", given.to)) or index) ~= index then
          error(("%s has a key at %g s already."):format(track.field, given.to), 0)
        end
        key = layout.with(key, "time", poses.tidy(given.to))
      end
      key = layout.with(key, "value", given.value or key.value)
      return tracks.withKey(track, index, given.ease and eased(key, given.ease) or key)
    end)
  end,
}

-- A track goes with its last key.
commands["key.delete"] = {
  needs = needsEntity,
  run = function(editor, given)
    editTrack(
      editor,
      "Delete key",
      given.field,
      function(track) return tracks.withKey(track, keyOf(track, given.time)) end
    )
  end,
}

commands["track.remove"] = {
  needs = needsEntity,
  run = function(editor, given)
    editTrack(editor, "Remove track", given.field, function() return nil end)
  end,
}

-- For the keys that have no ease of their own.
commands["track.ease"] = {
  needs = needsEntity,
  run = function(editor, given)
    local ease = given.ease ~= "linear" and given.ease or ""
    editTrack(editor, "Ease track", given.field, function(track) return eased(track, ease) end)
  end,
}

---The preview of a clip, or with none of the tracks.
---@param editor editor.Editor
---@param clip? string
---@return editor.Preview
local function previewOf(editor, clip)
  local uid, entity = subject(editor)
  if editor.preview and editor.preview.clip == clip then return editor.preview end
  local found = clips.of(editor.stage, entity)
  local names, isKnown = found and found.names or {}, found and found.trait == "SpriteAnimator" and clip == ""
  for _, name in ipairs(names) do
    isKnown = isKnown or name == clip
  end
  if clip and not isKnown then
    error(('It has no clip "%s"%s'):format(clip, errors.options(clip, names)), 0)
  end
  if not clip and needsTracks(editor) then error(needsTracks(editor), 0) end
  editor:endPreview()
  editor.preview = Preview.new(editor.stage, uid, clip)
  editor.preview:lay()
  return editor.preview
end

-- These two show a `clip`, or else the tracks.
commands["preview.seek"] = {
  needs = needsEntity,
  run = function(editor, given)
    local time, preview = checkedTime("time", given.time), previewOf(editor, given.clip)
    preview.isPlaying = false
    preview:seek(time)
  end,
}

commands["preview.play"] = {
  title = "Preview the keyframes",
  needs = needsEntity,
  run = function(editor, given)
    local preview = previewOf(editor, given.clip)
    preview:seek(preview.time < preview.duration and preview.time or 0)
    preview.isPlaying = true
  end,
}

---@param editor editor.Editor
---@return string?
local function needsPreview(editor) return not editor.preview and "Nothing is on preview." or nil end

commands["preview.pause"] = { needs = needsPreview, run = function(editor) editor.preview:pause() end }

commands["preview.stop"] = {
  title = "End the preview",
  needs = needsPreview,
  run = function(editor) editor:endPreview() end,
}

-- It adds the trait that plays the clip, if need be.
commands["clip.use"] = {
  needs = needsEntity,
  run = function(editor, given)
    local _, entity = subject(editor)
    local found = clips.of(editor.stage, entity) or error("It has no clips.", 0)
    local trait = found.trait
    if found.entity ~= entity then error("The clips are a child's. Select that first.", 0) end
    edit(
      editor,
      "Use clip",
      function(node)
        return nodes.set(
          editor.stage,
          entity[trait] and node or layout.with(node, trait, {}),
          trait,
          "clip",
          given.clip
        )
      end
    )
  end,
}

for _, tab in ipairs { "Keyframes", "Clips" } do
  commands["view." .. tab:lower()] =
    { title = "Show the " .. tab:lower(), run = function(editor) editor.wantedTab = tab end }
end

return commands
