-- Leaves a trail on a canvas, and shows that in a frame that rocks. Space switches the entity's ScreenShader.
---@class scenes.Easel: tumble.Behaviour
local Easel = {}

function Easel:update()
  local tube = self.entity.ScreenShader
  if self.world.input:pressed("jump") then tube.enabled = not tube.enabled end
end

---@param g tumble.Graphics
function Easel:draw(g)
  local time = self.world.time
  g:push()
  if g:canvas("trail", 300, 140) then g:clear("midnightblue") end
  g:circle(
    150 + 140 * math.sin(2.3 * time),
    70 + 60 * math.sin(3.1 * time),
    4,
    { 1, 0.6 + 0.4 * math.sin(time), 0.3 }
  )
  g:pop()

  g:space("world")
  g:translate(self.entity.Transform.x, self.entity.Transform.y)
  g:rotate(0.08 * math.sin(time))
  g:image(
    "images/crate.png",
    -162,
    -82,
    { width = 324, height = 164, slice = 3, sliceScale = 4, filter = "pixel" }
  )
  g:clip(-150, -70, 300, 140)
  g:image("canvas:trail", -150, -70)
  g:shader("shaders/ripple.glsl", { sway = 0.004, crest = "#048" })
  g:text(
    "A canvas, clipped in a nine-slice",
    150 - (60 * time + 200) % 660,
    40,
    { size = 20, color = "pink" }
  )
end

return Easel
