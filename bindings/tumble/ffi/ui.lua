-- The shim's widgets, for Lua. Each scope takes a function, so none is left open, and every label is plain text.
local colors = require "tumble.ffi.color"
local ffi = require "ffi"
local U = require("tumble.ffi.library").load("tumble_ui", "ui")

local ui = {
  shim = U,
  ---@type any TbUiFrame
  frame = ffi.new("TbUiFrame"),
  ---Set it to a table, and each frame notes there where every labelled item is. Specs click by that.
  ---@type table<string, number[]>?
  places = nil,
  TEXT = 0xdfe3ecff,
  DIM = 0x8b93a7ff,
  ACCENT = 0x7fb4ffff,
  WARM = 0xffc266ff,
  ERROR = 0xff7b86ff,
  PLAYHEAD = 0xff7b86ff,
  WELL = 0x171a22ff,
}

local TEXT_CAPACITY = 16384
local CLOSES_AT_ESCAPE = { [U.TB_UI_MENU] = true, [U.TB_UI_COMBO] = true, [U.TB_UI_POPUP] = true }
local item, room = ffi.new("TbUiItem"), ffi.new("TbUiRoom") --[[@as any]]
local number, flag, rgba = ffi.new("double[1]"), ffi.new("bool[1]"), ffi.new("float[4]") --[[@as any]]
local buffer = ffi.new("char[?]", TEXT_CAPACITY)
local scopeName, draft = "", {}

ui.LONGEST_TEXT = TEXT_CAPACITY / 2

---ImGui hides what follows "##", so a space of no width goes after each "#".
---@param label string
---@return string
local function plain(label) return label:find("#", 1, true) and label:gsub("#", "#\226\128\139") or label end

---@return any TbUiItem of the last widget, which lasts until the next call
function ui.item()
  U.tb_ui_last_item(item)
  return item
end

---@return any TbUiRoom which lasts until the next call
function ui.room()
  U.tb_ui_room(room)
  return room
end

---@generic T
---@param label string
---@param result T
---@return T
local function noted(label, result)
  if ui.places then
    local last = ui.item()
    local place = { last.left, last.top, last.right, last.bottom }
    ui.places[label], ui.places[scopeName .. label] = ui.places[label] or place, place
  end
  return result
end

---@param kind integer TbUiScope
---@param isOpen boolean
---@param body fun()
---@return boolean isOpen
local function within(kind, isOpen, body)
  if not isOpen then return false end
  body()
  if CLOSES_AT_ESCAPE[kind] and ffi.string(ui.frame.key) == "escape" then U.tb_ui_close_popup() end
  U.tb_ui_end(kind)
  return true
end

---@alias editor.Box { x: number, y: number, width: number, height: number }

---@param id string
---@param box editor.Box
---@param body fun()
---@param isBare? boolean
function ui.panel(id, box, body, isBare)
  scopeName = ""
  within(U.TB_UI_PANEL, U.tb_ui_begin_panel(id, box.x, box.y, box.width, box.height, isBare == true), body)
end

---A part of a panel that scrolls. A height of 0 or less leaves that much room below it.
---@param id string
---@param height number
---@param body fun()
function ui.scroller(id, height, body) within(U.TB_UI_CHILD, U.tb_ui_begin_child(id, height), body) end

---Tells widgets with the same label apart.
---@param name string
---@param body fun()
function ui.scope(name, body)
  local outer = scopeName
  scopeName = outer .. name .. "."
  within(U.TB_UI_ID, U.tb_ui_begin(U.TB_UI_ID, plain(name), nil, false), body)
  scopeName = outer
end

---@param isDisabled any
---@param body fun()
function ui.disabled(isDisabled, body)
  within(U.TB_UI_DISABLED, U.tb_ui_begin(U.TB_UI_DISABLED, nil, nil, not not isDisabled), body)
end

---@param body fun()
function ui.menuBar(body) within(U.TB_UI_MENU_BAR, U.tb_ui_begin(U.TB_UI_MENU_BAR, nil, nil, false), body) end

---@param label string
---@param body fun()
function ui.menu(label, body)
  within(U.TB_UI_MENU, noted(label, U.tb_ui_begin(U.TB_UI_MENU, label, nil, false)), body)
