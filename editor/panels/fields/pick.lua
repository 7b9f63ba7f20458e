-- A drop-down list of names, with a search if it is long.
local ui = require "tumble.ffi.ui"

local MOST_OFFERED, SEARCHED_FROM = 200, 12
local search = ""

---@class editor.PickLook
---@field none? string what "" is called, if it is allowed
---@field takesAny? boolean what is typed will do too
---@field isMenu? boolean `none` is only its title
---@field width? number

---@param id string
---@param value string
---@param listChoices fun(): string[]
---@param look? editor.PickLook
---@return string? changed
return function(id, value, listChoices, look)
  look = look or {}
  local none, takesAny, chosen = look.none, look.takesAny, nil
  ui.combo(id, value == "" and none or value, function()
    local choices, count, wasEntered = listChoices(), 0, false
    if #choices >= SEARCHED_FROM or takesAny then
      if not ui.frame.is_any_active then ui.focusNext() end
      search, wasEntered = ui.textBox("find", search, takesAny and "Search, or type a name" or "Search", 220)
    end
    if none and not look.isMenu and search == "" and ui.row(none, value == "") then chosen = "" end
    for _, choice in ipairs(choices) do
      if count < MOST_OFFERED and ui.matches(choice, search) then
        count = count + 1
        if ui.row(choice, choice == value) or (wasEntered and count == 1) then chosen = choice end
      end
    end
    if takesAny and search ~= "" and (ui.row(('Use "%s"'):format(search)) or (wasEntered and count == 0)) then
      chosen = search
    end
    if chosen then ui.closePopup() end
  end, look.width)
  if chosen or not ui.frame.has_popup then search = "" end
  return chosen ~= value and chosen or nil
end
