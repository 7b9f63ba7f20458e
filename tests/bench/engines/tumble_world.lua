-- Builds a scene in Tumble. Gives the world, an entity for each body, and those of them that are dynamic.
local tumble = require "tumble"

return function(scene)
  local flat, suffix = scene.dimensions == 2, scene.dimensions .. "D"
  local world, entities, dynamic = tumble.world(), {}, {}
  world:spawn {
    ["Physics" .. suffix] = {
      gravityY = -(scene.gravity or 10),
      pixelsPerMeter = flat and 1 or nil,
      solver = os.getenv "SOLVER",
    },
  }

  local function geometry(shape)
    if shape.kind == "box" then
      return { halfW = shape[1], halfH = shape[2], halfD = not flat and shape[3] or nil }
    end
    if shape.kind == "ball" then return { shape = flat and "circle" or "sphere", radius = shape[1] } end
    if shape.kind == "capsule" then
      return { shape = "capsule", radius = shape[1], [flat and "halfH" or "halfHeight"] = shape[2] }
    end
    local points = {}
    for i = 1, #shape, 3 do
      points[#points + 1] = { shape[i], shape[i + 1], not flat and shape[i + 2] or nil }
    end
    return { shape = shape.kind == "mesh" and "trimesh" or flat and "polygon" or "convex", points = points }
  end

  local function collider(shape)
    local fields = geometry(shape)
    fields.friction = scene.friction or 0.5
    return fields
  end

  for i, body in ipairs(scene.bodies) do
    local definition = { Transform = { x = body.x, y = body.y, z = body.z }, children = {} }
    definition["RigidBody" .. suffix] = {
      bodyType = body.type,
      canSleep = scene.canSleep or false,
      [flat and "angularVel" or "avz"] = body.spin,
    }
    if #body.shapes == 1 then
      definition["Collider" .. suffix] = collider(body.shapes[1])
    else
      for k, shape in ipairs(body.shapes) do
        definition.children[k] = {
          Transform = { x = shape[4], y = shape[5], z = shape[6] },
          ["Collider" .. suffix] = collider(shape),
        }
      end
    end
    entities[i] = world:spawn(definition)
    if body.type == "dynamic" then table.insert(dynamic, entities[i]) end
  end

  for _, joint in ipairs(scene.joints) do
    local fields =
      { type = flat and "revolute" or "spherical", limitsEnabled = joint.limit > 0, limitMax = joint.limit }
    if flat then fields.limitMin = -joint.limit end
    for side, index in pairs { A = joint.a, B = joint.b } do
      local body = scene.bodies[index]
      fields["entity" .. side] = entities[index]
      fields["anchor" .. side .. "X"], fields["anchor" .. side .. "Y"] = joint.x - body.x, joint.y - body.y
      if not flat then fields["anchor" .. side .. "Z"] = joint.z - body.z end
    end
    world:spawn { ["Joint" .. suffix] = fields }
  end

  return world, entities, dynamic
end
