-- tumble lua resume.lua GAME SAVES TAPE write|read: saves the game in mid-play, or reads that. It then plays on, and
-- prints the hash.
package.path = "./?.lua;" .. package.path
local runs = require "tests.spec.support.runs"
local tumble = require "tumble"

local world, tape = tumble.load(arg[1], { saves = arg[2] }), runs.readTape(arg[3])
if arg[4] == "write" then
  runs.finish(world, tape, 600).saves:write("half")
else
  world.saves:read("half")
end
print(runs.finish(world, tape, 900):hash() .. " " .. world.tick)
