-- The curves that an Animator has, as functions from the share of the time to the share of the way.
local C = require("tumble.ffi.library").C

---@alias tumble.Ease "linear"|"step"|"in"|"out"|"inOut"|"sine"|"back"|"bounce"

---@type table<string, fun(t: number): number>
local easing = {}

for name in ("linear step in out inOut sine back bounce"):gmatch("%S+") do
  local kind = C["TB_EASE_" .. name:gsub("%u", "_%0"):upper()]
  easing[name] = function(t) return (C.tb_ease(kind, t)) end
end

return easing
