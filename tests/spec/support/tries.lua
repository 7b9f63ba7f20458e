-- Assertions for a scene that is tried from many starts, since one start may pass by luck.
local tries = {}

-- `fails(k)` must be false for each k from 1 to `count`.
function tries.never(count, fails)
  local failed = {}
  for k = 1, count do
    if fails(k) then table.insert(failed, k) end
  end
  if failed[1] then
    error(("of %d tries, these went wrong: %s"):format(count, table.concat(failed, " ")), 2)
  end
end

return tries
