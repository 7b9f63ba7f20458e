local Studio = require "tests.spec.support.studio"
local pretty = require "pl.pretty"
local tablex = require "pl.tablex"

-- A square wall of cells, each 10 units a side, about the middle of the screen. They take turns among `kinds`.
local WALL = [[
  local world = ...
  local case = %s
  local camera = world:find("camera")
  camera.Camera2D.zoom, camera.Transform.x, camera.Transform.y = case.zoom, case.x / case.zoom, case.y / case.zoom
  local cos, sin, half, calls = math.cos(case.angle), math.sin(case.angle), case.cells * 5, {}
  local function place(x, y) return x * cos - y * sin, x * sin + y * cos end
  local style = { color = "#ffffff", opacity = case.opacity }
  local function lay(kind, left, top, right)
    local width, x, y = right - left, place((left + right) / 2, top + 5)
    local entity = { Transform = { x = x, y = y, rz = case.angle } }
    local look = { color = "#ffffff", opacity = case.opacity, outline = false }
    if kind == "box" then
      look.shape, look.halfW, look.halfH = "box", width / 2, 5
    elseif kind == "smooth" or kind == "pixel" then
      look.image, look.filter, look.width, look.height = "white.png", kind, width, 10
    elseif kind == "concave" then
      local w = width / 2
      entity.Collider2D = { shape = "concave", points = { -w, -5, w, -5, w, 5, 0, 0, -w, 5 } }
      calls[#calls + 1] = function(g)
        g:polygon({ { place(left, top + 10) }, { x, y }, { place(right, top + 10) } }, style)
      end
    elseif kind == "rectangle" then
      calls[#calls + 1] = function(g) g:rectangle(left, top, width, 10, style) end
      return
    elseif kind == "triangles" then
      local a, c = { place(left, top) }, { place(right, top + 10) }
      calls[#calls + 1] = function(g)
        g:polygon({ a, { place(right, top) }, c }, style)
        g:polygon({ a, { place(left, top + 10) }, c }, style)
      end
      return
    end
    entity.Renderable2D = look
    world:spawn(entity)
  end
  for row = 0, case.cells - 1 do
    local shift = case.isStaggered and row %% 2 * 4 or 0
    for column = 0, case.cells - (shift > 0 and 0 or 1) do
      local left = column * 10 - half - shift
      lay(case.kinds[(row + column) %% #case.kinds + 1], math.max(left, -half), row * 10 - half, math.min(left + 10, half))
    end
  end
  return function(g)
    g:space("world")
    for _, call in ipairs(calls) do call(g) end
  end]]

describe("things that abut", function()
  local studio = Studio.new(function(box) Studio.paint(box, "white.png", tablex.new(10, ("w"):rep(10))) end)
  teardown(function() studio:remove() end)

  local VIEWS = {
    { zoom = 1.37, x = 0.3, y = 0.3, angle = 0 },
    { zoom = 1, x = 0.5, y = 0.5, angle = 0 },
    { zoom = 0.083, x = 0.2, y = 0.7, angle = 0, cells = 30 },
    { zoom = 1.21, x = 0.1, y = 0.8, angle = 0.4 },
    { zoom = 1, x = 0, y = 0, angle = math.pi / 4 },
    { zoom = 1.5, x = 0.5, y = 0, angle = math.pi / 2 },
    { zoom = 1.13, x = 0.4, y = 0.6, angle = -2.1, isStaggered = true },
    { zoom = 1.13, x = 0.4, y = 0.6, angle = 0, isStaggered = true },
  }

  -- How many pixels well inside the wall are not of its colour, and how many were looked at.
  local function flaws(picture, case)
    local reach, wrong, seen = case.cells * 5 * case.zoom - 1.5, 0, 0
    local cos, sin = math.cos(case.angle), math.sin(case.angle)
    for row = 0, 119 do
      for column = 0, 159 do
        local x, y = column + 0.5 - 80 + case.x, row + 0.5 - 60 + case.y
        if math.max(math.abs(x * cos + y * sin), math.abs(y * cos - x * sin)) < reach then
          seen = seen + 1
          if math.abs(picture:rgb(column, row) - 255 * case.opacity) > 1 then wrong = wrong + 1 end
        end
      end
    end
    return wrong, seen
  end

  for _, kinds in ipairs {
    { "box" },
    { "rectangle" },
    { "smooth" },
    { "pixel" },
    { "triangles" },
    { "concave" },
    { "box", "smooth", "pixel", "triangles" },
  } do
    local shots = {}
    for _, view in ipairs(VIEWS) do
      for _, opacity in ipairs({ 1, 0.5 }) do
        local case = tablex.union({ kinds = kinds, opacity = opacity, cells = 6 }, view)
        local source = pretty.write(case, "")
        if kinds[1] ~= "rectangle" or view.angle == 0 then
          shots[#shots + 1] = { case, studio:shot(assert(loadstring(WALL:format(source)))), source }
        end
      end
    end
    it("show no seam at any zoom, offset or angle: " .. table.concat(kinds, ", "), function()
      local failures = {}
      for _, shot in ipairs(shots) do
        local wrong, seen = flaws(shot[2](), shot[1])
        assert.is_true(seen > 400)
        -- Where a corner lies on a slanted edge, the two are rounded apart, and only what is opaque can overlap.
        local case = shot[1]
        local mayStray = case.opacity < 1 and case.angle ~= 0 and (case.isStaggered or kinds[1] == "concave")
        if wrong > (mayStray and seen / 1000 or 0) then
          failures[#failures + 1] = wrong .. " pixels in " .. shot[3]
        end
      end
      assert.equal("", table.concat(failures, "\n"))
    end)
  end

  local outside = studio:shot(function()
    return function(g)
      g:rectangle(10, 10.25, 20.5, 10)
      g:rectangle(30.5, 10.25, 20, 10)
      -- A post on a floor, and a hair that touches it.
      g:rectangle(10, 60.25, 100, 10)
      g:rectangle(50, 40, 10, 20.25)
      g:rectangle(80.1, 40, 0.25, 20.25)
    end
  end)
  it("keep smooth edges wherever they have no neighbour", function()
    local picture = outside()
    for x = 11, 48 do
      assert.near(0.75 * 255, picture:rgb(x, 10), 2)
      assert.near(0.25 * 255, picture:rgb(x, 20), 2)
    end
    assert.near(0.75 * 255, picture:rgb(30, 60), 2)
    assert.near(0.75 * 255, picture:rgb(100, 60), 2)
    assert.equal("#ffffff", picture:color(55, 60))
    assert.is_true(picture:rgb(80, 50) > 20 and picture:rgb(80, 50) < 128)
  end)

  local slanted = studio:shot(function(_, show)
    local cos, sin = math.cos(0.3), math.sin(0.3)
    show({ shape = "box", halfW = 50, halfH = 5, color = "#ffffff" }, 80, 80, { rz = 0.3 })
    show(
      { shape = "box", halfW = 5, halfH = 20, color = "#ffffff" },
      80 + 25 * sin,
      80 - 25 * cos,
      { rz = 0.3 }
    )
  end)
  it("cover each pixel of a slanted edge by its share, on either side of a neighbour", function()
    local picture, cos, sin, seen = slanted(), math.cos(0.3), math.sin(0.3), 0
    for row = 0, 119 do
      for column = 0, 159 do
        local x, y = column + 0.5 - 80, row + 0.5 - 80
        local along, depth = math.abs(x * cos + y * sin), y * cos - x * sin + 5
        if math.abs(depth) < 2 and (along < 4 or along > 6 and along < 48) then
          local share = along < 4 and 1 or math.max(0, math.min(depth + 0.5, 1))
          assert.near(255 * share, picture:rgb(column, row), 4)
          seen = seen + 1
        end
      end
    end
    assert.is_true(seen > 300)
  end)
end)
