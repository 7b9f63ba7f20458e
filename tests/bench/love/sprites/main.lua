-- love.graphics peer, with a SpriteBatch, which is its fastest way. Usage: love <this folder>
local graphics = love.graphics

function love.run()
  local folder = love.filesystem.getSource() .. "/../../"
  local scene = dofile(folder .. "sprite_scene.lua")
  local file = assert(io.open(folder .. "sheet.png", "rb"))
  local sheet = graphics.newImage(love.filesystem.newFileData(file:read("*a"), "sheet.png"))
  local batch, quads = graphics.newSpriteBatch(sheet, scene.SPRITES, "stream"), {}
  for i = 1, scene.SPRITES do
    local left, top = scene.cell(i)
    quads[i] = graphics.newQuad(left, top, scene.CELL, scene.CELL, sheet)
  end
  local drawCalls
  local ms = scene.time(function(frame)
    batch:clear()
    for i = 1, scene.SPRITES do
      local x, y = scene.place(i, frame)
      batch:add(quads[i], x - scene.CELL / 2, y - scene.CELL / 2)
    end
    graphics.clear(0.1, 0.1, 0.2)
    graphics.draw(batch)
    drawCalls = graphics.getStats().drawcalls
    graphics.present()
  end)
  print(("sprites %.3f %d"):format(ms, drawCalls))
  os.exit(0)
end
