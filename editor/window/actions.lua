-- Commands as menu items and buttons, and the lists of them that several panels show.
local pieces = require "editor.model.pieces"
local registry = require "editor.commands.registry"
local schema = require "tumble.ffi.schema"
local templates = require "editor.model.templates"
local ui = require "tumble.ffi.ui"

local actions = {}

---@param text string
---@return string
local function capitalised(text) return (text:gsub("%f[%w]%l", string.upper)) end

---@param command editor.Command
---@return string? keys as a menu shows them
function actions.keysOf(command) return command.keys and capitalised(command.keys[1]) end

---@param editor editor.Editor
---@param name string
---@return string? reason why the command cannot run now
function actions.obstacle(editor, name)
  local needs = registry.byName[name].needs
  return needs and needs(editor)
end

---@param editor editor.Editor
---@param names string[] "-" is a line
function actions.items(editor, names)
  for _, name in ipairs(names) do
    local command = registry.byName[name]
    if name == "-" then
      ui.separator()
    else
      local obstacle = actions.obstacle(editor, name)
      local isChosen = ui.menuItem(
        command.title or name,
        actions.keysOf(command),
        command.isOn and command.isOn(editor),
        obstacle
      )
      ui.help(obstacle)
      if isChosen then editor:run(name) end
    end
  end
end

---@param editor editor.Editor
---@param name string
---@param label? string
function actions.button(editor, name, label)
  local command = registry.byName[name]
  local obstacle = actions.obstacle(editor, name)
  ui.disabled(obstacle, function()
    if ui.button(label or command.title or name, command.isOn and command.isOn(editor)) then
      editor:run(name)
    end
  end)
  ui.help(obstacle or command.keys and ("%s (%s)"):format(command.title, actions.keysOf(command)))
end

---@param editor editor.Editor
---@param x? number where in the viewport
---@param y? number
function actions.creations(editor, x, y)
  for _, template in ipairs(templates) do
    local fits = (template.dimensions or editor.view.dimensions) == editor.view.dimensions
    if fits and ui.menuItem(capitalised(template.name), nil, false, editor.play) then
      editor:run("entity.create", { template = template.name, x = x, y = y })
    end
  end
end

---@param editor editor.Editor
function actions.onSelection(editor)
  actions.items(editor, { "clipboard.cut", "clipboard.copy", "clipboard.paste", "-" })
  actions.items(editor, {
    "entity.rename",
    "entity.duplicate",
    "entity.delete",
    "-",
    "prefab.make",
    "prefab.edit",
    "prefab.apply",
    "prefab.revert",
    "prefab.unpack",
  })
  if editor.view.dimensions == 3 then
    actions.items(editor, { "entity.makeCharacter" })
    ui.menu("Fit a collider", function()
      for _, shape in ipairs(pieces.FITS) do
        if ui.menuItem(shape, nil, false, registry.byName["collider.fit"].needs(editor)) then
          editor:run("collider.fit", { shape = shape })
        end
      end
    end)
  end
  ui.menu("Join with a", function()
    local obstacle = actions.obstacle(editor, "entity.join")
    for _, kind in ipairs(schema.describe("Joint" .. editor.view.dimensions .. "D", "type").choices) do
      if ui.menuItem(kind .. " joint", nil, false, obstacle) then
        editor:run("entity.join", { type = kind })
      end
      ui.help(obstacle or "Joins two selected entities, or one to the world.")
    end
  end)
end

return actions
