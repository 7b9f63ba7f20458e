-- A scene as plain data, so that every engine builds exactly the same one.
-- Y is up, density 1, 60 ticks a second, no damping. Bodies start unturned. These fields are optional:
--   gravity (10), friction (0.5), canSleep (false)
--   lure(seconds)   gives the point toward which a script pulls each dynamic body, with the force `pull`
--   rays            origins and unit directions, six numbers each; a script casts an equal share in each tick
--   reach           the length of those rays
local Scene = {}

function Scene.new(dimensions, ticks)
  local scene, state = { dimensions = dimensions, ticks = ticks, bodies = {}, joints = {} }, 1
  function scene.random(low, high)
    state = (state * 1664525 + 1013904223) % 2 ^ 32
    return low + (high - low) * state / 2 ^ 32
  end
  -- A kinematic body turns about Z at `spin`. Only boxes may be several to a body.
  function scene.body(type, x, y, z, shapes, spin)
    table.insert(scene.bodies, { type = type, x = x, y = y, z = z, shapes = shapes, spin = spin or 0 })
    return #scene.bodies
  end
  -- A hinge in 2D and a ball joint in 3D, at a point in the world. It swings by `limit` at most; 0 is freely.
  function scene.joint(a, b, x, y, z, limit)
    table.insert(scene.joints, { a = a, b = b, x = x, y = y, z = z, limit = limit })
  end
  return scene
end

function Scene.box(w, h, d, x, y, z) return { kind = "box", w, h, d, x or 0, y or 0, z or 0 } end
function Scene.ball(radius) return { kind = "ball", radius } end
function Scene.capsule(radius, halfHeight) return { kind = "capsule", radius, halfHeight } end

-- As engines/scene.h reads it.
function Scene.write(scene, path)
  local out = assert(io.open(path, "w"))
  local function line(...) out:write(table.concat({ ... }, " "), "\n") end
  line(scene.ticks, scene.gravity or 10, scene.friction or 0.5, scene.canSleep and 1 or 0, #scene.bodies)
  for _, body in ipairs(scene.bodies) do
    line(body.type, body.x, body.y, body.z, body.spin, #body.shapes)
    for _, shape in ipairs(body.shapes) do
      line(shape.kind, #shape, table.concat(shape, " "))
    end
  end
  line(#scene.joints)
  for _, joint in ipairs(scene.joints) do
    line(joint.a - 1, joint.b - 1, joint.x, joint.y, joint.z, joint.limit)
  end
  local rays = scene.rays or {}
  line(scene.reach or 0, #rays, table.concat(rays, " "))
  assert(out:close())
end

return Scene
