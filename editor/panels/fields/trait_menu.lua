-- Add Trait, and its search.
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local ui = require "tumble.ffi.ui"

local traitMenu = {}

local WIDTH, HEIGHT = 280, 340
-- Maps and tile layers make these.
local IS_NOT_OFFERED = { TileCollider = true, MapObject = true }
-- Those that are for one, though their names do not say so.
local DIMENSIONS = { SpriteAnimator = 2, NineSlice = 2, ModelAnimator = 3, ModelNode = 3, Light = 3 }

local search, choice = "", 1

---Those that the entity can take: first by their names, and then by their help or a field's name.
---@param editor editor.Editor
---@param typed string
---@return string[]
local function find(editor, typed)
  local named, described, _, entity = {}, {}, editor:primary()
  for _, trait in ipairs(schema.traitNames) do
    local fits = not IS_NOT_OFFERED[trait]
      and not trait:find(5 - editor.view.dimensions .. "D$")
      and (DIMENSIONS[trait] or editor.view.dimensions) == editor.view.dimensions
    if fits and entity and not entity[trait] then
      local words = { trait, schema.help(trait), unpack(schema.traits[trait].fieldNames) }
      if ui.matches(trait, typed) then
        table.insert(named, trait)
      elseif ui.matches(table.concat(words, " "), typed) then
        table.insert(described, trait)
      end
    end
  end
  ---@param trait string
  local function rank(trait) return (trait:lower():find(typed:lower(), 1, true) == 1 and "0" or "1") .. trait end
  table.sort(named, function(a, b) return rank(a) < rank(b) end)
  return table.move(described, 1, #described, #named + 1, named)
end

---@param editor editor.Editor
function traitMenu.draw(editor)
  local opens, key, chosen = ui.button("Add Trait", false, -1), ffi.string(ui.frame.key), nil
  ui.popup("traits", opens, function()
    if opens or not ui.frame.is_any_active then ui.focusNext() end
    local typed, wasEntered = ui.textBox("find a trait", opens and "" or search, "Search", WIDTH)
    local found, step = find(editor, typed), key == "down" and 1 or key == "up" and -1 or 0
    choice = typed == search and not opens and math.max(1, math.min(choice + step, #found)) or 1
    search, chosen = typed, wasEntered and found[choice] or nil
    ui.scroller("found", HEIGHT, function()
      if step ~= 0 then ui.scrollTo((choice - 8) * ui.room().row_height) end
      if not found[1] then ui.text("No trait that it can take has these words.", ui.DIM) end
      for i, trait in ipairs(found) do
        if ui.row(trait, i == choice) then chosen = trait end
        ui.help(schema.help(trait))
      end
    end)
    if chosen then ui.closePopup() end
  end)
  if chosen then editor:run("trait.add", { trait = chosen }) end
end

return traitMenu
