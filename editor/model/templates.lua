-- What the Create menu offers. Sizes are in metres.
local poses = require "editor.model.poses"

---@class editor.Template
---@field name string
---@field dimensions? 2|3
---@field make fun(meter: number, selected?: table): table

---@param fields table
---@param meter number
---@return table
local function scaled(fields, meter)
  local result = {}
  for name, item in pairs(fields) do
    result[name] = type(item) == "number" and poses.tidy(item * meter)
      or type(item) == "table" and scaled(item, meter)
      or item
  end
  return result
end

---@type editor.Template[]
local templates = {}

---@param dimensions 2|3
---@param name string
---@param collider table
---@param body? table
---@param more? fun(meter: number): table other traits
local function solid(dimensions, name, collider, body, more)
  local suffix = dimensions .. "D"
  ---@param meter number
  local function make(meter)
    local entity = more and more(meter) or {}
    entity["Collider" .. suffix], entity["RigidBody" .. suffix] = scaled(collider, meter), body
    entity["Renderable" .. suffix] = {}
    return entity
  end
  table.insert(templates, { name = name, dimensions = dimensions, make = make })
end

---@param name string
---@param dimensions? 2|3
---@param entity table
local function plain(name, dimensions, entity)
  table.insert(templates, { name = name, dimensions = dimensions, make = function() return entity end })
end

---It follows the selected entity, if that can move.
---@param dimensions 2|3
local function camera(dimensions)
  local suffix = dimensions .. "D"
  ---@param meter number
  ---@param selected? table
  local function make(meter, selected)
    local fields = { target = selected and selected["RigidBody" .. suffix] and selected.id or nil }
    -- A model has its origin at its feet, and is better looked at from above its middle.
    local middle = dimensions == 3 and fields.target and selected and (selected.Collider3D or {}).offsetY
    fields.offsetY = type(middle) == "number" and poses.tidy(middle + 0.7 * meter) or nil
    -- The keys steer along the world's axes, which a camera that swung round would turn away from the screen's.
    if dimensions == 3 and selected and selected.CharacterController3D then
      fields.mode, fields.pitch = "orbit", -0.6
    end
    return { ["Camera" .. suffix] = fields }
  end
  table.insert(templates, { name = "camera", dimensions = dimensions, make = make })
end

---@param dimensions 2|3
local function zones(dimensions)
  local sensor = { isSensor = true, halfW = 2, halfH = 1, halfD = dimensions == 3 and 2 or nil }
  solid(
    dimensions,
    "force field",
    sensor,
    nil,
    function() return { ["ForceField" .. dimensions .. "D"] = {} } end
  )
  solid(dimensions, "water", sensor, nil, function() return { ["Fluid" .. dimensions .. "D"] = {} } end)
end

local KINEMATIC = { bodyType = "kinematic" }

solid(2, "floor", { halfW = 4, halfH = 0.2 })
solid(2, "box", { halfW = 0.25, halfH = 0.25 }, {})
solid(2, "ball", { shape = "circle", radius = 0.25 }, {})
solid(2, "capsule", { shape = "capsule", radius = 0.2, halfH = 0.25 }, {})
solid(2, "polygon", { shape = "polygon", points = { { -1, 0.5 }, { 1, -0.5 }, { 1, 0.5 } } })
solid(
  2,
  "concave",
  { shape = "concave", points = { { -1, -0.5 }, { 0, 0 }, { 1, -0.5 }, { 1, 0.5 }, { -1, 0.5 } } }
)
solid(2, "polyline", { shape = "polyline", points = { { -1.5, -0.5 }, { 0, 0 }, { 1.5, -0.5 } } })
solid(2, "sensor", { isSensor = true, halfW = 0.5, halfH = 0.5 })
zones(2)
solid(2, "character", { shape = "capsule", radius = 0.16, halfH = 0.14 }, KINEMATIC, function(meter)
  local controller = scaled({ speed = 3, jumpSpeed = 6.5, skin = 0.02, snapToGroundDist = 0.08 }, meter)
  controller.player = 1
  return { CharacterController2D = controller }
end)
plain("particles", 2, { Particles2D = {} })
plain("lamp", 2, { Light2D = {} })
plain("darkness", 2, { AmbientLight2D = {} })
camera(2)

solid(3, "floor", { halfW = 8, halfH = 0.25, halfD = 8 })
solid(3, "box", { halfW = 0.5, halfH = 0.5, halfD = 0.5 }, {})
solid(3, "ball", { shape = "sphere", radius = 0.5 }, {})
for _, shape in ipairs { "capsule", "cylinder", "cone" } do
  solid(3, shape, { shape = shape, radius = 0.4, halfHeight = 0.5 }, {})
end
solid(3, "wall", { halfW = 2, halfH = 1, halfD = 0.25 })
solid(3, "sensor", { isSensor = true, halfW = 1, halfH = 1, halfD = 1 })
zones(3)
solid(3, "character", { shape = "capsule", radius = 0.3, halfHeight = 0.6 }, KINEMATIC, function(meter)
  local controller =
    scaled({ speed = 5, jumpSpeed = 6, skin = 0.02, snapToGroundDist = 0.2, autostepHeight = 0.3 }, meter)
  controller.player = 1
  return { CharacterController3D = controller }
end)
plain("light", 3, { Light = {} })
plain("lamp", 3, { Light3D = {} })
plain("spot", 3, { Transform = { rx = -1.570796 }, Light3D = { type = "spot" } })
plain("particles", 3, { Particles3D = {} })
camera(3)

plain("empty", nil, {})

return templates
