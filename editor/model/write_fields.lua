-- The one way that the editor writes entities' fields.
local anchors = require "editor.model.anchors"
local nodes = require "editor.model.nodes"

---@alias editor.Write { key: editor.Key, trait: string, fields: table<string, any> }

---Edits the scene, or in play tunes the running game.
---@param editor editor.Editor
---@param label string
---@param writes editor.Write[]
return function(editor, label, writes)
  if editor.play then return editor.play:tune(writes) end
  local edits, moves = {}, false
  for _, write in ipairs(writes) do
    local earlier = edits[write.key]
    moves = moves or write.trait == "Transform"
    edits[write.key] = function(node)
      node = earlier and earlier(node) or node
      -- One coordinate gives the whole point, so the others are written as they were measured.
      local entity = editor.stage:entityOf(write.key)
      local measured = entity and anchors.measured(entity, write.trait, editor.stage.world) or {}
      for given in pairs(write.fields) do
        for field, value in pairs(measured[given] and measured or {}) do
          node = nodes.set(editor.stage, node, write.trait, field, value)
        end
      end
      for field, value in pairs(write.fields) do
        node = nodes.set(editor.stage, node, write.trait, field, value)
      end
      return node
    end
  end
  local scene = editor.outline:rewrite(edits)
  if moves then return anchors.commit(editor, label, scene) end
  editor:commit(label, { scene = scene })
end
