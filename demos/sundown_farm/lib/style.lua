-- The colours and the small parts that the HUD and the cards share.
local style = {
  INK = "#4a3226",
  FADED = "#9a8268",
  PAPER = "#fbf0dc",
  GREEN = "#5f9440",
  RED = "#c8452f",
  GOLD = "#ffd166",
}

---@param seconds number
---@return string
function style.clock(seconds)
  return ("%d:%02d"):format(math.floor(math.ceil(seconds) / 60), math.ceil(seconds) % 60)
end

---@param g tumble.Graphics
---@param x number
---@param y number
---@param width number
---@param height number
function style.paper(g, x, y, width, height)
  g:rectangle(x, y + 3, width, height, { color = "#3a201850", radius = 10 })
  g:rectangle(x, y, width, height, { color = style.PAPER .. "f2", radius = 10 })
end

---A row of keys and what they do, centred on x.
---@param g tumble.Graphics
---@param x number
---@param y number
---@param prompts string[][] `{ key, action }`
function style.prompts(g, x, y, prompts)
  local KEY, ACTION = { size = 14, bold = true, color = style.INK }, { size = 15, color = style.PAPER }
  local width = 0
  for _, prompt in ipairs(prompts) do
    width = width + g:measure(prompt[1], KEY) + g:measure(prompt[2], ACTION) + 38
  end
  x = x - width / 2
  g:rectangle(x - 7, y - 6, width + 10, 35, { color = "#3a2018b8", radius = 10 })
  for _, prompt in ipairs(prompts) do
    local keyWidth = g:measure(prompt[1], KEY) + 16
    g:rectangle(x, y, keyWidth, 23, { color = style.GOLD, radius = 6 })
    g:text(prompt[1], x + 8, y + 3, KEY)
    g:text(prompt[2], x + keyWidth + 8, y + 2, ACTION)
    x = x + keyWidth + g:measure(prompt[2], ACTION) + 22
  end
end

return style
