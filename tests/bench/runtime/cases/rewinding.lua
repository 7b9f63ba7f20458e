-- Seeks in the editor after ten minutes of play: the worst of them in ms, and the memory that the run has taken.
-- Checkpoints are spaced by CPU time here, or a busy machine would make them closer and flatter the seeks.
package.loaded["tumble.ffi.real_time"] = os.clock
local Editor = require "editor.editor"
local kit = require "tests.bench.runtime.kit"
local masher = require "tests.spec.support.masher"
local scratch = require "tests.spec.support.scratch"

local TICKS, SEEKS = 36000, 100

-- Each ball hops now and then, so that the heap never sleeps.
local HOPPER = [[return { update = function(self)
  self.age = (self.age or math.random(120)) + 1
  if self.age % 120 == 0 then self.entity.RigidBody2D.vy = -500 end
end }]]

local function pit(count)
  local entities = {}
  for i, x in ipairs { -1020, 0, 1020 } do
    local wall = '{ "Transform": { "x": %d, "y": %d }, "Collider2D": { "halfW": %d, "halfH": %d } }'
    entities[i] = x == 0 and wall:format(0, 40, 1040, 20) or wall:format(x, -2000, 20, 2040)
  end
  local ball = '{ "Transform": { "x": %d, "y": %d }, "RigidBody2D": {}, "Script": { "path": "hopper.lua" },'
    .. ' "Collider2D": { "shape": "circle", "radius": 10 } }'
  for i = 0, count - 1 do
    table.insert(entities, ball:format(i % 80 * 24 - 950 + i % 7, -24 * math.floor(i / 80)))
  end
  return scratch.folder {
    ["game.json"] = '{ "version": 1, "scene": "scene.json" }',
    ["scene.json"] = ('{ "version": 1, "entities": [%s] }'):format(table.concat(entities, ",\n")),
    ["hopper.lua"] = HOPPER,
  }
end

local function piloted()
  local pilot = dofile "demos/hollow_star/spec/pilot.lua"
  return function(world)
    local isPlaying = world:find("game") and world:find("game").script.state == "playing"
    world.input:set("confirm", not isPlaying and world.tick % 20 == 0)
    if isPlaying and world:find("ship") and world.tick > world:_scene().tick then pilot.steer(world) end
  end
end

local function measure(name, path, steer, target)
  local editor = Editor.open(path, { recoveryFolder = scratch.folder() })
  assert(editor:run "play.start")
  local play, before = editor.play, kit.heapBytes()
  local playing = kit.time(function()
    for _ = 1, TICKS do
      steer(play.world)
      play:step()
      assert(not play.fault, play.fault)
    end
  end)
  local list = play.checkpoints.list

  local function seek(tick)
    return 1e3
      * kit.time(function()
        assert(editor:run("timeline.seek", { tick = tick }))
        while play.goal do
          play:update(0, 1)
        end
      end)
  end
  -- The ticks that are farthest from a checkpoint: some from all over the run, and those of the dearest gaps.
  local ends, costs, far, back = {}, play.checkpoints.costs, {}, {}
  for i = 2, #list do
    ends[i - 1] = { tick = list[i].tick - 1, cost = costs[list[i].tick - 1] - costs[list[i - 1].tick] }
  end
  table.sort(ends, function(a, b) return a.cost > b.cost end)
  local count = #list
  for i = 1, SEEKS do
    local tick = ends[(i <= SEEKS / 2 and i - 1 or i * 7919) % #ends + 1].tick
    far[i], back[i] = seek(tick), seek(tick - 1)
  end
  kit.report(
    "worst seek, " .. name,
    kit.percentile(far, 1),
    target,
    "median %.0f ms, then a step back at most %.0f ms; %d checkpoints of %.0f MB, %.0f MB in all; playing took %.1f s",
    kit.percentile(far, 0.5),
    kit.percentile(back, 1),
    count,
    play.checkpoints:size() / 2 ^ 20,
    (kit.heapBytes() - before) / 2 ^ 20,
    playing
  )
  io.stdout:flush()
  editor:close()
end

measure("ember_hop", "demos/ember_hop", masher(1), 100)
measure("hollow_star", "demos/hollow_star", piloted(), 100)
measure("sundown_farm", "demos/sundown_farm", masher(1), 100)
measure("300 scripted balls", pit(300), function() end, 100)
measure("1,000 scripted balls", pit(1000), function() end)
