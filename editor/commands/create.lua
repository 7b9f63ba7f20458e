-- Making entities, from templates and from the game's files.
local Outline = require "editor.model.outline"
local errors = require "tumble.ffi.errors"
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local paths = require "editor.model.paths"
local picking = require "editor.view.picking"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local templates = require "editor.model.templates"
local vector = require "editor.model.vector"
local writeFields = require "editor.model.write_fields"

---@type table<string, editor.Command>
local commands = {}

---Adds an entity under a point of the viewport, or in its middle. In 3D it stands on what is there.
---@param editor editor.Editor
---@param name string
---@param definition table
---@param given { x?: number, y?: number }
local function create(editor, name, definition, given)
  local stage, node =
    editor.stage, layout.from { id = editor.outline:freeId(name), prefab = definition.prefab }
  for _, trait in ipairs(errors.namesIn(definition)) do
    if schema.traits[trait] then node = layout.with(node, trait, {}) end
    for field, value in pairs(schema.traits[trait] and definition[trait] or {}) do
      node = nodes.set(stage, node, trait, field, value)
    end
  end
  local point, isOnSomething = picking.ground(editor, given.x, given.y)
  local uid = Outline.uidOf(node)
  editor:asOneStep(function()
    editor:commit("Create " .. node.id, { scene = editor.outline:insert { node }, selection = { uid } })
    local low, high = picking.extent({ stage:entityOf(uid) }, 3)
    if low and editor.view.dimensions == 3 then
      local origin = poses.of(stage:entityOf(uid) --[[@as tumble.Entity]]).position
      point = point + vector.new(0, origin.y - ((name == "floor" and not isOnSomething) and high or low).y, 0)
    end
    local fields = { x = poses.tidy(point.x), y = poses.tidy(point.y), z = poses.tidy(point.z) }
    writeFields(editor, "Create " .. node.id, { { key = uid, trait = "Transform", fields = fields } })
  end)
end

commands["entity.create"] = {
  needs = needs.editing,
  run = function(editor, given)
    local dimensions, names = editor.view.dimensions, {}
    for _, template in ipairs(templates) do
      if (template.dimensions or dimensions) == dimensions then
        if template.name == given.template then
          local selected = editor.outline.byUid[editor:primary()]
          local definition =
            template.make(picking.meter(editor:world(), dimensions), selected and selected.node)
          return create(editor, template.name, definition, given)
        end
        names[#names + 1] = template.name
      end
    end
    error(('There is no template "%s"%s'):format(given.template, errors.options(given.template, names)), 0)
  end,
}

---@param editor editor.Editor
---@param path string
---@return table?
local function definitionFor(editor, path)
  local kind = editor.assets:kindOf(path)
  if kind == "prefab" then return { prefab = path } end
  if kind == "map" then return { Tilemap = { path = path } } end
  if kind == "tileset" then return { Renderable2D = {}, TileLayer = { tileset = path } } end
  if kind == "script" then return { Script = { path = path } } end
  if kind == "sheet" then return { Renderable2D = {}, SpriteAnimator = { sheet = path } } end
  if kind == "mesh" then return { Renderable3D = { mesh = path }, Collider3D = { shape = "trimesh" } } end
  return kind == "image" and { ["Renderable" .. editor.view.dimensions .. "D"] = { image = path } } or nil
end

-- A script, or in 3D an image, goes to the entity that it is dropped on. Anything else is a new entity.
commands["asset.place"] = {
  needs = needs.editing,
  run = function(editor, given)
    local path, kind = given.path, editor.assets:kindOf(given.path)
    if kind == "scene" then
      return path ~= editor.files.scene.path and editor:run("file.open", { path = path })
    end
    local definition = definitionFor(editor, path)
      or error(path .. " is for scripts to use; a scene cannot hold it.", 0)
    local joins = kind == "script" or (kind == "image" and editor.view.dimensions == 3)
    local onto = given.onto or joins and given.x and picking.at(editor, given.x, given.y)[1]
    if not onto or kind == "prefab" then return create(editor, paths.stem(path), definition, given) end
    definition.Collider3D = nil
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

return commands
