-- Draws on the screen in the art's own pixels, which are three of the window's.
local pixelArt = { WIDTH = 320, HEIGHT = 180 }

local SCALE = 3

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

---The font has capitals, digits and a little punctuation.
---@param g tumble.Graphics
---@param text string
---@param x number
---@param y number
---@param style tumble.TextStyle
function pixelArt.text(g, text, x, y, style)
  style.font, style.scale = "art/font.fnt", SCALE * (style.scale or 1)
  g:text(text, SCALE * x, SCALE * y, style)
end

return pixelArt
