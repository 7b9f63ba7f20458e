local Studio = require "tests.spec.support.studio_3d"
local optics = require "tests.spec.support.optics"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local merge = require("pl.tablex").union

local front, night, wall, everywhere = Studio.front, optics.night, optics.wall, optics.assertEverywhere

local function lamp(x, y, z, fields, place)
  local plain = { intensity = 1, radius = 9, falloff = 2 }
  return { Transform = merge({ x = x, y = y, z = z }, place or {}), Light3D = merge(plain, fields or {}) }
end

-- What the lamp gives to a point of the wall.
local function shine(entity, point)
  local place, light = entity.Transform, entity.Light3D
  local toLamp, distance = optics.toward(point, { place.x, place.y, place.z })
  return distance < light.radius
      and light.intensity * (1 - (distance / light.radius) ^ 2) ^ light.falloff * toLamp[3]
    or 0
end

local function scene(...) return { front(), night(), wall(), ... } end

local studio = Studio.new()
local function shows(name, scenes, check) it(name, studio:test(scenes, check)) end

describe("a Light3D", function()
  local NEAR, STEEP = lamp(1, -2, 3), lamp(0, 0, 1, { falloff = 7.5, intensity = 3, radius = 14 })
  shows("fades with distance and slant, with no specks of its own shadow", {
    scene(NEAR),
    scene(STEEP),
    scene(lamp(1, -5, 3, { offsetX = 1.5 }, { rz = math.pi / 2, sx = 2 })),
    scene(lamp(0, 0, 3, { color = "#0080ff", falloff = 0 })),
    scene(lamp(0, 0, 3, { enabled = false }), lamp(0, 0, -3, { shadows = "none" })),
  }, function(near, steep, offset, colored, dark)
    everywhere(near, function(point) return shine(NEAR, point) end)
    everywhere(steep, function(point) return shine(STEEP, point) end)
    everywhere(offset, function(point) return shine(NEAR, point) end)
    assert.equal("#0080ff", colored:color(100, 100))
    everywhere(dark, function() return 0 end)
  end)

  local function spot(degrees, turn)
    return lamp(0, 0, 5, { type = "spot", coneDeg = degrees, coneSoftness = 0.5, radius = 12 }, { ry = turn })
  end
  local SPOTS = { spot(70, 0.4), spot(170, -1.2) }
  shows("of type spot shines along its -Z, and fades across its cone's side", {
    scene(SPOTS[1]),
    scene(SPOTS[2]),
  }, function(...)
    for i, entity in ipairs(SPOTS) do
      local half, turn = math.rad(entity.Light3D.coneDeg / 2), entity.Transform.ry
      everywhere(select(i, ...), function(point)
        local cosine = optics.dot(optics.toward({ 0, 0, 5 }, point), { -math.sin(turn), 0, -math.cos(turn) })
        local t = math.max(0, math.min(1, (cosine - math.cos(half)) / (math.cos(half / 2) - math.cos(half))))
        return shine(entity, point) * t * t * (3 - 2 * t)
      end)
    end
  end)

  local swarm = {}
  for i = 1, 150 do
    local fields = { radius = i % 25 == 0 and 30 or 1.5 + i % 4, intensity = i % 25 == 0 and 0.03 or 0.3 }
    local z = i % 25 == 0 and i / 10 or 0.3 + i % 3 / 2
    swarm[i] = lamp(i * 0.618 % 1 * 26 - 13, i / 150 * 26 - 13, z, fields)
  end
  shows("adds up with 149 others, in view and out of it", { scene(unpack(swarm)) }, function(picture)
    everywhere(picture, function(point)
      local sum = 0
      for _, entity in ipairs(swarm) do
        sum = sum + shine(entity, point)
      end
      return sum
    end)
  end)

  -- A thin partition along the Y axis, which the camera sees edge on.
  local function partition(x, look, traits)
    local size = { halfW = 0.01, halfH = 12, halfD = 3 }
    return merge({ Transform = { x = x, z = 3 }, Renderable3D = merge(size, look or {}) }, traits or {})
  end
  local TORCH, KINEMATIC = lamp(-0.1, 0, 2), { RigidBody3D = { bodyType = "kinematic" } }
  local function oneSide(point)
    return math.abs(point[1]) > 0.2 and (point[1] < 0 and shine(TORCH, point) or 0) or nil
  end
  local function bothSides(point) return math.abs(point[1]) > 0.2 and shine(TORCH, point) or nil end

  shows("does not light the next room, even from the wall that holds it", {
    scene(TORCH, partition(0)),
    scene(TORCH, partition(0, nil, KINEMATIC)),
    scene(lamp(-0.1, 0, 2, { shadows = "static" }), partition(0)),
    scene(partition(0, nil, { id = "wall" }), merge(lamp(-0.1, 0, -1), { parent = "wall" })),
  }, function(...)
    for _, picture in ipairs { ... } do
      everywhere(picture, oneSide)
    end
  end)

  local ROOM = { halfW = 2, halfH = 2, halfD = 0.5 }
  shows("stays in a room that is its parent, however far it could reach", {
    scene(
      { id = "room", Transform = { z = 2 }, Renderable3D = ROOM },
      merge(lamp(0, 0, 0, { radius = 50 }), { parent = "room" })
    ),
  }, function(picture)
    everywhere(picture, function() return 0 end)
  end)

  local BULB = { shape = "sphere", radius = 0.05 }
  shows("passes what is told not to block it, and its own lantern or flame", {
    scene(TORCH, partition(0, { castShadow = false })),
    scene(lamp(-0.1, 0, 2, { shadows = "none" }), partition(0)),
    scene(lamp(-0.1, 0, 2, { shadows = "static" }), partition(0, nil, KINEMATIC)),
    scene(merge(TORCH, { Renderable3D = BULB })),
    scene(
      { id = "lantern", Transform = TORCH.Transform, Renderable3D = BULB },
      merge(lamp(0, 0, 0), { parent = "lantern" })
    ),
    scene(TORCH, { Transform = TORCH.Transform, Renderable3D = merge(BULB, { glow = 1 }) }),
  }, function(...)
    for _, picture in ipairs { ... } do
      everywhere(picture, bothSides)
    end
  end)

  local HEADLAMP = lamp(0, 0, 10, { radius = 20 })
  shows("shines out of the body of a first-person camera that carries it", {
    {
      { id = "hero", Transform = { z = 10 }, Renderable3D = { shape = "capsule" } },
      {
        Camera3D = { mode = "firstPerson", target = "hero", offsetY = 0, pitch = 0, fovDeg = 90 },
        Light3D = HEADLAMP.Light3D,
      },
      night(),
      wall(),
    },
  }, function(picture)
    everywhere(picture, function(point) return shine(HEADLAMP, point) end)
  end)

  -- Halfway to the wall, so each shadow is 2 units square, and twice as far from the middle.
  local CENTER, PLATES =
    lamp(0, 0, 3, { radius = 20 }), { { 0.7, 0 }, { 3, 0 }, { -3, 1 }, { 0, 3 }, { 1.5, -3 } }
  local function plated(shift, camera)
    local entities = { camera or front(), night(), wall(), CENTER }
    for i, at in ipairs(PLATES) do
      local place = { x = at[1] + (i == 2 and shift or 0), y = at[2], z = 1.5 }
      table.insert(
        entities,
        { Transform = place, Renderable3D = { halfW = 0.5, halfH = 0.5, halfD = 0.001 } }
      )
    end
    return entities
  end
  local function assertPlated(picture, shift)
    everywhere(picture, function(point)
      local visible = 1
      for i, at in ipairs(PLATES) do
        local x = at[1] + (i == 2 and shift or 0)
        local function off(scale)
          return math.max(math.abs(point[1] - scale * x), math.abs(point[2] - scale * at[2])) - scale / 2
        end
        if off(10 / 8.5) < 0.1 or math.abs(off(2)) < 0.3 then return nil end
        if off(2) < 0 then visible = 0 end
      end
      return visible * shine(CENTER, point)
    end)
  end
  shows("casts shadows every way, and draws again only the maps in which something moved", {
    plated(0),
    plated(0),
    plated(0, front(9)),
    plated(1),
  }, function(first, again, nearer, moved)
    assertPlated(first, 0)
    assertPlated(again, 0)
    assertPlated(moved, 1)
    assert.same({ 6, 1, 1, 2 }, { first.drawCalls, again.drawCalls, nearer.drawCalls, moved.drawCalls })
  end)

  -- Behind the camera, and out of its view: 24 that rank before the torch, and others that come after it.
  local function rivalled(torchRemoteness, others)
    local torch = lamp(-0.1, 0, 2, { radius = 8 / torchRemoteness })
    local entities = scene(torch, partition(0))
    for i = 1, 24 + others do
      table.insert(entities, lamp(0, 0, 10 + (i <= 24 and 1.1 or 1.5), { radius = 1 }))
    end
    return entities, torch
  end
  shows("loses its shadows by degrees when too many others are less remote", {
    (rivalled(1.05, 9)),
    (rivalled(1.2, 9)),
    (rivalled(1.49, 9)),
    (rivalled(1.6, 9)),
    (rivalled(1.6, 7)),
  }, function(...)
    for i, case in ipairs { { 1.05, 0 }, { 1.2, 0.25 }, { 1.49, 0.975 }, { 1.6, 1 }, { 1.6, 0 } } do
      local _, torch = rivalled(case[1], 0)
      assert.near(
        optics.level(case[2] * shine(torch, optics.point(110, 100))),
        select(i, ...):rgb(110, 100),
        2
      )
    end
  end)

  shows(
    "flickers below its intensity",
    { scene(lamp(0, 0, 3, { flicker = 0.5, falloff = 0 })) },
    function(picture)
      assert.is_true(picture:rgb(100, 100) < 254 and picture:rgb(100, 100) >= optics.level(0.5))
    end
  )

  it("is kept by a snapshot and by a saved game, as the Light's sky is", function()
    finally(scratch.clean)
    local folder = scratch.folder {
      ["game.json"] = '{ "scene": "a.json" }',
      ["a.json"] = '{ "entities": [{ "id": "it", "Light": {}, "Light3D": {} }] }',
      ["sky.png"] = scratch.read("scenes/images/bricks.png"),
    }
    local world = tumble.load(folder, { saves = folder .. "/saves" })
    local function set(type, image, bloom)
      local entity = world:find("it")
      local before = { entity.Light3D.type, entity.Light.skyImage, entity.Light.bloom }
      entity.Light3D.type, entity.Light.skyImage, entity.Light.bloom = type, image, bloom
      return before
    end
    set("spot", "sky.png", 2)
    local snapshot = world:snapshot()
    world.saves:write("a")
    set("point", "", 0)
    world:restore(snapshot)
    assert.same({ "spot", "sky.png", 2 }, set("point", "", 0))
    world.saves:read("a")
    assert.same({ "spot", "sky.png", 2 }, set("point", "", 0))
  end)
end)

