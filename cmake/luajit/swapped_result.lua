-- Crashes a LuaJIT that lacks upstream's 5e3c45c4. Its table iterator returns a pointer and an index in two
-- registers, and where a loop wants them the other way round, it swaps only their lower halves.
-- The body of this loop means nothing, but makes the register allocator want just that.
local function visit(set, a, b)
  local matches = 0
  for key, item in pairs(set) do
    if key == a then matches = matches + 1 end
    b[item] = 1
    a[2] = key
    a, b = b, a
    if key == a then matches = matches + 1 end
    a[2] = key
  end
  return matches
end

-- Which loop gets compiled depends on the order of the keys and on chance, so one round is not enough.
for round = 1, 100 do
  jit.flush()
  local set = { ["a" .. round] = 1, ["b" .. round] = 2, ["c" .. round] = 3 }
  for _ = 1, 2000 do
    assert(visit(set, { 1, 2 }, { 1, 2 }) == 0)
  end
end
