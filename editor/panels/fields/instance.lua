-- What the inspector says of an instance: its prefab, and its overrides.
local actions = require "editor.window.actions"
local angles = require "editor.model.angles"
local overrides = require "editor.model.overrides"
local schema = require "tumble.ffi.schema"
local spell = require "editor.json.print"
local ui = require "tumble.ffi.ui"

local instance = {}

local SUMMARY_WIDTH = 280

---@param override editor.Override
---@param entity tumble.Entity
---@return string
local function summaryOf(override, entity)
  local trait, name, prop = unpack(override.path)
  if not name then return schema.traits[trait] and "+ " .. trait or trait end
  local field, value = not prop and entity[trait] and schema.describe(trait, name), override.value
  if field and type(value) == "number" then
    local shown = angles.field(field, entity[trait])
    return ("%s  %.7g%s"):format(
      override.label,
      angles.shown(shown, value),
      shown.inRadians and shown.unit or ""
    )
  end
  return type(value) == "table" and override.label or ("%s  %s"):format(override.label, value)
end

---@param editor editor.Editor
---@param override editor.Override
---@param entity tumble.Entity
local function drawOverride(editor, override, entity)
  local trait, field, prop = unpack(override.path)
  local given = prop and { prop = prop } or field and { trait = trait, field = field } or { key = trait }
  ui.label(ui.shortened(summaryOf(override, entity), SUMMARY_WIDTH - 16), ui.ACCENT)
  if ui.item().is_hovered then
    ui.help(("%s: %s"):format(override.label, spell(override.value):sub(1, 400)))
  end
  ui.sameLine(SUMMARY_WIDTH)
  if ui.button("Revert") then editor:run("prefab.revert", given) end
  ui.sameLine()
  if ui.button("Apply") then editor:run("prefab.apply", given) end
end

---@param editor editor.Editor
---@param entry editor.Entry
function instance.draw(editor, entry)
  local list = overrides.list(editor.stage, entry)
  ui.label(ui.shortened(entry.node.prefab, ui.room().width), ui.ACCENT)
  ui.help("An instance of " .. entry.node.prefab)
  actions.button(editor, "prefab.edit")
  ui.sameLine()
  -- In the panel itself, a new override would push the field that is being edited down.
  local opens = false
  ui.disabled(
    not list[1] or editor.play,
    function() opens = ui.button(("Overrides (%d)"):format(#list), false, -1) end
  )
  ui.popup("overrides", opens, function()
    if not list[1] then return ui.closePopup() end
    for _, override in ipairs(list) do
      local entity = editor:entityOf(entry.uid)
      if entity then ui.scope(override.label, function() drawOverride(editor, override, entity) end) end
    end
    ui.separator()
    actions.button(editor, "prefab.revert")
    ui.sameLine()
    actions.button(editor, "prefab.apply")
  end)
end

return instance
