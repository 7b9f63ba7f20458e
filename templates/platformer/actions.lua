-- What a scene's OnCollision2D can name.
local actions = {}

---@param hit tumble.ActionContext
function actions.takeCoin(hit)
  if not hit.other:hasTag("hero") then return end
  local x, y = hit.self:worldPosition()
  hit.world:burst(x, y, 16, { speed = 220, drag = 4, lifetime = 0.5, color = "#ffcf3f", shape = "circle" })
  hit.world:emit("coinTaken")
  hit.self:destroy()
end

---@param hit tumble.ActionContext
function actions.reachFlag(hit)
  if not hit.other:hasTag("hero") then return end
  local x, y = hit.self:worldPosition()
  hit.world:burst(
    x,
    y,
    120,
    { speed = 500, gravityY = 600, lifetime = 2, color = "#f2685c", shape = "square" }
  )
  hit.world:emit("won")
  hit.self:remove("OnCollision2D")
end

return actions
