-- The widgets of fields that name a model's nodes, clips or morph targets, by what the schema says that they name.
local clips = require "editor.model.clips"
local copy = require "tumble.util.shallow_copy"
local pick = require "editor.panels.fields.pick"
local ui = require "tumble.ffi.ui"

---@type table<string, fun(app: editor.App, field: tumble.FieldFacts, value: any, width?: number): any>
local modelFields = {}

local LIST_WIDTH, LIST_HEIGHT, LINE_HEIGHT, NAME_WIDTH = 320, 420, 25, 200
local BODIES = {
  { "empty", "An entity that follows it", "Its children are held there, as a torch is in a hand." },
  { "solid", "A body that scripts and keyframes move", "It is kinematic, so it pushes what is in its way." },
  { "hinged", "A body that swings on a hinge", "It turns about the node's Y. A character needs a pushMass." },
}

local search, listsAll = "", false

---@param app editor.App
---@return tumble.Entity
local function selected(app) return (assert(select(2, app.editor:primary()))) end

---@param items? { name: string }[]
---@return string[]
local function namesOf(items)
  local names = {}
  for i, item in ipairs(items or {}) do
    names[i] = item.name
  end
  return names
end

---A button whose popup has a search and a list.
---@param id string
---@param label string
---@param count integer of the lines that it may have
---@param drawList fun()
---@param drawHead? fun()
local function listButton(id, label, count, drawList, drawHead)
  local opens = ui.button(label, false, -1)
  ui.popup(id, opens, function()
    search = ui.textBox("find in " .. id, opens and "" or search, "Search", LIST_WIDTH)
    if drawHead then drawHead() end
    ui.scroller("list", math.min(math.max(count, 2) * LINE_HEIGHT, LIST_HEIGHT), drawList)
  end)
end

function modelFields.clip(app, field, value)
  local stage, entity = app.editor.stage, selected(app)
  local found = entity.CharacterAnimator3D and (stage:modelOf(entity) or { gaits = {} }).gaits[field.name]
  local look = { none = ("(%s)"):format(found or "none"), takesAny = true }
  return pick(
    field.name,
    value,
    function() return (clips.of(stage, entity) or { names = {} }).names end,
    look
  )
end

function modelFields.node(app, field, value)
  local entity = selected(app)
  local model = app.editor.stage:modelOf(field.name == "node" and entity.parent or entity)
  local look = { none = field.name == "node" and "(none)" or "(automatic)" }
  return pick(field.name, value, function() return namesOf(model and model.nodes) end, look)
end

---@param editor editor.Editor
---@param entity tumble.Entity
---@param node { name: string, parent?: string, hasMesh: boolean }
---@param depth integer
---@return string? command to run once the list has been drawn
---@return table? given
local function drawNode(editor, entity, node, depth)
  local isUnderHidden, kind = node.parent and not entity:isNodeShown(node.parent), nil
  local width, isShown = ui.room().width, nil
  ui.disabled(isUnderHidden, function() isShown = ui.checkbox("shown", entity:isNodeShown(node.name)) end)
  ui.sameLine(26 + math.min(depth * 8, 96))
  ui.label(ui.shortened(node.name, ui.room().width - 30), node.hasMesh and ui.TEXT or ui.DIM)
  ui.help(node.name .. (node.parent and "\nin " .. node.parent or ""))
  ui.sameLine(width - 24)
  local opens = not editor.play and ui.button("+")
  ui.help("Gives it an entity of its own")
  ui.popup("body", opens, function()
    for _, body in ipairs(BODIES) do
      if ui.menuItem(body[2], nil, false, body[1] ~= "empty" and not node.hasMesh) then kind = body[1] end
      ui.help(body[3])
    end
  end)
  if editor.play then ui.space(0, 0) end
  if kind then return "node.entity", { node = node.name, kind = kind } end
  if isShown ~= nil then return "node.show", { node = node.name, isShown = isShown } end
end

---@param editor editor.Editor
---@param entity tumble.Entity
---@param model tumble.ModelFacts
local function drawNodes(editor, entity, model)
  local depths, command, given = {}, nil, nil
  for _, node in ipairs(model.nodes) do
    -- One that hides others is listed, so that they can be shown again.
    local isListed = listsAll
      or search ~= ""
      or node.hasMesh
      or not entity:isNodeShown(node.name) and (not node.parent or entity:isNodeShown(node.parent))
    local depth = depths[node.parent] or 0
    isListed = isListed and ui.matches(node.name, search)
    depths[node.name] = depth + (isListed and 1 or 0)
    if isListed then
      ui.scope(node.name, function()
        local name, arguments = drawNode(editor, entity, node, depth)
        command, given = name or command, arguments or given
      end)
    end
  end
  if command == "node.entity" then ui.closePopup() end
  if command then editor:run(command, given) end
end

function modelFields.nodes(app, field, value)
  local entity = selected(app)
  local model = app.editor.stage:modelOf(entity)
  if not model or app.editor.part then return ui.textField(field.name, value) end
  local hidden = 0
  for _, node in ipairs(value ~= "" and model.nodes or {}) do
    hidden = hidden + (node.hasMesh and not entity:isNodeShown(node.name) and 1 or 0)
  end
  ui.scope(field.name, function()
    local label = hidden > 0 and ("Nodes (%d hidden)…"):format(hidden) or "Nodes…"
    listButton("nodes", label, #model.nodes, function() drawNodes(app.editor, entity, model) end, function()
      listsAll = listsAll ~= (ui.checkbox("all nodes", listsAll) ~= nil)
      ui.sameLine()
      ui.label("Bones and empty nodes too", ui.DIM)
    end)
  end)
end

---A number for each name that is ticked.
---@param list "clips"|"morphs"
---@param look { speed: number, min: number, max: number }
---@param first number what a name gets when it is ticked
local function numbersByName(list, look, first)
  return function(app, field, value)
    local model, changed, count = app.editor.stage:modelOf(selected(app)), nil, 0
    for _ in pairs(value) do
      count = count + 1
    end
    ---@param name string
    local function drawLine(name)
      local isTicked = ui.checkbox("used", value[name] ~= nil)
      ui.sameLine()
      ui.label(ui.shortened(name, NAME_WIDTH - 30))
      local number = nil
      if type(value[name]) == "number" then
        ui.sameLine(NAME_WIDTH)
        number = ui.number("number", value[name], look)
      end
      if isTicked == nil and not number then return end
      changed = copy(value)
      changed[name] = number and tonumber(("%.3f"):format(number)) or isTicked and first or nil
    end
    listButton(field.name, ("%d of its %s…"):format(count, list), model and #model[list] or 0, function()
      for _, name in ipairs(namesOf(model and model[list])) do
        if ui.matches(name, search) then ui.scope(name, function() drawLine(name) end) end
      end
    end)
    return changed
  end
end

modelFields.blend = numbersByName("clips", { speed = 0.02, min = 0, max = 1e6 }, 0)
modelFields.morphs = numbersByName("morphs", { speed = 0.005, min = -1, max = 1 }, 1)

return modelFields
