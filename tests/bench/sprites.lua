-- Tumble's side of the drawing benchmarks. Usage: tumble lua sprites.lua sprites2d|offscreen2d|onscreen2d
local Player = require "tumble.ffi.player"
local tumble = require "tumble"

local here = arg[0]:match("^(.*)/") or "."
local scene = dofile(here .. "/sprite_scene.lua")
local world = tumble.world { root = here }
local player = assert(
  Player.open { title = "", width = scene.WIDTH, height = scene.HEIGHT, resizable = false, offscreen = true }
)
world:spawn { Transform = { x = scene.WIDTH / 2, y = scene.HEIGHT / 2 }, Camera2D = {} }

local function spawn(i, x, y)
  local left, top = scene.cell(i)
  local look =
    { image = "sheet.png", regionX = left, regionY = top, regionW = scene.CELL, regionH = scene.CELL }
  return world:spawn({ Transform = { x = x, y = y }, Renderable2D = look }).Transform
end

local name, moving = arg[1], {}
for i = 1, name == "sprites2d" and scene.SPRITES or 100 do
  moving[i] = spawn(i, scene.place(i, 0))
end
for i = 1, name == "offscreen2d" and 100000 or 0 do
  spawn(i, 1000 + i % 400 * 20, math.floor(i / 400) * 20)
end
world:system {
  update = function()
    for i = 1, #moving do
      moving[i].x, moving[i].y = scene.place(i, world.tick)
    end
  end,
}

local stats
local ms = scene.time(function()
  world:step()
  player:drawWorld(world, 0.5)
  stats = player:stats()
  player:present()
end)
assert(stats.drawn == #moving)
player:close()
print(("%s %.3f %d"):format(name, ms, name == "sprites2d" and stats.drawCalls or stats.examined))
