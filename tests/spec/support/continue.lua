-- tumble lua continue.lua GAME SAVES TAPE: reads the slot "half", plays the rest of the tape, and prints the outcome.
package.path = "./?.lua;" .. package.path
local runs = require "tests.spec.support.runs"
local tumble = require "tumble"

local world = tumble.load(arg[1], { saves = arg[2], progress = arg[2] .. "/progress.json", seed = 99 })
world.saves:read("half")
local since = world.tick
print(require("tumble.util.plain_data").spell(runs.outcome(runs.finish(world, runs.readTape(arg[3])), since)))
