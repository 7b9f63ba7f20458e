-- A widget for each type of field. Each returns the new value if it has been changed.
local errors = require "tumble.ffi.errors"
local layers = require "editor.model.layers"
local layout = require "editor.json.layout"
local parse = require "editor.json.parse"
local pick = require "editor.panels.fields.pick"
local poses = require "editor.model.poses"
local spell = require "editor.json.print"
local ui = require "tumble.ffi.ui"
local vector = require "editor.model.vector"

---@type table<string, fun(app: editor.App, field: tumble.FieldFacts, value: any, width?: number): any>
local widgets = {}

local OPTIONAL = { none = "(none)", takesAny = true }

---How much a number changes for each point that it is dragged.
---@param app editor.App
---@param field tumble.FieldFacts
---@param value number
---@return number
local function speedOf(app, field, value)
  local view = app.editor.view
  if field.type ~= "number" then return 0.1 end
  if field.unit == "units" then return view.standpoints[view.dimensions].span / view.height end
  if field.unit:find("^°") or field.unit == "degrees" then return 0.5 end
  if field.max - field.min <= 10 then return 0.005 end
  return math.max(math.abs(value), math.abs(field.default), 1) / 200
end

function widgets.number(app, field, value, width)
  -- A simulation leaves noise in the last digits.
  if app.editor.play then value = poses.tidy(value) end
  local look = { speed = speedOf(app, field, value), min = field.min, max = field.max, width = width }
  -- The parts of a vector have no room for a unit.
  local unit = field.unit == "degrees" and "°" or field.unit
  look.unit = (unit == "°" or not width and unit ~= "units" and unit ~= "") and unit or nil
  local changed = ui.number(field.name, tonumber(("%.7g"):format(value)) --[[@as number]], look)
  if not changed or field.type ~= "number" then return changed and vector.snap(changed, 1) end
  if not ui.frame.down[0] then return changed end
  local rounded = tonumber(("%.12g"):format(vector.snap(changed, 10 ^ math.floor(math.log10(look.speed)))))
  return math.max(field.min, math.min(rounded --[[@as number]], field.max))
end

widgets.integer = widgets.number

function widgets.bits(app, field, value)
  local typed = ui.textField(field.name, ("0x%08x"):format(value))
  if typed and not tonumber(typed) then
    app.editor:say(field.name .. " must be a number, such as 5 or 0x05.", true)
  end
  return typed and tonumber(typed)
end

function widgets.bool(_, field, value) return ui.checkbox(field.name, value) end

function widgets.choice(_, field, value)
  return pick(field.name, value, function() return field.choices end)
end

function widgets.color(_, field, value)
  local picked = ui.color(field.name .. " swatch", value)
  ui.sameLine()
  return ui.textField(field.name, value, "automatic") or picked
end

function widgets.text(app, field, value)
  if field.names ~= "action" then return ui.textField(field.name, value) end
  return pick(field.name, value, function() return app.editor.stage:actionNames() end, OPTIONAL)
end

function widgets.layer(app, field, value)
  return pick(
    field.name,
    value,
    function() return layers.names(app.editor.history.current.game) end,
    { none = "(by bits)" }
  )
end

function widgets.file(app, field, value)
  local kind = field.type == "file" and field.names or field.type
  local chosen = pick(field.name, value, function()
    local paths = {}
    for _, asset in ipairs(app.editor.assets.list) do
      if asset.kind == kind or kind == "tileset" and asset.kind == "image" then
        paths[#paths + 1] = asset.path
      end
    end
    return paths
  end, OPTIONAL)
  local dropped = app:dropped()
  return dropped and dropped.path or chosen
end

widgets.mesh, widgets.image = widgets.file, widgets.file

function widgets.entity(app, field, value)
  local function ids()
    local play, isKnown = app.editor.play, {}
    if not play then return errors.namesIn(app.editor.outline.byId) end
    for entity in play.world:each("Transform") do
      isKnown[entity.id] = entity.id:sub(1, 1) ~= "#" or nil
    end
    return errors.namesIn(isKnown)
  end
  return pick(field.name, value, ids, OPTIONAL)
end

-- What has no widget of its own is edited as JSON.
function widgets.data(app, field, value)
  local text = next(value) and spell(value):gsub("\n *", " ") or ""
  if #text > ui.LONGEST_TEXT then return ui.label("too long to show", ui.DIM) end
  local typed = ui.textField(field.name, text, "JSON")
  if not typed then return nil end
  local ok, parsed = pcall(parse, typed:find("%S") and typed or "{}")
  if ok then return layout.plain(parsed) end
  app.editor:say(("%s: %s"):format(field.name, (parsed:gsub("^1: ", ""))), true)
end

widgets.grid = widgets.data

function widgets.tracks(app, field, value)
  if app.editor.play then return widgets.data(app, field, value) end
  if ui.button(("Keyframes (%d)…"):format(#value), false, -1) then app.editor:run("view.keyframes") end
end

function widgets.points(app, field, value)
  if ui.button("Edit", app.editor.view.tool == "shape") then app.editor:run("tool.shape") end
  ui.sameLine()
  return widgets.data(app, field, value)
end

return widgets
