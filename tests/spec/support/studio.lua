-- Takes many screenshots in one process, since opening the player is slow.
--
-- A shot's function runs in that process, so it can have no upvalues. It gets a world whose units are the
-- pixels of a black 160 by 120 screen, and `show(fields, x, y, transform)` to spawn a Renderable2D. It may step
-- the world, and may return a function to draw with `g`, whose own result is kept.
local Sandbox = require "tests.spec.support.sandbox"
local json = require "dkjson"

local Studio = {}
Studio.__index = Studio

local PROGRAM = [[
  local Graphics, Player = require "tumble.player.graphics", require "tumble.ffi.player"
  local json, tumble = require "dkjson", require "tumble"
  local player = assert(Player.open {
    title = "", width = 160, height = 120, resizable = false, offscreen = true, background = "#000000",
  })
  local g, results = Graphics.new(player), {}
  for i = 1, tonumber(arg[1]) do
    local world = tumble.world()
    world:spawn { id = "camera", Transform = { x = 80, y = 60 }, Camera2D = {} }
    player:frameWorld(world)
    local draw = loadfile(i .. ".shot")(world, function(fields, x, y, transform)
      transform = transform or {}
      transform.x, transform.y = x, y
      return world:spawn { Transform = transform, Renderable2D = fields }
    end)
    player:beginFrame(world, 1)
    world:_drawAmongSprites(g)
    player:drawWorld(world, 1)
    Graphics.reset(g)
    local returned = draw and { draw(g) }
    Graphics.reset(g)
    player:coverHud()
    results[i] = player:stats()
    results[i].returned, results[i].shaderFault = returned, player.painter:takeShaderFault()
    assert(not player:screenshot(i .. ".png"))
    world:step() -- which prints its warnings
    world:destroy()
  end
  player:close()
  print(json.encode(results))
]]

-- `prepare(box)` writes the files that the shots need.
function Studio.new(prepare) return setmetatable({ prepare = prepare, shots = {} }, Studio) end

function Studio:develop()
  local box = Sandbox.new()
  self.box = box
  if self.prepare then self.prepare(box) end
  for i, shot in ipairs(self.shots) do
    box:write(i .. ".shot", string.dump(shot))
  end
  box:write("studio.lua", PROGRAM)
  local result = box:shell('timeout 120 "$TUMBLE" lua studio.lua ' .. #self.shots)
  assert(result.status == 0, result.stderr)
  self.results, self.stderr = json.decode(result.stdout), result.stderr
end

-- Returns a function that gives the picture, and the frame's counts with what `draw` returned.
function Studio:shot(setUp)
  local number = #self.shots + 1
  self.shots[number] = setUp
  return function()
    if not self.results then self:develop() end
    return self.box:picture(number .. ".png"), self.results[number]
  end
end

function Studio:remove()
  if self.box then self.box:remove() end
end

-- Writes a PNG with a pixel for each letter: red, green, blue, white, black, half-clear white, or "." for clear.
function Studio.paint(box, name, rows)
  local colors = {
    r = "\255\0\0\255",
    g = "\0\255\0\255",
    b = "\0\0\255\255",
    w = "\255\255\255\255",
    k = "\0\0\0\255",
    h = "\255\255\255\128",
    ["."] = "\0\0\0\0",
  }
  box:write("pixels.rgba", (table.concat(rows):gsub(".", colors)))
  assert(box:shell(("convert -size %dx%d -depth 8 pixels.rgba %s"):format(#rows[1], #rows, name)).status == 0)
end

-- The left, top, right and bottom of the pixels that `accepts`, or else of those that are not nearly black.
function Studio.extent(picture, accepts)
  local found = picture:find(accepts or function(r, g, b) return r + g + b > 100 end)
  return { found.left, found.top, found.right, found.bottom }
end

return Studio
