-- Glides out from its place on the map and back.

---@class ember.Platform: tumble.Behaviour
---@field dx number
---@field dy number
---@field seconds number there and back
local Platform = { props = { dx = 0, dy = 0, seconds = 5 } }

function Platform:start()
  local function track(field, from, travel)
    local keys = { { time = 0, value = from }, { time = self.seconds / 2, value = from + travel } }
    return { field = field, ease = "sine", keys = keys }
  end
  local home = self.entity.Transform
  local tracks = { track("Transform.x", home.x, self.dx), track("Transform.y", home.y, self.dy) }
  self.entity:add("Animator", { mode = "pingPong", tracks = tracks })
end

return Platform
