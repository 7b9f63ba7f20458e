local color = require "tumble.player.color"

---What a behaviour's `draw(g)` draws with, in screen space.
---@class tumble.Graphics
---@field width integer
---@field height integer
---@field private player tumble.Player
local Graphics = {}
Graphics.__index = Graphics

---@class tumble.TextOptions
---@field size? number 20
---@field color? string white
---@field align? tumble.Align "left"

---@param value any
---@return boolean
local function isFinite(value) return type(value) == "number" and math.abs(value) < math.huge end

---@type table<string, { wanted: string, accepts: fun(value: any): boolean }>
local TEXT_OPTIONS = {
  size = { wanted = "a number above 0", accepts = function(size) return isFinite(size) and size > 0 end },
  color = { wanted = color.FORMS, accepts = color.isValid },
  align = {
    wanted = '"left", "center" or "right"',
    accepts = function(align) return align == "left" or align == "center" or align == "right" end,
  },
}
local NO_OPTIONS = {}

---@return string? fault
local function checkText(text, x, y, options)
  if type(text) ~= "string" and type(text) ~= "number" then
    return "the text must be a string or a number, not " .. type(text)
  end
  if not (isFinite(x) and isFinite(y)) then return "x and y must be finite numbers" end
  if type(options) ~= "table" then return "the options must be a table, such as { size = 32 }" end
  for name, value in pairs(options) do
    local option = TEXT_OPTIONS[name]
    if not option then return ('no option "%s"; there are size, color and align'):format(name) end
    if not option.accepts(value) then return ("%s must be %s, not %s"):format(name, option.wanted, value) end
  end
end

---@param player tumble.Player
---@return tumble.Graphics
function Graphics.new(player)
  return setmetatable({ player = player, width = player.width, height = player.height }, Graphics)
end

---Draws UTF-8 text with its top at y.
---@param text string|number
---@param x number
---@param y number
---@param options? tumble.TextOptions
function Graphics:text(text, x, y, options)
  if getmetatable(self) ~= Graphics then error("write g:text(...), with a colon", 2) end
  options = options or NO_OPTIONS
  local fault = checkText(text, x, y, options)
  if fault then error("g:text: " .. fault, 2) end
  local size, align = options.size or 20, options.align or "left"
  self.player:text(tostring(text), x, y, size, options.color or "#ffffff", align)
end

---Where a point of the world is in screen space. With `z` it is a point of the 3D world.
---@param x number
---@param y number
---@param z? number
---@return number? x nil if the point is behind the camera
---@return number? y
function Graphics:project(x, y, z)
  if getmetatable(self) ~= Graphics then error("write g:project(...), with a colon", 2) end
  if not (isFinite(x) and isFinite(y) and (z == nil or isFinite(z))) then
    error("g:project: x, y and z must be finite numbers", 2)
  end
  return self.player:project(x, y, z)
end

return Graphics
