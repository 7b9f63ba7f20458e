-- The one way that the editor writes entities' fields.
local anchors = require "editor.model.anchors"
local models = require "tumble.ffi.models"
local nodes = require "editor.model.nodes"
local tracks = require "editor.model.tracks"

---@alias editor.Write { key: editor.Key, trait: string, fields: table<string, any> }

---An edit to its Transform would show here, and do nothing in the game.
---@param entity? tumble.Entity
local function refuseFollower(entity)
  if not (entity and models.isFollower(entity)) then return end
  error(
    ("It follows the node %s. Use its ModelNode's move and turn, or tick drives."):format(
      entity.ModelNode.node
    ),
    0
  )
end

---Edits the scene, or in play tunes the running game. A field whose track is on preview gets a key at the playhead.
---@param editor editor.Editor
---@param label string
---@param writes editor.Write[]
return function(editor, label, writes)
  if editor.play then return editor.play:tune(writes) end
  local edits, moves, preview = {}, false, editor.preview
  for _, write in ipairs(writes) do
    local earlier = edits[write.key]
    local fields, keyed = {}, {}
    if write.trait == "Transform" and next(write.fields) then
      refuseFollower(editor.stage:entityOf(write.key))
    end
    for field, value in pairs(write.fields) do
      local isKeyed = preview and preview:hasTrack(write.key, write.trait, field)
      if preview and isKeyed then preview:pause() end
      local group = isKeyed and keyed or fields
      group[field] = value
    end
    moves = moves or write.trait == "Transform" and not next(keyed)
    edits[write.key] = function(node)
      node = earlier and earlier(node) or node
      -- One coordinate gives the whole point, so the others are written as they were measured.
      local entity = editor.stage:entityOf(write.key)
      local measured = entity and anchors.measured(entity, write.trait, editor.stage.world) or {}
      for given in pairs(fields) do
        for field, value in pairs(measured[given] and measured or {}) do
          node = nodes.set(editor.stage, node, write.trait, field, value)
        end
      end
      for field, value in pairs(fields) do
        node = nodes.set(editor.stage, node, write.trait, field, value)
      end
      for field, value in pairs(keyed) do
        node = tracks.set(editor.stage, node, write.trait .. "." .. field, assert(preview).time, value)
      end
      return node
    end
  end
  local scene = editor.outline:rewrite(edits)
  if moves then return anchors.commit(editor, label, scene) end
  editor:commit(label, { scene = scene })
end
