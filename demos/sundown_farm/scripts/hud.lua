-- What is shown during play: the list, the clock, where to go, and what the keys would do.
local farm = require "lib.farm"
local jobs = require "lib.jobs"
local space = require "lib.space"
local style = require "lib.style"

local GRAVITY = 9.81
local DOT_TIME = 0.05 -- seconds of flight from one dot of the arc to the next

---@class farm.Hud: tumble.Behaviour
---@field news? { text: string, time: number }
local Hud = {}

function Hud:start()
  self.game = farm.script(self.world, "game")
  self.world:on(
    "jobDone",
    function(done) self.news = { text = "✓ " .. done.text, time = self.world.time } end
  )
end

---@param g tumble.Graphics
function Hud:drawList(g)
  local y, nextJob = 24, self.game:nextJob()
  style.paper(g, 14, 14, 236, 36 + 22 * #jobs)
  for i, job in ipairs(jobs) do
    local count, isNext = self.game.counts[i], job == nextJob
    local isDone = count == job.goal
    local text = { size = 14, color = isDone and style.FADED or isNext and style.RED or style.INK }
    g:circle(
      32,
      y + 9,
      7,
      { color = isDone and style.GREEN or text.color, stroke = not isDone and 1.5 or nil }
    )
    g:text(job.text, 47, y, text)
    if isDone then
      g:text("✓", 32, y + 2, { size = 12, bold = true, align = "center" })
      g:line(45, y + 9, 49 + g:measure(job.text, text), y + 9, style.FADED)
    elseif job.goal > 1 then
      g:text(count .. "/" .. job.goal, 240, y + 1, { size = 13, color = text.color, align = "right" })
    end
    if isNext then
      g:text(job.hint, 47, y + 18, { size = 11, color = style.INK })
      y = y + 16
    end
    y = y + 22
  end
end

---@param g tumble.Graphics
function Hud:drawClock(g)
  local x, left = g.width - 150, self.game.secondsLeft
  style.paper(g, x, 14, 136, 54)
  g:circle(x + 28, 36, 11, "#f2a032")
  g:text(
    style.clock(left),
    x + 122,
    20,
    { size = 26, bold = true, align = "right", color = left < 30 and style.RED or style.INK }
  )
  g:rectangle(x + 14, 55, 108, 5, { color = "#e2cfae", radius = 2 })
  g:rectangle(x + 14, 55, 108 * left / self.game.dayLength, 5, { color = "#f2a032", radius = 2 })
end

---Bobs over the next job, or waits at the side of the screen that it lies toward.
---@param g tumble.Graphics
---@param place tumble.Entity
function Hud:drawPointer(g, place)
  local x, y, z = g:position(place)
  local sx, sy = g:project(x, y + 0.55, z)
  local bob, dx, dy = 4 * math.sin(self.world.time * 6), 0, 1
  if not sx or sx < 20 or sx > g.width - 20 then
    local camera = assert(self.world:camera(3))
    local bearing = space.yawOf(x - camera.Transform.x, z - camera.Transform.z)
    dx, dy = space.turnBetween(camera.Camera3D.yaw, bearing) > 0 and -1 or 1, 0
    sx, sy = g.width / 2 + dx * (g.width / 2 - 16), g.height / 2
  end
  sx, sy = sx + bob * dx, math.max(30, math.min(g.height - 70, sy)) + bob * dy
  local backX, backY = sx - 20 * dx, sy - 20 * dy
  local arrow = { sx, sy, backX + 12 * dy, backY + 12 * dx, backX - 12 * dy, backY - 12 * dx }
  g:polygon(arrow, style.GOLD)
  g:polygon(arrow, { color = style.INK, stroke = 2 })
end

---Dots the path that a throw would take, and rings what it would hit.
---@param g tumble.Graphics
---@param farmer farm.Farmer
function Hud:drawArc(g, farmer)
  local held, vx, vy, vz = assert(farmer.held), farmer:aim()
  local x, y, z = g:position(held)
  local exclude = held.script:parts()
  for _ = 1, 40 do
    local dx, dy, dz = vx * DOT_TIME, (vy - GRAVITY * DOT_TIME / 2) * DOT_TIME, vz * DOT_TIME
    local reach = math.sqrt(dx * dx + dy * dy + dz * dz)
    local hit = self.world:raycast3D(x, y, z, dx, dy, dz, { maxDistance = reach, exclude = exclude })
    x, y, z, vy = x + dx, y + dy, z + dz, vy - GRAVITY * DOT_TIME
    local sx, sy = g:project(hit and hit.x or x, hit and hit.y or y, hit and hit.z or z)
    if sx and sy then g:circle(sx, sy, hit and 9 or 2, { opacity = 0.85, stroke = hit and 2.5 }) end
    if hit then return end
  end
end

---@param farmer? farm.Farmer
---@return string[][]?
function Hud:choosePrompts(farmer)
  local function key(action) return self.world.input:label(action) end
  if not farmer then return { { key("jump"), "Brake" }, { key("use"), "Get out" } } end
  if farmer.held then return { { key("throw"), "Throw" }, { key("use"), "Put down" } } end
  local name = farmer.offered and farmer.offered.script.name
  if name then return { { key("use"), (name == "truck" and "Drive the " or "Pick up the ") .. name } } end
  local egg, place = self.world:tagged("egg")[1], farmer.entity.Transform
  if egg and not farmer.isCrouched and space.distance(egg, place.x, place.z) < 5 then
    return { { key("crouch"), "Hold to crouch" } }
  end
end

---@param g tumble.Graphics
function Hud:draw(g)
  local world = self.world
  if not self.game or not farm.isPlaying(world) or world.paused then return end
  local farmer = world:find("farmer") and farm.script(world, "farmer")
  local place = self.game:nextJob().place(world, farmer and farmer.held, not farmer)
  if farmer and farmer.held then self:drawArc(g, farmer) end
  self:drawList(g)
  self:drawClock(g)
  if place then self:drawPointer(g, place) end

  local prompts = self:choosePrompts(farmer)
  if prompts then style.prompts(g, g.width / 2, g.height - 44, prompts) end
  local age = self.news and world.time - self.news.time or math.huge
  if age < 2.5 then
    local look = { size = 28, bold = true, align = "center", color = style.GOLD, outline = style.INK }
    look.opacity = math.min(1, 2 * (2.5 - age))
    g:text(self.news.text, g.width / 2, 40 + 30 * math.exp(-10 * age), look)
  end
end

return Hud
