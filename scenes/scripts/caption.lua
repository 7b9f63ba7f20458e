-- Says what to look at.
---@class scenes.Caption: tumble.Behaviour
---@field title string
---@field text string
local Caption = { props = { title = "", text = "" } }

---@param g tumble.Graphics
function Caption:draw(g)
  g:text(self.title, 20, 12, { size = 22 })
  g:text(self.text, 20, 42, { size = 14, color = "#c3cbe0" })
  g:text("F1: debug view", g.width - 20, 18, { size = 13, color = "#8f9ab8", align = "right" })
end

return Caption
