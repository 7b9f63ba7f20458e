-- Works out the anchors of a joint from where things lie in the map.
local outline = require "tumble.importers.tiled.outline"
local schema = require "tumble.ffi.schema"

---@param transform table
---@param x number
---@param y number
---@return number, number
local function fromLocal(transform, x, y)
  x, y = outline.turn(x, y, transform.rz)
  return transform.x + x, transform.y + y
end

---@param joint table the fields of a Joint2D, which gets the anchors that it lacks
---@param object tumble.tiled.Object that has it
---@param id string of that object's entity
---@param build tumble.tiled.Build
return function(joint, object, id, build)
  local own, shape = build.transforms[id], object.outline
  local isLine = object.hasPoints and shape and shape.isOpen
  if not isLine and joint.entityB and schema.jointType(tostring(joint.type or "spring"):lower()).spans then
    return
  end
  for side, letter in ipairs { "A", "B" } do
    local x, y, target = own.x, own.y, joint["entity" .. letter]
    if shape and isLine then
      x, y = fromLocal(own, unpack(shape.points[side == 1 and 1 or #shape.points]))
    end
    target = type(target) == "table" and target["$entity"] or target or (side == 1 and id)
    local transform, keyX, keyY =
      build.transforms[target], "anchor" .. letter .. "X", "anchor" .. letter .. "Y"
    if transform then
      x, y = outline.turn(x - transform.x, y - transform.y, -transform.rz)
    else
      x, y = build.toWorld(x, y)
    end
    -- An end that is outside the map could be anywhere.
    if transform or not target then
      joint[keyX], joint[keyY] = joint[keyX] or x, joint[keyY] or y
    end
  end
end
