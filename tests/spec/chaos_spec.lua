-- Random sequences of calls, from between ticks and from inside handlers. TUMBLE_CHAOS sets how many seeds run.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"

local SEEDS = tonumber(os.getenv("TUMBLE_CHAOS")) or 6
local SHAPES = {
  [2] = { "box", "circle", "capsule", "polygon", "polyline", "concave" },
  [3] = { "box", "sphere", "capsule", "cylinder", "cone", "convex", "trimesh", "plane", "heightfield" },
}
local JOINTS = { "spring", "distance", "rope", "revolute", "prismatic", "fixed", "wheel", "spherical" }
local TYPES = { "dynamic", "dynamic", "dynamic", "kinematic", "static" }
local REFUSALS =
  { "has no volume", "descendants", "another entity", "the velocity that results", "the spin that results" }

local function makeMoves(stage, entities)
  local world, dimensions = stage.world, stage.dimensions
  local function pick(list) return list[world:random(#list)] end
  -- Whole numbers make things coincide exactly.
  local function near(reach)
    return world:random(3) == 1 and world:random(-reach, reach) or (2 * world:random() - 1) * reach
  end
  local function chance(odds) return world:random(odds) == 1 end
  local function points()
    local list = {}
    for i = 1, dimensions * world:random(0, 9) do
      list[i] = near(1)
    end
    return list
  end
  local function other()
    local entity = pick(entities)
    return entity.alive and entity or world:find("floor")
  end
  local function jointFields()
    local fields = { type = JOINTS[world:random(5 + dimensions)], entityB = not chance(4) and other() or nil }
    fields.anchorAX, fields.anchorBY, fields.axisX, fields.axisY = near(1), near(1), near(1), near(1)
    fields.limitsEnabled, fields.limitMin, fields.limitMax = chance(2), near(1), near(1)
    fields.motorEnabled, fields.motorTargetVel, fields.motorMaxForce = chance(3), near(3), pick { 0, 5, 500 }
    fields.breakForce, fields.collideConnected, fields.motorStiffness =
      pick { 0, 0, 100 }, chance(2), pick { 0, 50 }
    return fields
  end
  local function toggle(entity, trait, fields)
    if entity[trait] then return entity:remove(trait) end
    entity:add(trait, fields)
  end
  local function set(trait, field, choose)
    return function(entity)
      if entity[trait] then entity[trait][field] = choose() end
    end
  end
  local function spawn(parent)
    if world:stats().entities > 40 then return end
    local fields = {
      x = near(2),
      y = 1 + near(1),
      z = near(1),
      rz = chance(2) and near(3) or 0,
      shape = pick(SHAPES[dimensions]),
    }
    fields.points, fields.isSensor, fields.parent = points(), chance(6), chance(3) and parent or nil
    table.insert(entities, chance(4) and stage:wall(fields) or stage:box(fields))
  end
  local moves = {
    spawn,
    spawn,
    spawn,
    spawn,
    function(entity) entity:destroy() end,
    function(entity) entity.parent = chance(2) and other() or nil end,
    function(entity) entity:teleport(near(2), 1 + near(1)) end,
    function(entity) entity:ignore(other(), chance(2)) end,
    function(entity) toggle(entity, stage.RigidBody) end,
    function(entity) toggle(entity, stage.Collider, stage:definition()[stage.Collider]) end,
    function(entity) toggle(entity, stage.Joint, jointFields()) end,
    function(entity) toggle(entity, stage.Joint, jointFields()) end,
    function(entity)
      return entity[stage.RigidBody] and entity:applyImpulse(near(9) * entity:mass(), near(9) * entity:mass())
    end,
    function() world:setLayersCollide("Default", "Other", chance(2)) end,
    function()
      stage:query("shapeCast", { shape = stage.round, radius = 0.3 }, { near(3), 5, 0 }, { near(1), -1, 0 })
    end,
    function()
      stage:query(
        "raycastAll",
        { near(3), near(3), 0 },
        { near(1), -1, 0 },
        { solid = false, sensors = true }
      )
    end,
    set(stage.RigidBody, "bodyType", function() return pick(TYPES) end),
    set(stage.RigidBody, "ccd", function() return chance(2) end),
    set(stage.RigidBody, "fixedRotation", function() return chance(2) end),
    set(stage.RigidBody, "mass", function() return pick { 0, 0.01, 100 } end),
    set(stage.Collider, "shape", function() return pick(SHAPES[dimensions]) end),
    set(stage.Collider, "points", points),
    set(stage.Collider, "isSensor", function() return chance(2) end),
    set(stage.Collider, "restitution", function() return world:random() end),
    set(stage.Collider, "physicsLayer", function() return pick { "Default", "Other" } end),
    set(stage.Joint, "type", function() return JOINTS[world:random(5 + dimensions)] end),
    set(stage.Joint, "entityA", other),
    set("Transform", "x", function() return near(2) end),
    set("Transform", "sx", function() return pick { -1, 0, 0.5, 1, 2 } end),
    dimensions == 2 and set(stage.Collider, "oneWay", function() return chance(2) end)
      or set(stage.RigidBody, "lockTransZ", function() return chance(2) end),
  }
  return function(entity)
    entity = entity or pick(entities)
    if entity.id == "floor" or not entity.alive then entity = nil end
    local ok, message = pcall(entity and pick(moves) or spawn, entity)
    for _, refusal in ipairs(REFUSALS) do
      ok = ok or message:find(refusal, 1, true)
    end
    assert(ok, message)
  end
end

local function checkFinite(stage)
  for entity, t in stage.world:each("Transform") do
    local body, joint = stage:body(entity), entity[stage.Joint]
    local sum = t.x + t.y + t.z + t.rx + t.ry + t.rz + (body and body.vx + body.vy + body[stage.spin] or 0)
    sum = sum + (joint and joint.angle + joint.travel + joint.reactionForce or 0)
    assert(sum - sum == 0, entity.id .. " is not finite")
  end
end

local function run(newStage, seed)
  local stage = newStage(nil, { seed = seed, layers = { "Default", "Other" } })
  local world, open, enters = stage.world, {}, 0
  local move = makeMoves(stage, { stage:floor() })
  for _, kind in ipairs { "collision", "sensor" } do
    for phase, change in pairs { Enter = 1, Exit = -1 } do
      world:on(kind .. phase, function(a, b, contact)
        local key, sum =
          kind .. a.id .. b.id, contact.x + contact.y + contact.nx + contact.speed + contact.impulse
        assert(sum - sum == 0 and (open[key] == true) == (change < 0), key .. phase)
        open[key], enters = change > 0 or nil, enters + math.max(change, 0)
        if world.tick < 300 and world:random(8) == 1 then move(world:random(2) == 1 and a or b) end
      end)
    end
  end
  for tick = 1, 300 do
    -- A quiet spell lets things fall asleep.
    for _ = 1, tick % 100 < 40 and 2 or 0 do
      move()
    end
    stage:step()
    checkFinite(stage)
  end
  local hash = world:hash()
  for entity in world:each("Transform") do
    entity:destroy()
  end
  stage:step(2)
  local stats = world:stats()
  assert.same({ {}, 0, 0, 0, 0 }, { open, stats.bodies, stats.colliders, stats.pairs, stats.joints })
  world:destroy()
  return hash, enters
end

Stage.each(describe, function(newStage)
  it("random calls never crash, never make NaN, give one exit for each enter, and repeat exactly", function()
    scratch.quietly(finally)
    local enters = 0
    for seed = 1, SEEDS do
      enters = enters + select(2, run(newStage, seed))
    end
    assert.is_true(enters > 30 * SEEDS)
    assert.equal(run(newStage, 1), (run(newStage, 1)))
  end)
end)
