-- Frames of a hall of pillars from above, under lamps that cover its floor once however many they are.
local Player = require "tumble.ffi.player"
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

local ffi = require "ffi"
ffi.cdef "void glFinish(void); int setenv(const char *, const char *, int);"
ffi.C.setenv("TUMBLE_QUALITY", "fast", 1)
local gl = ffi.load("libGL.so.1")
local player =
  assert(Player.open { title = "", width = 960, height = 540, resizable = false, offscreen = true })

local WIDTH, DEPTH = 64, 36

local function grid(columns, rows, place)
  for i = 0, columns * rows - 1 do
    place(
      ((i % columns + 0.5) / columns - 0.5) * WIDTH,
      ((math.floor(i / columns) + 0.5) / rows - 0.5) * DEPTH
    )
  end
end

local function timer(options)
  local world, places = tumble.world(), {}
  world:spawn { Light = { shadows = false, bloom = options.bloom, toneMapping = options.bloom and "soft" } }
  world:spawn { Transform = { y = DEPTH, rx = -math.pi / 2 }, Camera3D = { mode = "fixed", fovDeg = 53 } }
  world:spawn { Transform = { y = -0.5 }, Renderable3D = { halfW = WIDTH, halfD = DEPTH } }
  grid(
    16,
    9,
    function(x, z)
      world:spawn { Transform = { x = x, y = 0.5, z = z }, Renderable3D = { shape = "cylinder" } }
    end
  )
  local rows = math.sqrt((options.count or 0) / 2)
  grid(2 * rows, rows, function(x, z)
    local light = { radius = 0.55 * DEPTH / rows, shadows = options.shadows or "none" }
    table.insert(places, world:spawn({ Transform = { x = x, y = 1.5, z = z }, Light3D = light }).Transform)
  end)
  local function frame()
    for _, place in ipairs(options.moves and places or {}) do
      place.y = 1.5 + 0.1 * math.sin(world.tick)
    end
    world:step()
    player:drawWorld(world, 1)
    gl.glFinish()
  end
  -- The worlds share the player, so the first frame makes this one's shadow maps.
  return function()
    frame()
    return 1000 * kit.time(frame)
  end
end

local function compare(name, limit, first, second)
  local ratio, with, without = kit.ratio(15, timer(first), timer(second))
  kit.report(name, ratio, limit, "%.1f and %.1f ms a frame", with, without)
end

compare("32 lamps, over none", nil, { count = 32 }, {})
compare("128 lamps, over 8", 2, { count = 128 }, { count = 8 })
compare("with shadows, over without", nil, { count = 32, shadows = "all" }, { count = 32 })
compare(
  "moving, over still",
  nil,
  { count = 32, shadows = "all", moves = true },
  { count = 32, shadows = "all" }
)
compare("with bloom, over without", nil, { count = 32, bloom = 1 }, { count = 32 })
player:close()
