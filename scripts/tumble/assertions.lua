-- Assertions about worlds, for busted. Requiring this module adds them to luassert.
local excerpt = require "tumble.runtime.excerpt"
local luassert = require "luassert"
local say = require "say"
local value = require "tumble.ffi.value"

-- In metres, or radians, a second.
local RESTING_SPEED = 0.05

---Gives whether the claim holds, the claim in words, and a function that gives the evidence.
---@alias tumble.Check fun(...): boolean, string, fun(): string

---@param item any
---@param call string
---@param place string
local function expectEntity(item, call, place)
  if value.isEntity(item) then return end
  error(("assert.%s: the %s argument must be an entity, not %s"):format(call, place, tostring(item)), 0)
end

---@param entry tumble.JournalEntry
---@param id any
---@return boolean
local function involves(entry, id) return id ~= nil and (entry.a == id or entry.b == id) end

---@param entity tumble.Entity
---@param method "touching"|"overlapping"
---@return string[]
local function idsOf(entity, method)
  local ids = {}
  for i, other in ipairs(entity[method](entity)) do
    ids[i] = other.id
  end
  return ids
end

---@param entity tumble.Entity
---@param method "touching"|"overlapping"
---@return string
local function situation(entity, method)
  local ids, x, y, z = idsOf(entity, method), entity:worldPosition()
  local others = ids[1] and table.concat(ids, ", ") or "nothing"
  return ("%s is at %.6g, %.6g, %.6g, %s %s.\n"):format(entity.id, x, y, z, method, others)
    .. excerpt.of(
      entity._world --[[@as tumble.World]],
      "for " .. entity.id,
      function(entry) return entry.type ~= "collisionStay" and involves(entry, entity.id) end
    )
end

---A compound's body lists what its children meet, but is not listed in turn, so both sides are asked.
---@param a tumble.Entity
---@param b tumble.Entity
---@param method "touching"|"overlapping"
---@return boolean
local function meets(a, b, method)
  for _, pair in ipairs { { a, b }, { b, a } } do
    for _, id in ipairs(idsOf(pair[1], method)) do
      if id == pair[2].id then return true end
    end
  end
  return false
end

---@param method "touching"|"overlapping"
---@return tumble.Check
local function meeting(method)
  return function(a, b)
    expectEntity(a, method, "first")
    expectEntity(b, method, "second")
    local claim = ("%s is %s %s"):format(a.id, method, b.id)
    return meets(a, b, method), claim, function() return situation(a, method) end
  end
end

---@param entity any
---@param x number
---@param y number
---@param z number
---@return number speed in metres a second
local function speedOf(entity, x, y, z)
  local _, physics = entity._world:each(entity.RigidBody3D and "Physics3D" or "Physics2D")()
  local scale = entity.RigidBody3D and (physics and physics.unitsPerMeter or 1)
    or (physics and physics.pixelsPerMeter or 100)
  return math.sqrt(x ^ 2 + y ^ 2 + z ^ 2) / scale
end

---@param entity any
---@return boolean resting
---@return string motion in words
local function rests(entity)
  local walker = entity.CharacterController2D or entity.CharacterController3D
  if walker then
    local z = entity.CharacterController3D and walker.velZ + walker.knockZ or 0
    local speed = speedOf(entity, walker.velX + walker.knockX, walker.velY + walker.knockY, z)
    -- Only one that is top-down is off the ground for no time.
    local stands = walker.grounded or (walker.airTime == 0 and entity._world.tick > 0)
    local motion = ("It moves at %.3g m/s, %s.\n"):format(speed, stands and "grounded" or "in the air")
    return stands and speed < RESTING_SPEED, motion
  end
  local body = entity.RigidBody2D or entity.RigidBody3D
  if not body then error(("assert.resting: %s has no rigid body"):format(entity.id), 0) end
  local isFlat = entity.RigidBody2D ~= nil
  local speed = speedOf(entity, body.vx, body.vy, isFlat and 0 or body.vz)
  local spin = isFlat and math.abs(body.angularVel) or math.sqrt(body.avx ^ 2 + body.avy ^ 2 + body.avz ^ 2)
  -- A body is also still at the top of a throw, so it must touch something.
  local isSettled = math.max(speed, spin) < RESTING_SPEED and #entity:touching() > 0
  return body.isSleeping or isSettled, ("It moves at %.3g m/s and turns at %.3g rad/s.\n"):format(speed, spin)
end

---@type tumble.Check
local function resting(entity, support)
  expectEntity(entity, "resting", "first")
  if support ~= nil then expectEntity(support, "resting", "second") end
  local holds, motion = rests(entity)
  return holds and (not support or meets(entity, support, "touching")),
    entity.id .. " is resting" .. (support and " on " .. support.id or ""),
    function() return motion .. situation(entity, "touching") end
end

---@param item any
---@return any
local function idOr(item) return value.isEntity(item) and item.id or item end

---@param entry tumble.JournalEntry
---@param fields table
---@param aliases table<string, string>
---@return boolean
local function matches(entry, fields, aliases)
  for name, wanted in pairs(fields) do
    if idOr(entry[aliases[name] or name]) ~= idOr(wanted) then return false end
  end
  return true
end

---@type tumble.Check
local function event(world, name, fields)
  if type(world) ~= "table" or value.isEntity(world) or not world.events or type(name) ~= "string" then
    error("assert.event: it takes a world and a name, as in assert.event(world, type [, fields])", 0)
  end
  fields = fields or {}
  if type(fields) ~= "table" or value.isEntity(fields) or fields[1] ~= nil then
    error('assert.event: the fields must be a table such as { a = "ball", b = "floor" }', 0)
  end
  -- Which side of a collision is `a` is of no interest to a spec.
  local swapped, holds = name:find("^collision%u") and { a = "b", b = "a" } or {}, false
  for _, entry in ipairs(world:events(name)) do
    holds = holds or matches(entry, fields, {}) or matches(entry, fields, swapped)
  end
  local claim = ("there has been a %s event"):format(name)
    .. (next(fields) and " with " .. excerpt.fields(fields) or "")
  local function isRelevant(entry)
    if entry.type == name then return true end
    return entry.type ~= "collisionStay"
      and (involves(entry, idOr(fields.a)) or involves(entry, idOr(fields.b)))
  end
  return holds, claim, function() return excerpt.of(world, "for that event and its entities", isRelevant) end
end

say:set("assertion.tumble.positive", "Expected that %s.\n%s")
say:set("assertion.tumble.negative", "Did not expect that %s.\n%s")

---@param name string
---@param check tumble.Check
local function register(name, check)
  luassert:register("assertion", name, function(state, arguments, level)
    local ok, holds, claim, evidence = pcall(check, arguments[1], arguments[2], arguments[3])
    if not ok then error(holds, level + 1) end
    -- luassert makes its message from the arguments.
    if holds ~= state.mod then
      arguments[1], arguments[2], arguments.n, arguments.nofmt = claim, evidence(), 2, { true, true }
    end
    return holds
  end, "assertion.tumble.positive", "assertion.tumble.negative")
end

register("touching", meeting("touching"))
register("overlapping", meeting("overlapping"))
register("resting", resting)
register("event", event)
