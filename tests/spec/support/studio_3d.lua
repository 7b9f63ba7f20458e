-- Draws many small 3D scenes in one process, the first time that any of them is asked for.
local Sandbox = require "tests.spec.support.sandbox"
local assert = require "luassert"
local json = require "dkjson"

local Studio = {}
Studio.__index = Studio

local SHOOT = [[
local json, tumble = require "dkjson", require "tumble"
local player
for i, entities in ipairs(json.decode(require("pl.file").read("shots.json"))) do
  local world = tumble.load(".")
  local play = loadstring("local world = ... " .. (type(entities[#entities]) == "string" and table.remove(entities) or ""))
  player = player or assert(require("tumble.player.window").open(world, true))
  player:frameWorld(world)
  for _, entity in ipairs(entities) do
    local parent = entity.parent and world:find(entity.parent)
    entity.parent = nil
    world:spawn(entity, parent)
  end
  world:step()
  local alpha = play(world) or 1
  player:frameWorld(world)
  player:drawWorld(world, alpha)
  player:screenshot(i .. ".png")
  local stats = player:stats()
  stats.shaderFault = player.painter:takeShaderFault()
  print(json.encode(stats))
  world:destroy()
end
player:close()]]

-- `prepare(box)` writes the files that the scenes use. The pictures are 200 pixels square, on black.
function Studio.new(prepare, environment)
  return setmetatable(
    { scenes = {}, pictures = {}, prepare = prepare, environment = environment or "" },
    Studio
  )
end

-- Draws the scenes that have no picture yet.
function Studio:develop()
  local done = #self.pictures
  local box = Sandbox.new()
  box:game({}, { window = { width = 200, height = 200, background = "#000000" } })
  box:write("shots.json", json.encode { unpack(self.scenes, done + 1) })
  box:write("shoot.lua", SHOOT)
  if self.prepare then self.prepare(box) end
  local result = box:shell(self.environment .. ' timeout 120 "$TUMBLE" lua shoot.lua')
  assert(result.status == 0, result.stderr)
  self.messages = result.stderr
  for stats in result.stdout:gmatch("%b{}") do
    local picture = box:picture(#self.pictures - done + 1 .. ".png")
    require("pl.tablex").update(picture, (json.decode(stats)))
    table.insert(self.pictures, picture)
  end
  box:remove()
end

-- Makes a test that calls `check` with a picture of each of the scenes, which are lists of entities. A list may
-- end with Lua text, which runs on `world` after the first tick, and may return the moment between ticks to show.
function Studio:test(scenes, check)
  local first = #self.scenes + 1
  require("pl.tablex").insertvalues(self.scenes, scenes)
  return function()
    if not self.pictures[first] then self:develop() end
    check(unpack(self.pictures, first, first + #scenes - 1))
  end
end

-- Cameras with a right angle of view, 10 from the origin, where a unit is then 10 pixels.
function Studio.front(distance)
  return { Transform = { z = distance or 10 }, Camera3D = { mode = "fixed", fovDeg = 90 } }
end

function Studio.above(height, x)
  return {
    Transform = { x = x, y = height or 10, rx = -math.pi / 2 },
    Camera3D = { mode = "fixed", fovDeg = 90 },
  }
end

-- The colours at the middles of the four quarters of a square of `side` pixels, from its top left.
function Studio.quarters(picture, side, x, y)
  local reach, colors = side / 4, {}
  for i = 0, 3 do
    colors[i + 1] =
      picture:color((x or 100) + (i % 2 * 2 - 1) * reach, (y or 100) + (i < 2 and -reach or reach))
  end
  return colors
end

Studio.QUARTERS = { "#ff0000", "#00ff00", "#0000ff", "#ffffff" }

-- Writes quarters.png, in those colours, and holed.png, whose left half is clear and whose right is red.
function Studio.writeImages(box)
  local Picture = require "art.kit.picture"
  Picture.new(
    16,
    16,
    function(x, y) return Studio.QUARTERS[1 + (x >= 8 and 1 or 0) + (y >= 8 and 2 or 0)] end
  )
    :save(box.folder .. "/quarters.png")
  Picture.new(16, 16):rect(8, 0, 8, 16, "#ff0000"):save(box.folder .. "/holed.png")
end

return Studio
