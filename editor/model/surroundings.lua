-- The scene round an instance, as a backdrop for its prefab. It is the scene that moves, so the prefab is edited in
-- its own axes.
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"

local surroundings = {}

local OPACITY = 0.45
-- These name other entities, and the backdrop gives up its ids so that the prefab can have any.
local LEFT_OUT = { "id", "Joint2D", "Joint3D", "Camera2D", "Camera3D" }

---@param nodes any
---@param without table a node
---@param definitions table[] to add to
---@return table[] definitions
local function gather(nodes, without, definitions)
  for _, node in ipairs(layout.isList(nodes) and nodes or {}) do
    if layout.isObject(node) and node ~= without then
      local definition = layout.plain(layout.with(node, "children", nil))
      for _, key in ipairs(LEFT_OUT) do
        definition[key] = nil
      end
      definition.children = node.children and gather(node.children, without, {})
      table.insert(definitions, definition)
    end
  end
  return definitions
end

---All that is on show but for an instance, placed so that the instance would lie where its prefab does.
---@param editor editor.Editor
---@param entry editor.Entry
---@return table definition
function surroundings.of(editor, entry)
  local stage = editor.stage
  local origin = stage.world:spawn {}
  local inverse = authoring.transformUnder(origin, stage:entityOf(entry.uid))
  origin:destroy()
  local around = gather(editor.outline.scene.entities, entry.node, { stage.backdrop })
  return {
    Transform = stage:inherited(entry.node).Transform,
    children = { { Transform = inverse, children = around } },
  }
end

---Makes them in a world that has nothing else yet, faded. What does not load is left out.
---@param world tumble.World
---@param backdrop table
function surroundings.spawn(world, backdrop)
  local count = 0
  ---@param definition table
  ---@param parent? tumble.Entity
  local function spawn(definition, parent)
    local own = {}
    for key, member in pairs(definition) do
      own[key] = key == "children" and {} or member
    end
    -- An instance with no id would take that of its prefab.
    count = count + 1
    own.id = ("backdrop %d"):format(count)
    local ok, entity = pcall(world.spawn, world, own, parent)
    for _, child in ipairs(ok and definition.children or {}) do
      spawn(child, entity)
    end
  end
  spawn(backdrop)
  for _, trait in ipairs { "Renderable2D", "Renderable3D" } do
    for _, look in world:each(trait) do
      look.opacity = look.opacity * OPACITY
    end
  end
end

return surroundings
