-- Builds the same scene in either dimension and on either solver: metres, Y up, gravity 10.
local tumble = require "tumble"

local Stage = {}
Stage.__index = Stage

local BODY_FIELDS = {}
for name in
  ([[bodyType vx vy vz angularVel avx avy avz linearDamping angularDamping gravityScale mass fixedRotation canSleep
  ccd lockRotX lockRotY lockRotZ lockTransX lockTransY lockTransZ]]):gmatch("%S+")
do
  BODY_FIELDS[name] = true
end
local TRANSFORM_FIELDS =
  { x = true, y = true, z = true, rx = true, ry = true, rz = true, sx = true, sy = true, sz = true }
local ENTITY_KEYS = { id = true, tags = true, Script = true }
local ONLY_3D = { z = true, vz = true, halfD = true }

function Stage.new(dimensions, solver, physics, options)
  local suffix = dimensions .. "D"
  local self =
    setmetatable({ dimensions = dimensions, solver = solver, world = tumble.world(options) }, Stage)
  self.Physics, self.RigidBody, self.Collider =
    "Physics" .. suffix, "RigidBody" .. suffix, "Collider" .. suffix
  self.OnCollision, self.Joint = "OnCollision" .. suffix, "Joint" .. suffix
  self.spin = dimensions == 2 and "angularVel" or "avz"
  self.round = dimensions == 2 and "circle" or "sphere"
  local settings =
    { gravityY = -10, solver = solver, [dimensions == 2 and "pixelsPerMeter" or "unitsPerMeter"] = 1 }
  for name, value in pairs(physics or {}) do
    settings[name] = value
  end
  self.settings = self.world:spawn({ [self.Physics] = settings })[self.Physics]
  return self
end

-- Calls `define(newStage, dimensions, solver)` inside a `describe` for each dimension and solver.
function Stage.each(describe, define, solvers)
  for dimensions = 2, 3 do
    for _, solver in ipairs(solvers or { "wide", "library" }) do
      describe(("in %dD on the %s solver"):format(dimensions, solver), function()
        define(
          function(physics, options) return Stage.new(dimensions, solver, physics, options) end,
          dimensions,
          solver
        )
      end)
    end
  end
end

-- Sorts flat fields into their traits. A collider is a unit box unless they say otherwise.
function Stage:definition(fields, hasBody)
  local definition = { Transform = {}, [self.RigidBody] = hasBody and {} or nil }
  definition[self.Collider] = { halfW = 0.5, halfH = 0.5, radius = 0.5 }
  for name, value in pairs(fields or {}) do
    if name == "spin" then name = self.spin end
    if name == "halfHeight" and self.dimensions == 2 then name = "halfH" end
    local trait = TRANSFORM_FIELDS[name] and "Transform"
      or BODY_FIELDS[name] and self.RigidBody
      or self.Collider
    if ENTITY_KEYS[name] then
      definition[name] = value
    elseif name ~= "parent" and (self.dimensions == 3 or not ONLY_3D[name]) then
      definition[trait][name] = value
    end
  end
  return definition
end

function Stage:box(fields) return self.world:spawn(self:definition(fields, true), fields and fields.parent) end

function Stage:ball(fields)
  fields = fields or {}
  fields.shape = self.round
  return self:box(fields)
end

-- A collider with no body of its own.
function Stage:wall(fields) return self.world:spawn(self:definition(fields, false), fields and fields.parent) end

-- Its top is at y = 0.
function Stage:floor(fields)
  local all = { id = "floor", y = -1, halfW = 50, halfH = 1, halfD = 50 }
  for name, value in pairs(fields or {}) do
    all[name] = value
  end
  return all.bodyType and self:box(all) or self:wall(all)
end

-- 1.8 tall and 0.6 wide, standing at `y`. Fields that its controller has go to that.
function Stage:character(shape, fields)
  local name = "CharacterController" .. self.dimensions .. "D"
  local known = require("tumble.ffi.schema").traits[name].fields
  local controller = { speed = 5, jumpSpeed = 6, skin = 0.02 }
  local body = { bodyType = "kinematic", shape = shape, radius = 0.3, halfW = 0.3, halfD = 0.3 }
  body[shape == "box" and "halfH" or "halfHeight"] = shape == "box" and 0.9 or 0.6
  for field, value in pairs(fields or {}) do
    (known[field] and controller or body)[field] = value
  end
  body.y = (body.y or 0) + 0.92
  local entity = self:box(body)
  return entity, entity:add(name, controller)
end

-- On an entity of its own. Fields for Z are dropped in 2D, and entities stand for their ids.
function Stage:joint(fields)
  local kept = {}
  for name, value in pairs(fields) do
    if self.dimensions == 3 or not name:find("Z$") then kept[name] = value end
  end
  return self.world:spawn({ [self.Joint] = kept })[self.Joint]
end

function Stage:body(entity) return entity[self.RigidBody] end

function Stage:collider(entity) return entity[self.Collider] end

function Stage:step(ticks) self.world:step(ticks) end

function Stage:count(type) return #self.world:events(type) end

-- Steps until every one of the entities is asleep.
function Stage:settle(...)
  for _ = 1, 600 do
    self:step()
    local asleep = true
    for _, entity in ipairs { ... } do
      asleep = asleep and self:body(entity).isSleeping
    end
    if asleep then return end
  end
  error("still awake after 10 s", 2)
end

-- Calls a query that takes points, dropping each z in 2D: `query("raycast", {0, 1, 0}, {0, -1, 0}, options)`.
function Stage:query(name, ...)
  local arguments, count = {}, 0
  for _, argument in ipairs { ... } do
    local isPoint = type(argument) == "table" and type(argument[1]) == "number"
    for i = 1, isPoint and self.dimensions or 1 do
      count = count + 1
      arguments[count] = isPoint and (argument[i] or 0) or argument
    end
  end
  return self.world[name .. self.dimensions .. "D"](self.world, unpack(arguments, 1, count))
end

return Stage
