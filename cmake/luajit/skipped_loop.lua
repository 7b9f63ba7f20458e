-- Fails on a LuaJIT that lacks upstream's dad04f17. Compiled code that enters a `pairs` loop when the stack must
-- grow first skips the loop. So this enters one in a large frame, at many depths of a new stack.
local COUNT_KEYS = [[
  local set = { a = 1, b = 2, c = 3, d = 4 }
  return function()
    local keys%s = 0
    for _ in pairs(set) do keys = keys + 1 end
    return keys
  end]]
local countKeys = assert(load(COUNT_KEYS:format((", _"):rep(40))))()

local function countAfterCallToC()
  local _ = os.time()
  return (countKeys())
end

---@param depth integer
---@return integer
local function descend(depth) return (depth > 0 and descend(depth - 1) or countAfterCallToC()) end
jit.off(descend)

for _ = 1, 2000 do
  countKeys()
end
for run = 1, 10000 do
  assert(coroutine.wrap(descend)(run % 40) == 4, "a pairs loop was skipped")
end