describe("a Light3D at fast quality", function()
  local TORCH = lamp(-0.1, 1, 0.7)
  local partition = { Transform = { z = 3 }, Renderable3D = { halfW = 0.01, halfH = 12, halfD = 3 } }
  local film = { front(), night { exposure = 0.5 }, wall(), partition, TORCH }
  it(
    "has the same light and shadows",
    Studio.new(nil, "TUMBLE_QUALITY=fast"):test({ film }, function(picture)
      everywhere(picture, function(point)
        if math.abs(point[1]) > 0.2 then return point[1] < 0 and shine(TORCH, point) / 2 or 0 end
      end)
    end)
  )
end)

describe("the Light's film", function()
  local function bright(glow, color, fields)
    return { front(), night(fields), wall { glow = glow, color = color } }
  end

  shows("multiplies by the exposure, and maps tones by their curves", {
    bright(8, "#ff8000", { exposure = 0.1 }),
    bright(1, "#c08040", { toneMapping = "soft" }),
    bright(3, "#ff8000", { toneMapping = "soft" }),
    bright(2, "#ff4d00", { toneMapping = "filmic" }),
  }, function(exposed, belowKnee, soft, filmic)
    local function assertColor(picture, ...)
      for i, linear in ipairs { ... } do
        assert.near(optics.level(linear), select(i, picture:rgb(100, 100)), 1)
      end
    end
    local green, shown = (128 / 255) ^ 2, 1 - 0.4 ^ 2 / (3 - 0.2)
    local white = 1 - 1 / (1 + 0.15 * (3 - shown))
    assertColor(exposed, 0.8, 0.8 * green, 0)
    assert.equal("#c08040", belowKnee:color(100, 100))
    assertColor(soft, shown, shown * (white + (1 - white) * green), shown * white)
    assertColor(filmic, 1 / (1 + 0.82 / 0.18 * (0.18 / 2) ^ 1.5), 0.183, 0)
  end)

  local function square(glow, bloom)
    local look = { halfW = 0.4, halfH = 0.4, halfD = 0.001, color = "#ff0000", glow = glow }
    return { front(), night { bloom = bloom }, { Renderable3D = look } }
  end
  shows("spreads what is over white into a halo, and nothing else", {
    square(1, 1),
    square(5, 0),
    square(5, 0.1),
    square(9, 0.1),
  }, function(white, off, halo, twice)
    local function spread(picture)
      local sum = 0
      picture:find(function(r) sum = sum + (r < 255 and (r / 255) ^ 2 or 0) end)
      return sum
    end
    assert.same({ 0, 0 }, { spread(white), spread(off) })
    -- The square has 64 pixels, and hides the middle of its halo.
    assert.is_true(spread(halo) < 0.1 * 4 * 64 and spread(halo) > 0.7 * 0.1 * 4 * 64)
    assert.near(2, spread(twice) / spread(halo), 0.05)
    assert.is_true(halo:rgb(106, 100) > halo:rgb(115, 100) and halo:rgb(115, 100) > halo:rgb(140, 100))
    assert.equal(0, (select(2, twice:rgb(106, 100))))
  end)
end)
