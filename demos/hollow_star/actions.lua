---@type table<string, fun(ctx: tumble.ActionContext)>
local actions = {}

function actions.takeStar(ctx) assert(ctx.world:find("game")).script:finish("won") end

return actions
