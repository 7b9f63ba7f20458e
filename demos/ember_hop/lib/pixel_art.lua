-- Draws on the screen in the art's own pixels, which are three of the window's.
local pixelArt = { WIDTH = 320, HEIGHT = 180 }

local SCALE, ADVANCE, CELL_W, CELL_H = 3, 6, 7, 9

---@param g tumble.Graphics
---@param name string of a file in art/
---@param x number
---@param y number
---@param options? table as `g:image` takes
function pixelArt.image(g, name, x, y, options)
  options = options or {}
  options.scale, options.filter = SCALE * (options.scale or 1), "pixel"
  g:image("art/" .. name .. ".png", SCALE * math.floor(x), SCALE * math.floor(y), options)
end

---@param g tumble.Graphics
---@param top number
---@param height number
---@param color string
function pixelArt.band(g, top, height, color) g:rectangle(0, SCALE * top, g.width, SCALE * height, color) end

---@class ember.TextStyle
---@field color? string
---@field align? number 0 puts the text's left at `x`, 0.5 its middle and 1 its right
---@field scale? integer

---The font has capitals, digits and a little punctuation.
---@param g tumble.Graphics
---@param text string
---@param x number
---@param y number
---@param style ember.TextStyle
function pixelArt.text(g, text, x, y, style)
  local advance = ADVANCE * (style.scale or 1)
  local left = x - (style.align or 0) * #text * advance
  for i, character in text:upper():gmatch("()(%S)") do
    local regionX = (character:byte() - (" "):byte()) * CELL_W
    local glyph =
      { regionX = regionX, regionW = CELL_W, regionH = CELL_H, color = style.color, scale = style.scale }
    pixelArt.image(g, "font", left + (i - 1) * advance, y, glyph)
  end
end

return pixelArt
