-- tumble lua resume.lua GAME SAVES RECORDING write|read: saves the recording's game in mid-play, or reads that. It then
-- plays on with input of its own, and prints the hash and the tick.
local Replay = require "tumble.replay"
local tumble = require "tumble"

local world = tumble.load(arg[1], { saves = arg[2] })
if arg[4] == "write" then
  Replay.new(world, assert(require("tumble.recording").read(arg[3]))):step(600)
  world.saves:write("half")
else
  world.saves:read("half")
end
for name in tumble.sortedPairs(world.game.input) do
  world.input:set(name, name == "moveX" and 1 or 0)
end
world:step(200)
print(world:hash() .. " " .. world.tick)