end

---@param id string
---@param opens any whether to open it now
---@param body fun()
---@param isModal? boolean
---@return boolean isOpen
function ui.popup(id, opens, body, isModal)
  if opens then U.tb_ui_open_popup(id) end
  local kind = isModal and U.TB_UI_MODAL or U.TB_UI_POPUP
  return within(kind, U.tb_ui_begin(kind, id, nil, false), body)
end

---A popup that a right click on the last widget opens.
---@param id string
---@param body fun()
function ui.contextMenu(id, body) ui.popup(id, ui.frame.released[1] and ui.item().is_hovered, body) end

---@param id string
---@param shown string
---@param body fun()
---@param width? number
function ui.combo(id, shown, body, width)
  U.tb_ui_next_width(width or -1)
  within(U.TB_UI_COMBO, noted(id, U.tb_ui_begin(U.TB_UI_COMBO, "##" .. plain(id), plain(shown), false)), body)
end

---@param body fun()
function ui.tabs(body) within(U.TB_UI_TABS, U.tb_ui_begin(U.TB_UI_TABS, "tabs", nil, false), body) end

---@param label string
---@param body fun()
---@param isWanted? boolean to bring it to the front
function ui.tab(label, body, isWanted)
  within(U.TB_UI_TAB, noted(label, U.tb_ui_begin(U.TB_UI_TAB, label, nil, isWanted == true)), body)
end

ui.closePopup, ui.separator, ui.focusNext = U.tb_ui_close_popup, U.tb_ui_separator, U.tb_ui_focus_next
ui.space, ui.moveTo, ui.scrollTo, ui.textWidth =
  U.tb_ui_space, U.tb_ui_move_to, U.tb_ui_scroll_to, U.tb_ui_text_width
ui.drawLine, ui.drawBox, ui.drawCircle = U.tb_ui_draw_line, U.tb_ui_draw_box, U.tb_ui_draw_circle
ui.drawTriangle, ui.drawText, ui.tooltip = U.tb_ui_draw_triangle, U.tb_ui_draw_text, U.tb_ui_tooltip
ui.drawTexture, ui.isPlaceHeld = U.tb_ui_draw_texture, U.tb_ui_is_place_held

---@type editor.Clipboard
ui.clipboard = { read = function() return ffi.string(U.tb_ui_clipboard()) end, write = U.tb_ui_set_clipboard }

---@param x? number from the panel's left; else just after the last widget
function ui.sameLine(x) U.tb_ui_same_line(x or 0) end

---@param text string
---@param color? integer
function ui.text(text, color) U.tb_ui_text(text, color or ui.TEXT, true, false) end

---Text on one line, level with the widgets beside it.
---@param text string
---@param color? integer
function ui.label(text, color) noted("label " .. text, U.tb_ui_text(text, color or ui.TEXT, false, true)) end

---The text, or as much of its start as fits with an ellipsis.
---@param text string
---@param width number
---@return string
function ui.shortened(text, width)
  if ui.textWidth(text) <= width then return text end
  local kept = ""
  for letter in text:gmatch("[^\128-\191][\128-\191]*") do
    if ui.textWidth(kept .. letter .. "…") > width then break end
    kept = kept .. letter
  end
  return kept .. "…"
end

---Shows while the pointer is on the last widget.
---@param text? string
function ui.help(text)
  if text and text ~= "" and ui.item().is_hovered then ui.tooltip(text) end
end

---@param label string
---@param isLit? any
---@param width? number -1 takes the rest of the line
---@return boolean wasClicked
function ui.button(label, isLit, width)
  return noted(label, U.tb_ui_button(plain(label), width or 0, not not isLit))
end

---@param id string
---@param width number
---@param height number
---@return any TbUiItem
function ui.surface(id, width, height)
  noted(id, U.tb_ui_surface(id, width, height))
  return ui.item()
end

---@param label string
---@param isSelected? any
---@return boolean wasClicked
function ui.row(label, isSelected)
  return noted(label:match("^ *(.*)"), U.tb_ui_row(plain(label), not not isSelected))
end

