-- The nodes of the selected entity's model.
local Outline = require "editor.model.outline"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local models = require "tumble.ffi.models"
local needs = require "editor.commands.needs"
local overrides = require "editor.model.overrides"
local paths = require "editor.model.files.paths"
local picking = require "editor.view.picking"
local poses = require "editor.model.poses"
local prefabs = require "editor.model.prefabs"
local writeFields = require "editor.model.write_fields"

---@type table<string, editor.Command>
local commands = {}

---The traits of each kind of entity for a node.
---@param meter number
---@return table<string, table>
local function kinds(meter)
  local hinge =
    { type = "revolute", axisY = 1, limitsEnabled = true, limitMin = -1.570796, limitMax = 1.570796 }
  -- A kit's doors reach into its floors, where they would jam.
  local lifted = { shape = "convex", offsetY = poses.tidy(0.1 * meter) }
  return {
    empty = {},
    solid = { RigidBody3D = { bodyType = "kinematic" }, Collider3D = { shape = "convex" } },
    hinged = { RigidBody3D = { angularDamping = 2 }, Collider3D = lifted, Joint3D = hinge },
  }
end

---@param editor editor.Editor
---@return string?
local function needsModel(editor)
  return needs.selection(editor)
    or not editor.stage:modelOf(select(2, editor:primary())) and "Select an entity that has a mesh first."
    or nil
end

-- It shows the `node`, or with `isShown = false` hides it, in each selected entity that has this mesh.
commands["node.show"] = {
  needs = needsModel,
  run = function(editor, given)
    local model, writes = editor.stage:modelOf(select(2, editor:primary())), {}
    for _, key in ipairs(editor.selection) do
      local entity = editor:entityOf(key)
      if entity and editor.stage:modelOf(entity) == model then
        local fields =
          { hiddenNodes = models.hiddenWith(entity, tostring(given.node), given.isShown ~= false) }
        writes[#writes + 1] = { key = key, trait = "Renderable3D", fields = fields }
      end
    end
    writeFields(editor, (given.isShown ~= false and "Show " or "Hide ") .. given.node, writes)
  end,
}

-- Selects the child that stands for the `node`, and makes it if there is none. A `kind` gives it a body: "solid" is
-- for scripts and keyframes to move, and "hinged" swings about the node's Y.
commands["node.entity"] = {
  needs = function(editor) return needs.editing(editor) or needsModel(editor) end,
  run = function(editor, given)
    local outline, name, kind = editor.outline, tostring(given.node), given.kind or "empty"
    local uid, entity = editor:primary()
    local all = kinds(picking.meter(editor.stage.world, 3))
    local owner, traits = outline.byUid[uid], all[kind]
    if not traits then
      error(('There is no kind "%s"%s'):format(kind, errors.options(kind, errors.namesIn(all))), 0)
    end
    -- It raises an error for a name that the model lacks.
    assert(entity):isNodeShown(name)
    overrides.checkRoom(editor.stage, owner.node)
    for _, child in ipairs(owner.node.children or {}) do
      if layout.isObject(child) and layout.isObject(child.ModelNode) and child.ModelNode.node == name then
        local function change(node)
          -- A body is of one kind, and the rest of what it has stays.
          for _, trait in ipairs(kind ~= "empty" and { "RigidBody3D", "Joint3D" } or {}) do
            node = layout.with(node, trait, layout.revise(node[trait], traits[trait]))
          end
          return prefabs.overlaid(node, layout.from { Collider3D = traits.Collider3D })
        end
        local selection = { Outline.uidOf(child) }
        editor:commit("Give " .. name .. " a body", { scene = outline:rewrite { [selection[1]] = change } })
        return editor:select(selection)
      end
    end
    local id = outline:freeId(paths.stem(name:gsub("[./]", "_") .. ".json"))
    local child = prefabs.overlaid(layout.from { id = id, ModelNode = { node = name } }, layout.from(traits))
    editor:commit(
      "Create " .. id,
      { scene = outline:insert({ child }, owner.uid), selection = { Outline.uidOf(child) } }
    )
  end,
}

return commands
