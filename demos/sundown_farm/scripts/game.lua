-- The rules: finish every job before the sun goes down.
local farm = require "lib.farm"
local jobs = require "lib.jobs"

---@class farm.Game: tumble.Behaviour
---@field dayLength number seconds
---@field secondsLeft number
---@field state "title"|"playing"|"won"|"lost"
---@field counts integer[] how far each job has got. It never goes back
local Game = { props = { dayLength = 240, state = "title" } }

function Game:start()
  self.secondsLeft, self.counts = self.dayLength, {}
  for i in ipairs(jobs) do
    self.counts[i] = 0
  end
  self.world.ui:setTheme("theme.json")
  self.world.sound:music("sounds/porch.ogg", { volume = 0.5 })
  if self.world.sceneData.isRestart then self:begin() end
end

function Game:begin()
  self.state, self.world.cursor = "playing", "captured"
  self.world:emit("began")
end

---@return farm.Job? job the first that is not done
function Game:nextJob()
  for i, job in ipairs(jobs) do
    if self.counts[i] < job.goal then return job end
  end
end

function Game:countJobs()
  local world = self.world
  for i, job in ipairs(jobs) do
    local count = self.counts[i] < job.goal and math.min(job.goal, job.count(world)) or 0
    if count > self.counts[i] then
      self.counts[i] = count
      world:emit("jobAdvanced", { job = job.name })
      if count == job.goal then
        world.sound:play("sounds/job.ogg")
        world:emit("jobDone", { job = job.name, text = job.text })
      else
        world.sound:play("sounds/point.wav", { pitch = 1 + 0.5 * count / job.goal })
      end
    end
  end
end

function Game:celebrate()
  local x, y, z = assert(self.world:find("farmer") or self.world:find("truck")):worldPosition()
  farm.sparkle(self.world, x + 3 * math.random() - 1.5, y + 2, z + 3 * math.random() - 1.5)
end

---@param state "won"|"lost"
function Game:finish(state)
  local world, seconds = self.world, self.dayLength - self.secondsLeft
  self.state, world.cursor = state, "shown"
  if state == "won" then
    world.progress:set("best", math.min(seconds, world.progress:get("best", seconds)))
    local farmer = world:find("farmer")
    if farmer then farmer:play("cheer", { loop = true }) end
    self:every(0.3, function() self:celebrate() end)
  end
  world.sound:stopMusic(0.4)
  world.sound:play("sounds/" .. state .. ".ogg")
  world:emit(state, { seconds = seconds })
end

---@param dt number
function Game:play(dt)
  local before = math.ceil(self.secondsLeft)
  self.secondsLeft = math.max(0, self.secondsLeft - dt)
  if before <= 11 and math.ceil(self.secondsLeft) < before then self.world.sound:play("sounds/tick.wav") end
  if self.world.tick % 5 == 0 then self:countJobs() end
  if not self:nextJob() then
    self:finish("won")
  elseif self.secondsLeft == 0 then
    self:finish("lost")
  end
end

function Game:restart() self.world:loadScene(self.world.scene, { isRestart = true }) end

---Leaves the title, or an ending.
function Game:proceed()
  if self.state == "title" then
    self:begin()
  else
    self:restart()
  end
end

---@param dt number
function Game:update(dt)
  if self.state == "playing" then
    self:play(dt)
  elseif self.world.input:pressed("confirm") then
    self:proceed()
  end
end

return Game
