-- Random things, thrown at random in closed rooms. THROWS sets how many in each dimension, and FIRST the first seed.
local energy = require "tests.spec.support.energy"
local pretty = require "pl.pretty"
local rooms = require "tests.spec.support.rooms"
local scratch = require "tests.spec.support.scratch"

-- A sanitised program is too slow for them all.
local THROWS = tonumber(os.getenv("THROWS")) or scratch.hostEnvironment() == "env" and 5000 or 150
local FIRST, TICKS, GRAVITY = tonumber(os.getenv("FIRST")) or 1, 40, 10

local function faultOf(dimensions, seed)
  local stage, thing, throw = rooms.throw(dimensions, seed)
  local gauge, fault = energy.gauge(thing), nil
  local function measure()
    local kinetic, at = gauge()
    return kinetic + thing:mass() * GRAVITY * (at[2] + throw.half),
      math.max(math.abs(at[1]), math.abs(at[2]), math.abs(at[3]))
  end
  local before = measure()
  for tick = 1, TICKS do
    stage:step()
    if select(2, measure()) > throw.half then fault = fault or ("escaped at tick " .. tick) end
  end
  local gain = measure() / before - 1
  if gain > 0.02 or gain ~= gain then fault = fault or ("gained %.1f%%"):format(100 * gain) end
  stage.world:destroy()
  return fault and ("seed %d %s: %s"):format(seed, fault, pretty.write(throw, ""))
end

for dimensions = 2, 3 do
  it(("in %dD, nothing that is thrown escapes or gains energy"):format(dimensions), function()
    local faults = {}
    for seed = FIRST, FIRST + THROWS - 1 do
      faults[#faults + 1] = faultOf(dimensions, seed)
    end
    assert(#faults == 0, #faults .. " went wrong\n" .. table.concat(faults, "\n"))
  end)
end
