local Sandbox = require "tests.spec.support.sandbox"
local Studio = require "tests.spec.support.studio_3d"
local gltf = require "tests.spec.support.gltf"
local hues = require "tests.spec.support.hues"
local merge = require("pl.tablex").union

local front, QUARTERS = Studio.front(), Studio.QUARTERS

local SHADERS = {
  uv = "vec4 effect(vec4 color, vec2 uv) { return vec4(step(0.5, uv), 1, 1); }",
  mirror = "vec4 effect(vec4 color, vec2 uv) { return picture(vec2(1.0 - uv.x, uv.y)); }",
  cycle = "vec4 effect(vec4 color, vec2 uv) { return color.brga; }",
  -- Each of these names is one of the mesh program's own too.
  taken = [[uniform vec3 sun = vec3(0, 0, 1), fog; uniform sampler2D image; uniform float time; uniform vec2 size;
    const float POSED = 1.0;
    vec4 lit(vec3 pixel) { return vec4(pixel, POSED); }
    vec4 effect(vec4 color, vec2 uv) {
      if (uv.y > 0.5) return lit(vec3(time, size / 255.0));
      return uv.x < 0.5 ? lit(sun + fog) : texture(image, vec2(0.75, 0.25));
    }]],
  where = [[vec4 effect(vec4 color, vec2 uv) {
      emittedLight = vec3(worldPosition.x > 2.0, worldNormal.z > 0.9, toCamera.y > 0.0);
      return vec4(0, 0, 0, 1);
    }]],
  holed = "vec4 effect(vec4 color, vec2 uv) { return vec4(color.rgb, uv.x < 0.5 ? 0.4 : 1.0); }",
  broken = "uniform float a;\n\nvec4 effect(vec4 color, vec2 uv) {\n  return haze;\n}\n",
}

local function writeFiles(box)
  Studio.writeImages(box)
  for name, text in pairs(SHADERS) do
    box:write(name .. ".glsl", text)
  end
  box:write(
    "two.glb",
    gltf.glb {
      nodes = { { name = "shown", mesh = gltf.square(4) }, { name = "hidden", mesh = gltf.square(5) } },
    }
  )
end

-- A box whose front is 80 pixels square.
local function slab(effect, fields, z)
  local usual = { halfW = 4, halfH = 4, halfD = 0.5, color = "#ff0000", glow = 1 }
  return { Transform = { z = (z or 0) - 0.5 }, Renderable3D = merge(usual, fields or {}), Effect3D = effect }
end

local function shaded(name, fields, uniforms)
  return slab({ shader = name .. ".glsl", uniforms = uniforms }, fields)
end

local PICTURED = { image = "quarters.png", color = "#ffffff" }
local HEAD_ON =
  { Light = { sunX = 0, sunY = 0, sunZ = 1, sunColor = "#ffffff", sunIntensity = 1, ambient = 0 } }
local NIGHT = { Light = { sunIntensity = 0, ambient = 0 } }
local wall = slab(nil, { halfW = 20, halfH = 20, color = "#ffffff", glow = 0 })

