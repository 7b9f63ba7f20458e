-- Models for the specs of nodes, clips and ragdolls.
local gltf = require "tests.spec.support.gltf"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local figures = {}

-- A world whose folder has each model as NAME.glb.
function figures.world(models, files, options)
  files, options = files or {}, options or {}
  for name, model in pairs(models) do
    files[name .. ".glb"] = gltf.glb(model)
  end
  options.root = scratch.folder(files)
  return tumble.world(options)
end

-- A clip that moves a node along X, through these values in even steps.
function figures.slide(name, node, seconds, ...)
  local times, values = {}, {}
  for i, x in ipairs { ... } do
    times[i], values[i] = seconds * (i - 1) / (select("#", ...) - 1), { x, 0, 0 }
  end
  return { name = name, { node = node, path = "translation", times = times, values = values } }
end

-- A wall 4 m wide in two halves, of which the right is a door with its hinge in the middle.
function figures.doorway()
  local function slab(x)
    local box = gltf.box(1, 1, 0.1)
    box.POSITION = gltf.each(box, function(px, py, pz) return { px + x, py + 1, pz } end)
    return box
  end
  return {
    nodes = {
      { name = "wall", mesh = slab(-1) },
      { name = "door", parent = "wall", translation = { 0.2, 0, 0 }, mesh = slab(1) },
      { name = "handle", parent = "door", translation = { 1.5, 1, 0 } },
    },
  }
end

-- Each has its parent, where its joint is, and the middle and the half size of the flesh that it moves.
local BONES = {
  { "root", false, { 0, 0, 0 } },
  { "hips", "root", { 0, 0.95, 0 }, { 0, 1, 0, 0.17, 0.1, 0.1 } },
  { "spine", "hips", { 0, 1.1, 0 }, { 0, 1.3, 0, 0.19, 0.2, 0.11 } },
  { "head", "spine", { 0, 1.52, 0 }, { 0, 1.66, 0, 0.1, 0.13, 0.11 } },
  { "nose", "head", { 0, 1.65, 0.11 }, { 0, 1.65, 0.13, 0.01, 0.01, 0.02 } },
}
for side, x in pairs { l = 1, r = -1 } do
  for i, bone in ipairs {
    { "arm." .. side, "spine", { 0.22 * x, 1.45, 0 }, { 0.36 * x, 1.45, 0, 0.14, 0.05, 0.05 } },
    { "forearm." .. side, "arm." .. side, { 0.5 * x, 1.45, 0 }, { 0.66 * x, 1.45, 0, 0.16, 0.04, 0.04 } },
    { "slot." .. side, "forearm." .. side, { 0.8 * x, 1.45, 0 } },
    { "thigh." .. side, "hips", { 0.1 * x, 0.9, 0 }, { 0.1 * x, 0.69, 0, 0.07, 0.21, 0.07 } },
    { "shin." .. side, "thigh." .. side, { 0.1 * x, 0.48, 0 }, { 0.1 * x, 0.24, 0, 0.06, 0.24, 0.06 } },
    { "kneeIK." .. side, "root", { 0.1 * x, 0.5, 0.6 } },
  } do
    BONES[5 + i + (x < 0 and 6 or 0)] = bone
  end
end

local function stride(name, seconds, swing)
  local clip, times = { name = name }, {}
  for key = 0, 8 do
    times[key + 1] = seconds * key / 8
  end
  for side, phase in pairs { l = 0, r = math.pi } do
    local thigh, shin = {}, {}
    for key = 0, 8 do
      local wave = math.sin(math.pi * key / 4 + phase)
      thigh[key + 1], shin[key + 1] = gltf.turn(1, 0, 0, swing * wave), gltf.turn(1, 0, 0, swing * (1 + wave))
    end
    local at = side == "l" and 1 or 3
    clip[at] = { node = "thigh." .. side, path = "rotation", times = times, values = thigh }
    clip[at + 1] = { node = "shin." .. side, path = "rotation", times = times, values = shin }
  end
  return clip
end

-- Skinned, 1.8 m tall, facing +Z with its arms out. `names` are those of its clips, if not the usual ones.
function figures.person(names)
  local nodes, flesh, skin, places = {}, {}, { joints = {}, inverseBinds = {} }, { [false] = { 0, 0, 0 } }
  for i, bone in ipairs(BONES) do
    local name, parent, at, box = unpack(bone)
    local from = places[parent]
    nodes[i] = { name = name, parent = parent or nil }
    nodes[i].translation = { at[1] - from[1], at[2] - from[2], at[3] - from[3] }
    places[name], skin.joints[i], skin.inverseBinds[i] = at, name, gltf.shift(-at[1], -at[2], -at[3])
    if box then
      local part = gltf.box(box[4], box[5], box[6], {
        JOINTS_0 = function() return { i - 1, 0, 0, 0 } end,
        WEIGHTS_0 = function() return { 1, 0, 0, 0 } end,
      })
      part.POSITION = gltf.each(part, function(x, y, z) return { x + box[1], y + box[2], z + box[3] } end)
      table.insert(flesh, part)
    end
  end
  table.insert(nodes, { name = "body", mesh = flesh, skin = skin })
  table.insert(nodes, { name = "sword", parent = "slot.r", mesh = gltf.box(0.02, 0.02, 0.4) })
  local clips = {}
  for i, name in ipairs(names or { "Idle", "Walk", "Run", "Jump", "Fall", "Kick" }) do
    clips[i] = stride(name, 1, i == 1 and 0 or 0.15 * i)
  end
  local dodge =
    { node = "root", path = "translation", times = { 0, 0.5 }, values = { { 0, 0, 0 }, { 0, 0, 2 } } }
  table.insert(clips, { name = "Lunge", dodge })
  return { nodes = nodes, clips = clips }
end

-- The definition of a character that stands on y = 0, with "person.glb" as its model.
function figures.character(more)
  local definition = {
    Transform = { y = 0.02 },
    RigidBody3D = { bodyType = "kinematic" },
    Collider3D = { shape = "capsule", radius = 0.3, halfHeight = 0.6, offsetY = 0.9 },
    CharacterController3D = {},
    Renderable3D = { mesh = "person.glb" },
    CharacterAnimator3D = {},
  }
  for key, item in pairs(more or {}) do
    definition[key] = item or nil
  end
  return definition
end

figures.FLOOR = { Transform = { y = -0.5 }, Collider3D = { halfW = 200, halfD = 200 } }

function figures.near(expected, found, tolerance)
  for i, number in ipairs(expected) do
    if not (math.abs(number - found[i]) <= (tolerance or 1e-6)) then -- luacheck: ignore 581
      error(("expected %s, not %s"):format(table.concat(expected, ", "), table.concat(found, ", ")), 2)
    end
  end
end

return figures
