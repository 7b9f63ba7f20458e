-- What is shown during play: the list of jobs, the clock, and what the keys would do.
local farm = require "lib.farm"
local jobs = require "lib.jobs"

---@class farm.Hud: tumble.Behaviour
---@field game farm.Game
local Hud = {}

function Hud:start()
  self.game = farm.script(self.world, "game")
  self.root = self.world.ui:add {
    type = "box",
    width = "100%",
    height = "100%",
    visible = false,
    { type = "column", id = "jobs", style = "panel", margin = 14, width = 236 },
    {
      type = "column",
      style = "panel",
      anchor = "topRight",
      margin = 14,
      { type = "label", id = "clock", size = 26, bold = true, align = "center" },
      { type = "bar", id = "daylight", max = self.game.dayLength },
    },
    { type = "label", id = "news", style = "title", size = 28, anchor = "top", opacity = 0 },
    { type = "row", id = "prompts", style = "prompts", anchor = "bottom", visible = false },
  }
  self:listJobs()
  self:every(0.1, function() self:refresh() end)
  self.world:on("jobAdvanced", function() self:listJobs() end)
  self.world:on("jobDone", function(done) self:announce("✓ " .. done.text) end)
end

function Hud:listJobs()
  local list, nextJob = assert(self.root:find("jobs")), self.game:nextJob()
  list:clear()
  for i, job in ipairs(jobs) do
    local count = self.game.counts[i]
    local isDone = count == job.goal
    list:add {
      type = "row",
      style = isDone and "done" or job == nextJob and "next" or nil,
      { type = "label", text = isDone and "✓" or "○", width = 12 },
      { type = "label", text = job.text, grow = 1 },
      not isDone and job.goal > 1 and count .. "/" .. job.goal,
    }
    if job == nextJob then list:add { type = "label", text = job.hint, size = 11, x = 20 } end
  end
end

---@param text string
function Hud:announce(text)
  local news = assert(self.root:find("news"))
  news.text, news.opacity, news.y = text, 1, 70
  self:tween(news, { y = 40 }, 0.3, { ease = "out" })
  self:tween(news, { opacity = 0 }, 0.5, { delay = 2 })
end

---@param seconds integer
function Hud:showTime(seconds)
  local clock = self.root:find("clock")
  self.seconds, clock.text, self.root:find("daylight").value = seconds, farm.clock(seconds), seconds
  if seconds < 30 then clock.style = "next" end
end

---@return string[] prompts each input, and then what it would do
function Hud:choosePrompts()
  local entity = self.world:find("farmer")
  if not entity then return { "jump", "Brake", "use", "Get out" } end
  local farmer, egg = assert(entity.script), self.world:tagged("egg")[1]
  if farmer.held then return { "throw", "Throw", "use", "Put down" } end
  local name = farmer.offered and farmer.offered.script.name
  if name then return { "use", (name == "truck" and "Drive the " or "Pick up the ") .. name } end
  local isByEgg = egg and farm.distance(egg, entity.Transform.x, entity.Transform.z) < 5
  return isByEgg and not farmer.isCrouched and { "crouch", "Hold to crouch" } or {}
end

---@param prompts string[]
function Hud:showPrompts(prompts)
  local row = assert(self.root:find("prompts"))
  row:clear()
  row.visible = #prompts > 0
  for i = 1, #prompts, 2 do
    row:add { type = "label", style = "key", text = self.world.input:label(prompts[i]) }
    row:add { type = "label", text = prompts[i + 1], padding = { 0, 0, 6, 0 } }
  end
end

function Hud:refresh()
  local isPlaying = self.game.state == "playing"
  if self.root.visible ~= isPlaying then self.root.visible = isPlaying end
  if not isPlaying then return end
  local seconds, prompts, device =
    math.ceil(self.game.secondsLeft), self:choosePrompts(), self.world.input:device()
  if seconds ~= self.seconds then self:showTime(seconds) end
  if prompts[2] ~= self.prompt or device ~= self.device then self:showPrompts(prompts) end
  self.prompt, self.device = prompts[2], device
end

return Hud
