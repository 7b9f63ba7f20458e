-- Animated characters of 17 bones, each in the middle of a blend and with a second clip on its upper body.
local figures = require "tests.spec.support.figures"
local kit = require "tests.bench.runtime.kit"

local TICKS = 100
-- Between them, these have every bone above them.
local ENDS = { "nose", "sword", "slot.l", "shin.l", "shin.r", "kneeIK.l", "kneeIK.r" }
local ANIMATOR = { blend = { Idle = 0, Walk = 2, Run = 8 }, upperClip = "Kick", upperLoop = true }

-- Microseconds for a tick in which they walk in circles.
local function timer(count, isAnimated, isRead)
  local world, crowd = figures.world { person = figures.person() }, {}
  world:spawn(figures.FLOOR)
  for i = 1, count do
    crowd[i] = world:spawn(figures.character {
      Transform = { x = i % 10 * 8, y = 0.02, z = math.floor(i / 10) * 8 },
      ModelAnimator = isAnimated and ANIMATOR,
      CharacterAnimator3D = isAnimated and {},
    })
  end
  local function run()
    for _ = 1, TICKS do
      for _, one in ipairs(crowd) do
        local controller, angle = one.CharacterController3D, world.tick / 20
        controller.moveX, controller.moveZ = math.sin(angle), math.cos(angle)
        -- They turn either way, since that is the physics' work.
        if not isAnimated then one.Transform.ry = angle end
        for i = 1, isRead and #ENDS or 0 do
          one:nodePosition(ENDS[i])
        end
      end
      world:step()
    end
  end
  run()
  return function() return 1e6 * kit.time(run) / TICKS end
end

local posed, unread = timer(100, true, true), timer(100, true, false)
local ratio, many, few = kit.ratio(21, posed, timer(10, true, true))
kit.report("ten times the characters", ratio, 12, "%.0f µs a tick for 100, and %.0f µs for 10", many, few)
local with, without
ratio, with, without = kit.ratio(21, unread, timer(100, false, false))
kit.report("unread, over not animated", ratio, 1.2, "%.0f and %.0f µs a tick for 100", with, without)