---A row for the caller to draw on.
---@param id string
---@param isSelected? any
---@return boolean wasClicked
function ui.blankRow(id, isSelected) return noted(id, U.tb_ui_row("##" .. plain(id), not not isSelected)) end

---@param label string
---@return boolean isOpen
function ui.header(label) return noted(label, U.tb_ui_header(plain(label))) end

---@param label string
---@param keys? string
---@param isChecked? any
---@param isDisabled? any
---@return boolean wasChosen
function ui.menuItem(label, keys, isChecked, isDisabled)
  return noted(label, U.tb_ui_menu_item(plain(label), keys, not not isChecked, not isDisabled))
end

---@param id string
---@param value boolean
---@return boolean? changed
function ui.checkbox(id, value)
  flag[0] = value
  if noted(id, U.tb_ui_checkbox("##" .. plain(id), flag)) then return flag[0] end
end

---Drag it, or click it to type.
---@param id string
---@param value number
---@param look { speed: number, min: number, max: number, unit?: string, width?: number }
---@return number? changed
function ui.number(id, value, look)
  number[0] = value
  U.tb_ui_next_width(look.width or -1)
  local unit = look.unit or ""
  local format = "%.10g" .. ((unit == "" or unit:find("^°")) and "" or " ") .. unit:gsub("%%", "%%%%")
  if noted(id, U.tb_ui_number("##" .. plain(id), number, look.speed, look.min, look.max, format)) then
    return number[0]
  end
end

---@param id string
---@param text string
---@param hint? string
---@param width? number
---@return string text as it now is
---@return boolean wasEntered
function ui.textBox(id, text, hint, width)
  ffi.copy(buffer, text:sub(1, TEXT_CAPACITY - 1))
  U.tb_ui_next_width(width or -1)
  local wasEntered = noted(id, U.tb_ui_text_box("##" .. plain(id), plain(hint or ""), buffer, TEXT_CAPACITY))
  return ffi.string(buffer), wasEntered
end

---A text box whose value changes only when typing ends.
---@param id string
---@param text string
---@param hint? string
---@param width? number
---@return string? changed
function ui.textField(id, text, hint, width)
  local name = scopeName .. id
  local typed = ui.textBox(id, draft.name == name and draft.text or text, hint, width)
  local last = ui.item()
  if last.is_active then
    draft = { name = name, text = typed }
  elseif draft.name == name then
    draft = {}
  end
  return last.was_edited and typed ~= text and typed or nil
end

---@param id string
---@param color string or ""
---@return string? changed
function ui.color(id, color)
  local bytes = { colors.bytes(color) }
  for i = 0, 3 do
    rgba[i] = (bytes[i + 1] or 255) / 255
  end
  if not noted(id, U.tb_ui_color("##" .. plain(id), rgba)) then return nil end
  local changed = "#"
  for i = 0, rgba[3] < 1 and 3 or 2 do
    changed = changed .. ("%02x"):format(math.floor(rgba[i] * 255 + 0.5))
  end
  return changed
end

---A list of rows of one line each, of which only those in sight are made.
---@param count integer
---@param drawRow fun(index: integer)
function ui.rows(count, drawRow)
  local space = ui.room()
  local x, y, height = space.x, space.y, space.row_height
  local first = math.max(1, math.floor(space.scroll / height))
  for i = first, math.min(count, first + math.ceil(space.view_height / height) + 1) do
    ui.moveTo(x, y + (i - 1) * height)
    ui.scope(tostring(i), function() drawRow(i) end)
  end
  ui.moveTo(x, y + count * height)
  ui.space(0, 0)
end

---Keeps a scroller at its end as it grows, unless it has been scrolled back. Call it last.
---@param memory { length?: number }
function ui.followEnd(memory)
  local space = ui.room()
  local length = space.view_height - space.height
  local wasAtEnd = not memory.length
    or space.scroll + space.view_height >= memory.length - 2 * space.row_height
  if length ~= memory.length and wasAtEnd then ui.scrollTo(length) end
  memory.length = length
end

---Whether each word that was typed is in the text, in any case.
---@param text string
---@param typed string
---@return boolean
function ui.matches(text, typed)
  text = text:lower()
  for word in typed:lower():gmatch("%S+") do
    if not text:find(word, 1, true) then return false end
  end
  return true
end

return ui
