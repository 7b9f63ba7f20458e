local Studio = require "tests.spec.support.studio"

describe("a thing of overlapping parts", function()
  local studio = Studio.new()
  teardown(function() studio:remove() end)

  local SHOT = [[
    local world, show = ...
    local opacity, blend = %s, %q
    local function with(style) style.opacity, style.blend = opacity, blend return style end
    local function body(collider)
      world:spawn { Transform = { x = 80, y = 60 }, RigidBody2D = { bodyType = "kinematic" }, Collider2D = collider,
        Renderable2D = with { color = "#ff8040" } }
    end
    local ZIGZAG = { -60, -40, -30, 40, 0, -30, 30, 40, 60, -40 }
    show({ shape = "box", halfW = 200, halfH = 200, color = %q }, 0, 0)
    %s]]
  local function text(options)
    return ('return function(g) g:text("WAW\\njiff", -6, -4, with { size = 54, bold = true, %s }) end'):format(
      options
    )
  end

  local function shot(body, opacity, blend, background)
    return studio:shot(assert(loadstring(SHOT:format(opacity, blend, background, body))))
  end

  -- The greatest difference in any channel from what `expected` makes of the other picture's.
  local function miss(picture, other, expected)
    local most = 0
    for i = 1, #picture.bytes do
      most = math.max(most, math.abs(picture.bytes:byte(i) - expected(other.bytes:byte(i))))
    end
    return most
  end

  for name, body in pairs {
    ["outlined text"] = text 'color = "#ff0000", outline = "#00ff00", outlineWidth = 5',
    ["text with a shadow"] = text 'color = "#ff0000", shadow = "#0000ff"',
    ["text with clear edges"] = text 'outline = "#00ff0080", outlineWidth = 5, shadow = "#0000ff80"',
    ["a polyline"] = 'body { shape = "polyline", points = ZIGZAG }',
    ["a concave body"] = 'body { shape = "concave", points = { -60, -40, 0, 0, 60, -40, 0, 50 } }',
    ["a ball with its spoke"] = 'body { shape = "circle", radius = 40 }',
    ["a polygon that crosses itself"] = "return function(g) g:polygon({ 9, 9, 150, 99, 150, 9, 9, 99 }, with { stroke = 8 }) end",
    ["a narrow polygon's band"] = "return function(g) g:polygon({ 9, 9, 150, 9, 150, 21, 9, 21 }, with { stroke = 8 }) end",
  } do
    local solid, faded = shot(body, 1, "alpha", "#404040"), shot(body, 0.4, "alpha", "#404040")
    local onBlack, added = shot(body, 1, "alpha", "#000000"), shot(body, 1, "add", "#404040")
    local onWhite, multiplied = shot(body, 1, "alpha", "#ffffff"), shot(body, 1, "multiply", "#808080")
    it("fades and blends as one: " .. name, function()
      assert.is_true(miss(solid(), solid(), function() return 64 end) > 100)
      assert.near(0, miss(faded(), solid(), function(level) return 64 + 0.4 * (level - 64) end), 3)
      assert.near(0, miss(added(), onBlack(), function(level) return math.min(255, 64 + level) end), 3)
      assert.near(0, miss(multiplied(), onWhite(), function(level) return level * 128 / 255 end), 3)
    end)
  end

  local clearEdge =
    shot(text 'color = "#000000", outline = "#00ff0080", outlineWidth = 6', 1, "alpha", "#000000")
  it("has an even outline where those of two letters meet", function()
    assert.equal(128, miss(clearEdge(), clearEdge(), function() return 0 end))
  end)

  -- Far more than fit side by side in one picture, in letters that fill the atlas several times.
  local CROWD = [[return function(g)
    for size = 200, 240 do g:text("W@", -20, -60, { size = size, color = "#00000001", outline = "#00000080" }) end
    g:rectangle(0, 0, 160, 120, "#404040")
    for i = 0, 29 do
      g:text(i, i % 6 * 26, math.floor(i / 6) * 24, with { size = 14, outline = "#ff0000", shadow = "#00ff0080" })
    end
  end]]
  local solidCrowd, fadedCrowd = shot(CROWD, 1, "alpha", "#000000"), shot(CROWD, 0.4, "alpha", "#000000")
  it("does so among many", function()
    assert.near(0, miss(fadedCrowd(), solidCrowd(), function(level) return 64 + 0.4 * (level - 64) end), 3)
  end)
end)
