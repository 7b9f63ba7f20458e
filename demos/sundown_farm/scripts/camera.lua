-- Orbits the farmer or looks through their eyes, follows the truck, and drifts round the yard on the title.
local farm = require "lib.farm"

local MOUSE_TURN, STICK_TURN = 0.003, 2.6 -- radians a count, and a second

-- Fields of Camera3D.
local VIEWS = {
  title = { mode = "orbit", distance = 21, offsetX = -4, offsetY = 3, avoidWalls = false, pitch = -0.17 },
  walking = {
    mode = "orbit",
    distance = 5.5,
    offsetX = 0.9,
    offsetY = 1.95,
    avoidWalls = true,
    pitch = -0.16,
  },
  crouching = { mode = "orbit", distance = 3.4, offsetX = 0.3, offsetY = 0.8, pitch = -0.08 },
  eyes = { mode = "firstPerson", offsetX = 0, offsetY = 1.5 },
  lowEyes = { mode = "firstPerson", offsetX = 0, offsetY = 0.8 },
  cheering = { mode = "orbit", distance = 4, offsetX = 0, offsetY = 1.3, pitch = -0.15 },
  driving = { mode = "follow", distance = 8.5, offsetX = 0, offsetY = 2, pitch = -0.13 },
}

---@class farm.Camera: tumble.Behaviour
---@field isFirstPerson boolean
---@field view? table
local Camera = { props = { isFirstPerson = false } }

---@param amount number metres
function Camera:shake(amount) self.entity.Camera3D.shake = math.max(self.entity.Camera3D.shake, amount) end

---@return table view
---@return string target
function Camera:choose()
  local farmer, state = self.world:find("farmer"), farm.script(self.world, "game").state
  if state == "title" then return VIEWS.title, "terrain" end
  if not farmer then return VIEWS.driving, "truck" end
  if state == "won" then return VIEWS.cheering, "farmer" end
  local isLow = farmer.script.isCrouched
  if self.isFirstPerson then return isLow and VIEWS.lowEyes or VIEWS.eyes, "farmer" end
  return isLow and VIEWS.crouching or VIEWS.walking, "farmer"
end

---@param dt number
function Camera:look(dt)
  local input, lens = self.world.input, self.entity.Camera3D
  local right, down = input:motion()
  lens.yaw = lens.yaw - right * MOUSE_TURN - input:axis("lookX") * STICK_TURN * dt
  local pitch = lens.pitch - down * MOUSE_TURN - input:axis("lookY") * STICK_TURN * dt / 2
  lens.pitch = math.max(-1.2, math.min(self.isFirstPerson and 1.2 or 0.3, pitch))
  if input:pressed("view") then self.isFirstPerson = not self.isFirstPerson end
end

---@param dt number
function Camera:update(dt)
  local lens, view, target = self.entity.Camera3D, self:choose()
  if view ~= self.view then
    self.view, lens.target = view, target
    for field, value in pairs(view) do
      lens[field] = value
    end
  end
  if view == VIEWS.title then
    lens.yaw = 0.2 + 0.12 * math.sin(self.world.time / 5)
  elseif view == VIEWS.cheering then
    lens.yaw = assert(self.world:find("farmer")):heading() + math.pi + 0.15 * math.sin(self.world.time)
  elseif not farm.isPlaying(self.world) then
    lens.yaw = lens.yaw + 0.4 * dt
  elseif view ~= VIEWS.driving then
    self:look(dt)
  end
end

return Camera
