-- The handles of a force field, a fluid, a light and a focus: an arrow from the entity's origin, and a radius.
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local vector = require "editor.model.vector"

local COLOR, LAMP = 0xbeffaaff, 0xffd9a0ff
local ARROW_PIXELS = 130

---@param shaping editor.Shaping
---@param name string
---@param point editor.Vector
---@param write fun(offset: editor.Vector) takes the pointer's place, from the origin and in the entity's axes
local function addTip(shaping, name, point, write)
  local lens, own = shaping.lens, poses.of(shaping.entity)
  local path, x, y = lens:segment(own.position, point), lens:project(point)
  if not (path and x) then return end
  ---@param to editor.Pointer
  local function move(to)
    local turned = vector.rotate(own.rotation, (lens:onPlane(to.x, to.y, point) or point) - own.position, -1)
    write(vector.zip(function(length, scale) return scale < 0 and -length or length end, turned, own.scale))
  end
  table.insert(shaping.handles, { name = name .. "Line", look = "tie", path = path, color = COLOR })
  table.insert(
    shaping.handles,
    { name = name, look = "dot", path = { x, y }, color = COLOR, drag = function() return move end }
  )
end

---@param shaping editor.Shaping
---@param offset editor.Vector in the entity's axes, which mirror it and do not scale it
---@return editor.Vector
local function toWorld(shaping, offset)
  local own = poses.of(shaping.entity)
  own.scale = vector.zip(function(scale) return scale < 0 and -1 or 1 end, own.scale, own.scale)
  return poses.apply(own, offset)
end

---@param shaping editor.Shaping
---@param trait string
---@param prefix string
---@return editor.Vector
local function read(shaping, trait, prefix)
  local fields = shaping.entity[trait]
  local z = shaping.lens.dimensions == 3 and fields[prefix .. "Z"] or 0
  return vector.new(fields[prefix .. "X"], fields[prefix .. "Y"], z)
end

---@param shaping editor.Shaping
---@param trait string
---@param prefix string
---@param value editor.Vector
local function write(shaping, trait, prefix, value)
  local fields = {}
  for i = 1, shaping.lens.dimensions do
    fields[prefix .. vector.AXES[i]:upper()] = poses.tidy(vector.snap(value[vector.AXES[i]], 0.01))
  end
  shaping.editor:run("field.set", { trait = trait, fields = fields })
end

---@param shaping editor.Shaping
---@param trait string
---@param reach number of an arrow whose length means nothing
local function addForceField(shaping, trait, reach)
  local field, way = shaping.entity[trait], read(shaping, trait, "direction")
  if vector.length(way) == 0 then way = vector.new(0, shaping.lens.dimensions == 2 and -1 or 1, 0) end
  if schema.applies(trait, "directionX", field) then
    local function aim(offset) write(shaping, trait, "direction", vector.unit(offset)) end
    addTip(shaping, "direction", toWorld(shaping, vector.unit(way) * reach), aim)
  end
  if field.falloff == 0 or field.falloffFrom == 0 then return end
  local function resize(offset)
    local distance = poses.tidy(vector.length(offset))
    shaping.editor:run("field.set", { trait = trait, field = "falloffFrom", value = distance })
  end
  local along = field.mode == "directional" and vector.unit(way) or vector.along("x")
  addTip(shaping, "falloffFrom", toWorld(shaping, along * field.falloffFrom), resize)
end

---A current's arrow ends where it takes a thing in a second. That of a still fluid lies along X, to be pulled.
---@param shaping editor.Shaping
---@param trait string
---@param reach number
local function addFluid(shaping, trait, reach)
  local flow = read(shaping, trait, "flow")
  local tip = vector.length(flow) > 0 and flow or vector.along("x") * reach
  addTip(shaping, "flow", toWorld(shaping, tip), function(offset) write(shaping, trait, "flow", offset) end)
end

---@param shaping editor.Shaping
---@param field string
---@param axis "x"|"y"
local function addFocusRadius(shaping, field, axis)
  local radius = shaping.entity.SimulationFocus[field]
  local function resize(offset)
    local distance = poses.tidy(vector.length(offset))
    shaping.editor:run("field.set", { trait = "SimulationFocus", field = field, value = distance })
  end
  if radius > 0 then
    addTip(shaping, "focus." .. field, toWorld(shaping, vector.along(axis) * radius), resize)
  end
end

---A dot moves the flame on its entity, and another sets how far it reaches.
---@param shaping editor.Shaping
---@param trait string
local function addLight(shaping, trait)
  local lens, own = shaping.lens, poses.of(shaping.entity)
  local flame = poses.apply(own, read(shaping, trait, "offset"))
  ---@param to editor.Pointer
  local function move(to)
    write(shaping, trait, "offset", poses.unapply(own, lens:onPlane(to.x, to.y, flame) or flame))
  end
  ---@param to editor.Pointer
  local function resize(to)
    local reach = vector.length((lens:onPlane(to.x, to.y, flame) or flame) - flame)
    reach = poses.tidy(vector.snap(reach, shaping.editor.view:rounding(flame, to.ctrl)))
    shaping.editor:run("field.set", { trait = trait, field = "radius", value = reach })
  end
  shaping:add({ name = "light.offset", look = "dot", color = LAMP, drag = function() return move end }, flame)
  local rim = flame + lens.right * shaping.entity[trait].radius
  shaping:add(
    { name = "light.radius", look = "square", color = LAMP, drag = function() return resize end },
    rim
  )
end

---@param shaping editor.Shaping
return function(shaping)
  local entity, suffix = shaping.entity, shaping.lens.dimensions .. "D"
  local reach = ARROW_PIXELS * shaping.lens:pointSize(poses.of(entity).position)
  if entity["ForceField" .. suffix] then addForceField(shaping, "ForceField" .. suffix, reach) end
  if entity["Fluid" .. suffix] then addFluid(shaping, "Fluid" .. suffix, reach) end
  if entity["Light" .. suffix] then addLight(shaping, "Light" .. suffix) end
  if not entity.SimulationFocus then return end
  addFocusRadius(shaping, "radius", "x")
  addFocusRadius(shaping, "farRadius", "y")
end
