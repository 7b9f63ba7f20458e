-- What drawing is given, between two ticks.
local ffi = require "ffi"
local figures = require "tests.spec.support.figures"
local gltf = require "tests.spec.support.gltf"
local scratch = require "tests.spec.support.scratch"
local C = require("tumble.ffi.library").C

-- As features/models/pose.h has them.
if not pcall(ffi.typeof, "SpecPose") then
  ffi.cdef [[
    typedef struct { const struct { TbVec3 x, y, z, translation; } *nodes; const float *weights; const bool *hidden; } SpecPose;
    typedef struct { TbVec3 low, high; } SpecBounds;
    SpecPose tb_model_pose(TbWorld *, TbEntity, const TbMesh *, double);
    SpecBounds tb_model_bounds(TbWorld *, TbEntity, const TbMesh *);
  ]]
end

local function ask(call, entity, ...)
  return call(entity._core, entity._handle, C.tb_world_mesh(entity._core, entity.Renderable3D.mesh), ...)
end

local function across(entity, node)
  local places = {}
  for i, alpha in ipairs { 0, 0.25, 1 } do
    places[i] = ask(C.tb_model_pose, entity, alpha).nodes[node].translation.x
  end
  return places
end

describe("the pose that is drawn", function()
  after_each(scratch.clean)

  local function spawn(animator)
    local nodes = { { name = "arm", mesh = gltf.square(1) }, { name = "tip", parent = "arm" } }
    local clips = { figures.slide("go", "arm", 1, 0, 60), figures.slide("far", "arm", 1, 100, 100) }
    local world = figures.world { m = { nodes = nodes, clips = clips } }
    return world:spawn { Renderable3D = { mesh = "m.glb" }, ModelAnimator = animator }, world
  end

  it("goes from the last tick's to this one's, through a lap's end, a fade and a pause", function()
    local entity, world = spawn { clip = "go", fade = 10 / 60 }
    world:step(60)
    figures.near({ 59, 59.25, 0 }, across(entity, 0))
    entity.ModelAnimator.clip = "far"
    world:step(2)
    figures.near({ 0.9 * 1 + 10, 0.875 * 1.25 + 12.5, 0.8 * 2 + 20 }, across(entity, 0))
    entity.ModelAnimator.playing = false
    world:step()
    figures.near({ 21.6, 21.6, 21.6 }, across(entity, 0))
  end)

  it("glides with a node's offset, and with an entity that drives it", function()
    local entity, world = spawn()
    local arm, tip = entity:node("arm"), entity:node("tip")
    tip.ModelNode.drives = true
    world:system {
      update = function()
        arm.ModelNode.moveX, tip.Transform.x = 4 * world.tick, 8 * world.tick
      end,
    }
    world:step(2)
    figures.near({ 4, 5, 8 }, across(entity, 0))
    figures.near({ 8, 10, 16 }, across(entity, 1))
  end)

  it("stays within bounds that need no pose, through every clip, a ragdoll and its rise", function()
    local world = figures.world { person = figures.person() }
    world:spawn(figures.FLOOR)
    local hero = world:spawn { Renderable3D = { mesh = "person.glb" } }
    local facts = hero:model()
    local function watch(ticks)
      for _ = 1, ticks do
        world:step()
        local reach, pose = ask(C.tb_model_bounds, hero).high.x, ask(C.tb_model_pose, hero, 0.5)
        for i, node in ipairs(facts.nodes) do
          local at = pose.nodes[i - 1].translation
          -- No flesh is farther than 0.5 m from its bone.
          local isInside = math.sqrt(at.x ^ 2 + at.y ^ 2 + at.z ^ 2) + 0.5 <= reach
          assert(isInside or not node.isBone, node.name)
        end
      end
    end
    for _, clip in ipairs(facts.clips) do
      hero:play(clip.name)
      watch(30)
    end
    hero:ragdoll { vx = 30, vy = 5 }
    watch(30)
    hero:standUp()
    watch(40)
    assert.is_true(ask(C.tb_model_bounds, hero).high.x < 5)
  end)
end)
