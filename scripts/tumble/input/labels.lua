-- What players call each control.
local labels = {}

local SPECIAL = {
  ["return"] = "Enter",
  escape = "Esc",
  pageup = "Page Up",
  pagedown = "Page Down",
  capslock = "Caps Lock",
  ["mouse:left"] = "Left Click",
  ["mouse:middle"] = "Middle Click",
  ["mouse:right"] = "Right Click",
  ["mouse:x1"] = "Mouse 4",
  ["mouse:x2"] = "Mouse 5",
  ["mouse:wheelup"] = "Wheel Up",
  ["mouse:wheeldown"] = "Wheel Down",
}
for _, way in ipairs { "Up", "Down", "Left", "Right" } do
  SPECIAL["pad:dp" .. way:lower()] = "D-pad " .. way
end
for _, hand in ipairs { "Left", "Right" } do
  for part, way in pairs {
    x = "",
    y = "",
    ["x-"] = " Left",
    ["x+"] = " Right",
    ["y-"] = " Up",
    ["y+"] = " Down",
  } do
    SPECIAL["pad:" .. hand:lower() .. part] = hand .. " Stick" .. way
  end
end

local COLUMNS = { xbox = 1, playstation = 2, nintendo = 3 }
local BUTTONS = {
  ["pad:a"] = { "A", "Cross", "B" },
  ["pad:b"] = { "B", "Circle", "A" },
  ["pad:x"] = { "X", "Square", "Y" },
  ["pad:y"] = { "Y", "Triangle", "X" },
  ["pad:start"] = { "Start", "Options", "+" },
  ["pad:back"] = { "Back", "Share", "-" },
  ["pad:guide"] = { "Guide", "PS", "Home" },
  ["pad:misc1"] = { "Share", "Mute", "Capture" },
  ["pad:leftshoulder"] = { "LB", "L1", "L" },
  ["pad:rightshoulder"] = { "RB", "R1", "R" },
  ["pad:lefttrigger"] = { "LT", "L2", "ZL" },
  ["pad:righttrigger"] = { "RT", "R2", "ZR" },
  ["pad:leftstick"] = { "LS", "L3", "LS" },
  ["pad:rightstick"] = { "RS", "R3", "RS" },
}

---The places whose keys differ between layouts.
labels.PRINTING_KEYS = "abcdefghijklmnopqrstuvwxyz0123456789-=[]\\;'`,./<"

---@param control string
---@param style? tumble.PadStyle
---@return string label a key's is that of a US keyboard
function labels.of(control, style)
  if BUTTONS[control] then return BUTTONS[control][COLUMNS[style or "xbox"]] end
  return SPECIAL[control] or (control:gsub("^pad:", ""):gsub("%f[%w]%l", string.upper))
end

return labels
