-- What a scene's OnCollision2D can name.
local actions = {}

---@param hit tumble.ActionContext
function actions.takeTreasure(hit)
  if not hit.other:hasTag("hero") then return end
  hit.self.Particles2D.speed = 400
  hit.self:burst(150)
  hit.world:emit("won")
  hit.self:destroy()
end

return actions
