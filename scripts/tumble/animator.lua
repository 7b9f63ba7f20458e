return { update = function(world, dt) end } -- luacheck: no unused args
