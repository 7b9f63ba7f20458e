-- Making entities, from templates and from the game's files.
local Outline = require "editor.model.outline"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local paths = require "editor.model.files.paths"
local picking = require "editor.view.picking"
local pieces = require "editor.model.pieces"
local placing = require "editor.view.placing"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local templates = require "editor.model.templates"
local writeFields = require "editor.model.write_fields"

---@type table<string, editor.Command>
local commands = {}

---@param name string
---@param dimensions 2|3
---@return editor.Template
local function templateNamed(name, dimensions)
  local names = {}
  for _, template in ipairs(templates) do
    if (template.dimensions or dimensions) == dimensions then
      if template.name == name then return template end
      names[#names + 1] = template.name
    end
  end
  error(('There is no template "%s"%s'):format(name, errors.options(name, names)), 0)
end

---@param stage editor.Stage
---@param node table
---@param definition table
---@return table
local function withTraits(stage, node, definition)
  for _, trait in ipairs(errors.namesIn(definition)) do
    if schema.traits[trait] then node = layout.with(node, trait, {}) end
    for field, value in pairs(schema.traits[trait] and definition[trait] or {}) do
      node = nodes.set(stage, node, trait, field, value)
    end
  end
  return node
end

---Adds an entity under a point of the viewport, or in its middle. In 3D it stands on what is there.
---@param editor editor.Editor
---@param name string
---@param definition table
---@param given { x?: number, y?: number, ctrl?: boolean, quarters?: integer, template?: string }
local function create(editor, name, definition, given)
  local stage = editor.stage
  local node = withTraits(
    stage,
    layout.from { id = editor.outline:freeId(name), prefab = definition.prefab },
    definition
  )
  editor.view.hand:hide()
  local uid = Outline.uidOf(node)
  editor:asOneStep(function()
    editor:commit("Create " .. node.id, { scene = editor.outline:insert { node }, selection = { uid } })
    local entity = stage:entityOf(uid) --[[@as tumble.Entity]]
    local piece = placing.measure(entity, editor.view.meter)
    piece.isFloor = given.template == "floor"
    local position, rotation = placing.find(editor, piece, given, { [entity] = true })
    local fields = placing.changes(entity, position, rotation)
    writeFields(editor, "Create " .. node.id, { { key = uid, trait = "Transform", fields = fields } })
  end)
end

commands["entity.create"] = {
  needs = needs.editing,
  run = function(editor, given)
    local dimensions, selected = editor.view.dimensions, editor.outline.byUid[editor:primary()]
    local template = templateNamed(given.template, dimensions)
    local definition = template.make(picking.meter(editor:world(), dimensions), selected and selected.node)
    create(editor, template.name, definition, given)
  end,
}

-- A script, or in 3D an image, goes to the entity that it is dropped on. Anything else is a new entity.
commands["asset.place"] = {
  needs = needs.editing,
  run = function(editor, given)
    local path, kind = given.path, editor.assets:kindOf(given.path)
    if kind == "scene" then
      return path ~= editor.files.scene.path and editor:run("file.open", { path = path })
    end
    local view = editor.view
    local definition = pieces.bare(path, kind, view.dimensions)
      or error(path .. " is for scripts to use; a scene cannot hold it.", 0)
    local onto = given.onto
      or pieces.joins(kind, view.dimensions) and given.x and picking.at(editor, given.x, given.y)[1]
    if not onto or kind == "prefab" then
      view:suit(kind)
      definition.Collider3D = kind == "mesh" and pieces.collider(editor.stage.world, path, view.dropsWith)
        or nil
      return create(editor, paths.stem(pieces.nameOf(path) .. ".json"), definition, given)
    end
    local function add(node)
      for trait, fields in pairs(definition) do
        node = editor.stage:entityOf(onto)[trait] and node or layout.with(node, trait, {})
        for field, value in pairs(fields) do
          node = nodes.set(editor.stage, node, trait, field, value)
        end
      end
      return node
    end
    editor:commit("Use " .. path, { scene = editor.outline:rewrite { [onto] = add }, selection = { onto } })
  end,
}

-- Each click in the viewport then places one. With no path, the hand is emptied.
commands["asset.take"] = {
  run = function(editor, given) editor.view.hand:take(given.path, true) end,
}

---@param shape any
---@return editor.Fit
local function checkedFit(shape)
  for _, fit in ipairs(pieces.FITS) do
    if fit == shape then return fit end
  end
  error(
    ('No collider fits as "%s"%s'):format(tostring(shape), errors.options(tostring(shape), pieces.FITS)),
    0
  )
end

commands["asset.dropWith"] =
  { run = function(editor, given) editor.view.dropsWith = checkedFit(given.shape) end }

local FITTED = { "shape", "halfW", "halfH", "halfD", "radius", "halfHeight", "offsetX", "offsetY", "offsetZ" }

---@param stage editor.Stage
---@param node table
---@param fitted table the collider's other fields stay
---@return table
local function withCollider(stage, node, fitted)
  if not (node.Collider3D or stage:inherited(node).Collider3D) then
    node = layout.with(node, "Collider3D", {})
  end
  for _, field in ipairs(FITTED) do
    node = nodes.set(
      stage,
      node,
      "Collider3D",
      field,
      fitted[field] or schema.describe("Collider3D", field).default
    )
  end
  return nodes.set(stage, nodes.set(stage, node, "Collider3D", "points", nil), "Collider3D", "mesh", nil)
end

---@param editor editor.Editor
---@param label string
---@param shape editor.Fit
---@param finish? fun(node: table, entity: tumble.Entity, collider: table): table
local function fitSelection(editor, label, shape, finish)
  local stage, edits = editor.stage, {}
  for _, key in ipairs(editor.selection) do
    local entity = editor:entityOf(key)
    local look = entity and entity.Renderable3D
    local fitted = look and look.mesh ~= "" and pieces.collider(stage.world, look.mesh, shape)
    if entity and fitted then
      edits[key] = function(node)
        node = withCollider(stage, node, fitted)
        return finish and finish(node, entity, fitted) or node
      end
    end
  end
  if not next(edits) then error("Select an entity whose Renderable3D has a mesh.", 0) end
  editor:commit(label, { scene = editor.outline:rewrite(edits) })
end

commands["collider.fit"] = {
  needs = needs.editableSelection,
  run = function(editor, given)
    if given.shape == "none" then return editor:run("trait.remove", { trait = "Collider3D" }) end
    fitSelection(editor, "Fit a collider", checkedFit(given.shape))
  end,
}

local CHARACTER_MASS = 70

-- The traits that it has already stay as they are. The first character of a scene is the player's.
commands["entity.makeCharacter"] = {
  title = "Make it a character",
  needs = needs.editableSelection,
  run = function(editor)
    local stage, hasPlayer = editor.stage, false
    for _, controller in stage.world:each("CharacterController3D") do
      hasPlayer = hasPlayer or controller.player > 0
    end
    fitSelection(editor, "Make a character", "capsule", function(node, entity, capsule)
      local traits = templateNamed("character", 3).make(editor.view.meter)
      local controller = traits.CharacterController3D
      -- A kit's stairs are made to its figures, so it steps up to its knee.
      local knee = poses.tidy((capsule.radius + capsule.halfHeight) / 2 * math.abs(poses.of(entity).scale.y))
      controller.autostepHeight, controller.snapToGroundDist = knee, knee
      controller.pushMass = CHARACTER_MASS
      controller.player, hasPlayer = not hasPlayer and 1 or nil, true
      traits.CharacterAnimator3D = entity:model().clips[1] and {} or nil
      for trait in pairs(traits) do
        traits[trait] = not entity[trait] and trait ~= "Collider3D" and traits[trait] or nil
      end
      return nodes.set(stage, withTraits(stage, node, traits), "RigidBody3D", "bodyType", "kinematic")
    end)
  end,
}

return commands