describe("an Effect3D", function()
  local studio = Studio.new(writeFiles)

  it(
    "flashes whatever the light, and at rest shares the call of its like",
    studio:test(
      {
        {
          front,
          NIGHT,
          slab({ flash = 0.4, flashColor = "#00ff00" }, { glow = 0 }),
          slab(nil, { halfW = 8 }, -1),
        },
        { front, NIGHT, slab { flash = 0 }, slab(nil, nil, -1) },
      },
      function(flashed, resting)
        assert.same(
          { "#006600", "#ff0000", 1 },
          { flashed:color(100, 100), flashed:color(160, 100), resting.drawCalls }
        )
      end
    )
  )

  local function crumbled(amount)
    return { front, slab({ dissolve = amount, dissolveSize = 0.4, dissolveColor = "#00ff00" }) }
  end
  it(
    "dissolves by about as much as it is told, with a burning edge, and so does its shadow",
    studio:test({
      crumbled(0.25),
      crumbled(0.75),
      crumbled(1),
      { front, HEAD_ON, wall, slab({ dissolve = 0.5, dissolveSize = 1 }, nil, 12) },
    }, function(little, much, all, shadow)
      local function left(picture)
        return picture:find(function(r, g) return r + g > 127 end).count / 6400
      end
      assert.near(0.75, left(little), 0.1)
      assert.near(0.25, left(much), 0.1)
      assert.equal(0, left(all))
      assert.near(0.15, little:find(hues.greenish).count / 6400, 0.08)
      assert.near(0.5, shadow:find(function(r) return r < 128 end).count / 6400, 0.15)
    end)
  )

  it(
    "gives a shader its uv and its picture, on a shape, a posed mesh and a billboard's region",
    studio:test({
      { front, shaded("uv") },
      { front, merge(shaded("uv", { mesh = "two.glb", hiddenNodes = "hidden" }), { Transform = { z = 0 } }) },
      {
        front,
        shaded("uv", { image = "quarters.png", billboard = "full", regionX = 8, regionH = 8, width = 8 }),
      },
      { front, shaded("mirror", PICTURED) },
    }, function(box, posed, billboard, mirrored)
      for _, picture in ipairs { box, posed, billboard } do
        assert.same({ "#0000ff", "#ff00ff", "#00ffff", "#ffffff" }, Studio.quarters(picture, 80))
      end
      assert.same({ QUARTERS[2], QUARTERS[1], QUARTERS[4], QUARTERS[3] }, Studio.quarters(mirrored, 80))
    end)
  )

  it(
    "lets a shader use any name, and gives it its uniforms, the time and its size",
    studio:test({
      { front, shaded("taken", { halfH = 3 }, { fog = "red", image = "quarters.png" }), "world:step(11)" },
    }, function(picture)
      assert.is_nil(picture.shaderFault)
      assert.same({ "#ff00ff", "#00ff00", "#330806", "#330806" }, Studio.quarters(picture, 60))
    end)
  )

  it(
    "lights what a shader returns, adds what it emits, and tells it where it is",
    studio:test({
      { front, NIGHT, shaded("uv", { glow = 0 }) },
      { front, NIGHT, shaded("where", { glow = 0 }) },
    }, function(dark, where)
      assert.equal("#000000", dark:color(120, 120))
      assert.same(
        { "#00ff00", "#ffff00", "#00ffff" },
        { where:color(118, 90), where:color(122, 90), where:color(118, 110) }
      )
    end)
  )

  it(
    "blends by a shader's alpha, and casts no shadow where that is clear",
    studio:test({
      { front, shaded("holed"), slab(nil, { color = "#0000ff" }, -2) },
      { front, HEAD_ON, wall, slab({ shader = "holed.glsl" }, nil, 12) },
    }, function(blended, shadow)
      assert.same({ "#660099", "#ff0000" }, { blended:color(80, 100), blended:color(120, 100) })
      assert.same({ "#ffffff", "#000000" }, { shadow:color(80, 100), shadow:color(120, 100) })
    end)
  )

  it(
    "names the line of a fault, and is then drawn plain",
    studio:test({
      { front, shaded("broken") },
      { front, shaded("taken", nil, { sum = 1 }) },
    }, function(broken, misspelt)
      assert.matches("^broken.glsl:4: `haze' undeclared", broken.shaderFault)
      assert.equal('taken.glsl:1: no uniform "sum" (did you mean "sun"?)', misspelt.shaderFault)
      assert.equal("#ff0000", broken:color(100, 100))
    end)
  )

  it(
    "comes before a ScreenShader, which covers a tone-mapped view too",
    studio:test(
      {
        { front, shaded("cycle"), { ScreenShader = { shader = "cycle.glsl" } } },
        {
          front,
          { Light = { exposure = 0.16, toneMapping = "soft" } },
          slab(),
          { ScreenShader = { shader = "cycle.glsl" } },
        },
      },
      function(twice, toned)
        assert.same({ "#0000ff", "#006600" }, { twice:color(100, 100), toned:color(100, 100) })
      end
    )
  )
end)

describe("a 3D shader's file", function()
  local box
  before_each(function()
    box = Sandbox.new()
    writeFiles(box)
  end)
  after_each(function() box:remove() end)

  it("reloads, and a broken one leaves the last version running, even in a new light", function()
    box:write("a.glsl", SHADERS.uv)
    box:game({ front, shaded("a") }, { window = { width = 200, height = 200 } })
    box:write(
      "play.lua",
      [[
      local world = require("tumble").load(".")
      local player = assert(require("tumble.player.window").open(world, true))
      local playback = require("tumble.player.playback").new(world, player, print)
      for i, file in ipairs { "broken", "cycle" } do
        playback:draw()
        assert(os.rename(file .. ".glsl", "a.glsl"))
        playback:followFiles(i)
        world:spawn { Light3D = {} }
        playback:draw()
        print(file, playback.fault)
        player:screenshot(file .. ".png")
      end
      player:close()]]
    )
    local result = box:shell('timeout 60 "$TUMBLE" lua play.lua')
    assert.equal(0, result.status, result.stderr)
    assert.matches("^a.glsl:4: [^\n]*\nbroken\tnil\ncycle\tnil\n$", result.stdout)
    assert.same(
      { "#0000ff", "#00ff00" },
      { box:picture("broken.png"):color(80, 80), box:picture("cycle.png"):color(80, 80) }
    )
  end)

  it("is compiled by `tumble check` for the dimension that uses it", function()
    box:game { shaded("where"), merge(shaded("taken", nil, { fog = { 1, 2 } }), { id = "mist" }) }
    local result = box:shell('timeout 60 "$TUMBLE" check .')
    local said = result.stdout .. result.stderr
    assert.matches('taken.glsl:1: the uniform "fog" is a vec3[^\n]*"mist"', said)
    assert.matches("broken.glsl:4: ", said)
    assert.is_nil(said:find("where.glsl"))
  end)
end)
