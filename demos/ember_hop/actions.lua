local sparks = require "scripts.sparks"

---@type table<string, fun(ctx: tumble.ActionContext)>
local actions = {}

---@param ctx tumble.ActionContext
---@return ember.Game
local function gameOf(ctx) return ctx.world:find("game").script end

function actions.collect(ctx)
  if ctx.other.id ~= "hero" then return end
  sparks.burst(ctx.world, ctx.self, "#ffd75e")
  ctx.self:destroy()
  gameOf(ctx):countGem()
end

function actions.burn(ctx)
  if not ctx.other.alive or ctx.other.RigidBody2D.bodyType ~= "dynamic" then return end
  sparks.burst(ctx.world, ctx.other, "#ff9a4d")
  if ctx.other.id == "hero" then
    gameOf(ctx):loseLife()
  else
    ctx.other:destroy()
  end
end

function actions.launch(ctx)
  if not ctx.other.alive then return end
  ctx.other.RigidBody2D.vy = -780
  sparks.burst(ctx.world, ctx.self, "#8cf28c")
end

function actions.checkpoint(ctx)
  if ctx.other.id == "hero" then gameOf(ctx):reachFlag(ctx.self) end
end

return actions
