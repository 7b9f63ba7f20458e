-- Brings into the processor's cache what a batch of behaviours will likely read: each instance, its entity's proxy
-- and its Transform. Calls that jump from script to script would wait for each of those in turn. A short loop that
-- takes one step along the chain waits for many at once.
local reached = {}

---@param items any[]
---@param skipped integer
---@param count integer
---@param key string
local function follow(items, skipped, count, key)
  -- A table is two pieces of memory. This reads its head, and the next loop its fields.
  for i = 1, count do
    local item = items[skipped + i]
    reached[i] = type(item) == "table" and getmetatable(item) ~= nil and item
  end
  for i = 1, count do
    reached[i] = reached[i] and rawget(reached[i], key)
  end
end

---@param instances (table|false)[]
---@param first integer
---@param last integer
return function(instances, first, last)
  local count = last - first + 1
  follow(instances, first - 1, count, "entity")
  follow(reached, 0, count, "_transform")
  for i = 1, count do
    reached[i] = reached[i] and reached[i].x
  end
end
