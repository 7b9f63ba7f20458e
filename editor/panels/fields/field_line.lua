-- One line of the inspector: a name, and a widget for its field or for each part of its vector.
local Play = require "editor.play.play"
local angles = require "editor.model.angles"
local gizmo = require "editor.view.gizmo"
local modelFields = require "editor.panels.fields.model_fields"
local tracks = require "editor.model.tracks"
local ui = require "tumble.ffi.ui"
local widgets = require "editor.panels.fields.widgets"

---@class editor.Cell
---@field field editor.ShownField
---@field value any as a file has it
---@field isSet boolean by the scene
---@field isKeyed? boolean it shows its track at the playhead, and an edit is a key
---@field part? integer from 1, in a vector

---@class editor.Line
---@field label string
---@field trait string or `Play.PROPS`
---@field cells editor.Cell[]
---@field change fun(cell: editor.Cell, value: any)

local fieldLine = {}

local GAP, STRIPE = 3, 2
local AXIS_COLORS = { gizmo.COLORS.x, gizmo.COLORS.y, gizmo.COLORS.z }

---@param cell editor.Cell
---@return string
local function helpFor(cell)
  local field = cell.field
  local lines = { field.name .. ": " .. field.help }
  if not field.isReadOnly and (field.type == "number" or field.type == "integer") then
    local unit = field.unit:find("^%a") and " " .. field.unit or field.unit
    lines[2] = field.max - field.min < 1e12
        and ("From %g to %g%s. The default is %g."):format(field.min, field.max, unit, field.default)
      or ("The default is %g%s."):format(field.default, unit)
  end
  if field.inRadians then
    table.insert(lines, ("Files and scripts have radians: %.7g."):format(cell.value))
  end
  return table.concat(lines, "\n")
end

---@param editor editor.Editor
---@param line editor.Line
---@param cell editor.Cell
---@return boolean
local function isTuned(editor, line, cell)
  local key = editor:primary()
  local tuned = editor.play and editor.outline.byUid[key] and editor.play.tuned[key]
  return (tuned and tuned[line.trait] or {})[cell.field.name] ~= nil
end

---@param line editor.Line
---@param test fun(cell: editor.Cell): any
---@return string[] names of the fields that pass
local function namesWhere(line, test)
  local names = {}
  for _, cell in ipairs(line.cells) do
    names[#names + 1] = test(cell) and cell.field.name or nil
  end
  return names
end

---@param editor editor.Editor
---@param line editor.Line
---@param isInstance boolean
local function drawMenu(editor, line, isInstance)
  local label, names = line.label, namesWhere(line, function(cell) return cell.isSet end)
  local isProp, isOff = line.trait == Play.PROPS, not names[1] or editor.play
  local given = isProp and { prop = names[1], name = names[1] } or { trait = line.trait, fields = names }
  if
    ui.menuItem(isInstance and ("Revert %s to prefab"):format(label) or "Reset " .. label, nil, false, isOff)
  then
    editor:run(isProp and "prop.set" or "field.reset", given)
  end
  if isInstance and ui.menuItem(("Apply %s to prefab"):format(label), nil, false, isOff) then
    editor:run("prefab.apply", given)
  end
  local canKey = tracks.target(line.trait .. "." .. line.cells[1].field.name)
  if canKey and ui.menuItem("Add a key for " .. label, nil, false, editor.play) then
    editor:asOneStep(function()
      for _, cell in ipairs(line.cells) do
        editor:run("key.add", { field = line.trait .. "." .. cell.field.name })
      end
    end)
    editor:run("view.keyframes")
  end
end

---@param app editor.App
---@param line editor.Line
---@param cell editor.Cell
---@param width? number nil takes the rest of the line
local function drawCell(app, line, cell, width)
  local field, value = cell.field, angles.shown(cell.field, cell.value)
  if field.isReadOnly then
    local text = type(value) ~= "number" and tostring(value)
      or width and ("%.4g"):format(value)
      or ("%.5g %s"):format(value, field.unit)
    return ui.label(text, ui.DIM)
  end
  local changed = (modelFields[field.names] or widgets[field.type])(app, field, value, width)
  if cell.part then
    local item = ui.item()
    ui.drawBox(
      item.left - 1,
      item.top + 2,
      item.left - 1 + STRIPE,
      item.bottom - 2,
      AXIS_COLORS[cell.part],
      0
    )
    if not ui.frame.is_any_active then ui.help(helpFor(cell)) end
  end
  if changed ~= nil then line.change(cell, angles.stored(field, changed)) end
end

---The name is bright if the scene sets the value, blue if that overrides a prefab, and warm if it is tuned in play.
---@param app editor.App
---@param line editor.Line
---@param column number where the widgets start, unless the name is longer
---@param isInstance boolean
function fieldLine.draw(app, line, column, isInstance)
  local editor, cells, left, width = app.editor, line.cells, ui.room().x, ui.room().width
  local set = namesWhere(line, function(cell) return cell.isSet end)
  local tuned = namesWhere(line, function(cell) return isTuned(editor, line, cell) end)
  local top = ui.room().y
  local keyed = namesWhere(line, function(cell) return cell.isKeyed end)
  local isPlacement = line.trait == "Transform" and line.label ~= "scale"
  local color = set[1] and (isInstance and not isPlacement and ui.ACCENT or ui.TEXT) or ui.DIM
  ui.label(line.label, tuned[1] and ui.WARM or keyed[1] and ui.PLAYHEAD or color)
  local start = math.max(left + column, ui.item().right + 2 * GAP)
  if ui.item().is_hovered then
    local names = namesWhere(line, function() return true end)
    ui.help(cells[2] and table.concat(names, ", ") .. ": " .. cells[1].field.help or helpFor(cells[1]))
  end
  ui.contextMenu("menu of " .. line.label, function() drawMenu(editor, line, isInstance) end)
  ui.moveTo(start, top)
  if tuned[1] then
    local keeps = ui.button("Keep")
    ui.help("Puts this value in the scene, so that it outlasts Stop.")
    start = ui.item().right + GAP
    editor:asOneStep(function()
      for _, name in ipairs(keeps and tuned or {}) do
        editor:run("play.keep", { trait = line.trait, field = name })
      end
    end)
  end
  local pitch = (left + width - start + GAP) / #cells
  for i, cell in ipairs(cells) do
    local name = cell.field.name
    ui.moveTo(math.floor(start + (i - 1) * pitch), top)
    drawCell(app, line, cell, cell.part and math.floor(pitch - GAP))
    if cell.part then
      ui.contextMenu(
        "menu of " .. name,
        function()
          drawMenu(
            editor,
            { label = name, trait = line.trait, cells = { cell }, change = line.change },
            isInstance
          )
        end
      )
    end
  end
  ui.moveTo(left, ui.room().y - 2)
end

return fieldLine
