-- What the title and the HUD share.
local style = { bright = "#eef3ff", dim = "#94a0cc", gold = "#ffc45e", pink = "#ff4f8b", panel = "#090a20c0" }

---@param text string
---@return string # in capitals, set wide
function style.spaced(text) return (text:upper():gsub(".", "%0 "):sub(1, -2)) end

---@param g tumble.Graphics
---@param text string
---@param y number
---@param size number
---@param color string
---@param opacity? number
function style.centred(g, text, y, size, color, opacity)
  g:text(
    text,
    g.width / 2,
    y,
    { size = size, color = color, opacity = opacity, align = "center", bold = size > 16 }
  )
end

---@param g tumble.Graphics
---@param name string
---@param x number of its centre
---@param y number
---@param options table
function style.icon(g, name, x, y, options)
  options.pivotX, options.pivotY = 0.5, 0.5
  g:image("images/" .. name .. ".png", x, y, options)
end

return style
