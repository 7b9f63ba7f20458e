local Studio = require "tests.spec.support.studio"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

describe("a size at or under 0", function()
  local studio = Studio.new(function(box) Studio.paint(box, "bar.png", { "wwww", "wwww" }) end)
  teardown(function()
    studio:remove()
    scratch.clean()
  end)

  local function isBlank(picture) return not picture.bytes:find("[^%z]") end

  -- What `world:draw` lists for the call, with no window.
  local function listed(call, n)
    local root = scratch.folder()
    scratch.write(root, "m.lua", ("return { draw = function(self, g) local n = %s %s end }"):format(n, call))
    local world = tumble.world { root = root }
    world:spawn { Script = { path = "m.lua" } }
    world:step()
    return world:draw()
  end

  for _, call in ipairs {
    "g:rectangle(50, 50, n, 20)",
    "g:rectangle(50, 50, 20, n, { radius = n })",
    "g:rectangle(50, 50, 20, 20, { stroke = n })",
    "g:circle(50, 50, n)",
    "g:circle(50, 50, 20, { stroke = n })",
    "g:line(50, 50, 90, 90, { width = n })",
    "g:polygon({ 50, 50, 90, 50, 50, 90 }, { stroke = n })",
    "g:polygon { 50, 50, 90, 60, 70, 55 + math.max(0, n) }",
    'g:image("bar.png", 50, 50, { width = n, height = 20 })',
    'g:image("bar.png", 50, 50, { height = n })',
    'g:image("bar.png", 50, 50, { regionW = n })',
    'g:image("bar.png", 50, 50, { regionH = n, width = 20 })',
    'g:image("bar.png", 50, 50, { scale = n })',
    'g:text("+5", 50, 50, { size = n, outline = "#ffffff", outlineWidth = n, wrap = n })',
    'g:rectangle(50, 50, g:measure("+5", { size = n }))',
  } do
    local shots = {}
    for _, n in ipairs { 9, 0, -9 } do
      shots[n] = studio:shot(loadstring(("return function(g) local n = %s %s end"):format(n, call)))
    end
    it("draws nothing, in a window or without one: " .. call, function()
      for n, shot in pairs(shots) do
        assert.same({ n <= 0, n <= 0 }, { isBlank((shot())), #listed(call, n) == 0 })
      end
    end)
  end

  for _, case in ipairs {
    { "Renderable2D", 'shape = "box"', "halfW" },
    { "Renderable2D", "", "halfH" },
    { "Renderable2D", 'shape = "circle"', "radius" },
    { "Renderable2D", 'image = "bar.png"', "width", 0 },
    { "Renderable2D", 'image = "bar.png"', "regionH", 0 },
    { "Particles2D", "rate = 100, speed = 0, prewarm = true", "size" },
    { "Particles2D", 'rate = 100, speed = 0, prewarm = true, shape = "spark"', "size" },
    { "Particles2D", 'rate = 100, speed = 0, prewarm = true, image = "bar.png"', "regionW", 0 },
    { "MapObject", 'text = "W"', "textSize" },
    { "Renderable3D", 'shape = "box"', "halfD" },
    { "Renderable3D", 'shape = "sphere"', "radius" },
    { "Renderable3D", 'shape = "capsule"', "radius" },
    { "Renderable3D", 'shape = "cylinder"', "halfHeight" },
  } do
    local trait, fields, field, notGiven = unpack(case)
    local shots = {}
    for _, n in ipairs { 9, 0, -9 } do
      shots[n] = studio:shot(loadstring(([[
        local world, trait = ..., %q
        local definition = { Transform = { x = 80, y = 60 }, [trait] = { %s } }
        if trait == "MapObject" then definition.Renderable2D = {} end
        if trait == "Renderable3D" then
          definition.Transform = { z = -40 }
          world:spawn { Camera3D = { mode = "fixed" } }
        end
        world:spawn(definition)[trait].%s = %s
        world:step(2)]]):format(trait, fields, field, n)))
    end
    it(("draws nothing as the %s of a %s { %s }"):format(field, trait, fields), function()
      for n, shot in pairs(shots) do
        assert.equal(n <= 0 and n ~= notGiven, isBlank((shot())), n)
      end
    end)
  end
end)
