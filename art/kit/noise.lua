-- Seeded noise, the same on every run.
local noise = {}

---@param value integer
---@return integer
local function scramble(value)
  -- The factor is small enough that a double holds the product exactly.
  value = bit.tobit(bit.bxor(value, bit.rshift(value, 16)) * 0x2c1b3d)
  value = bit.tobit(bit.bxor(value, bit.rshift(value, 13)) * 0x297a2d)
  return bit.bxor(value, bit.rshift(value, 15))
end

---An unrelated number for each point of a grid.
---@param seed integer
---@param x integer
---@param y? integer
---@return number # from 0 to 1
function noise.hash(seed, x, y)
  return scramble(scramble(scramble(seed + 0x51ed27) + x) + (y or 0)) / 2 ^ 32 + 0.5
end

---@param seed integer
---@return fun(low?: number, high?: number): number # the next number between two, or between 0 and 1
function noise.random(seed)
  local count = 0
  return function(low, high)
    count, low, high = count + 1, low or 0, high or 1
    return low + (high - low) * noise.hash(seed, count)
  end
end

---Smooth noise that repeats when u or v grows by 1, so that a picture of it tiles.
---@param seed integer
---@param u number
---@param v number
---@param cells integer how many bumps fit across
---@return number # from 0 to 1
function noise.smooth(seed, u, v, cells)
  local x, y = math.floor(u * cells), math.floor(v * cells)
  local s, t = u * cells - x, v * cells - y
  s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
  local x0, x1, y0, y1 = x % cells, (x + 1) % cells, y % cells, (y + 1) % cells
  local above = noise.hash(seed, x0, y0) * (1 - s) + noise.hash(seed, x1, y0) * s
  local below = noise.hash(seed, x0, y1) * (1 - s) + noise.hash(seed, x1, y1) * s
  return above * (1 - t) + below * t
end

---Layers of smooth noise, each twice as fine and half as strong as the last. It tiles too.
---@param seed integer
---@param u number
---@param v number
---@param cells integer of the coarsest layer
---@param layers integer
---@return number # from 0 to 1, mostly near 0.5
function noise.fractal(seed, u, v, cells, layers)
  local sum = 0
  for layer = 1, layers do
    sum = sum + noise.smooth(seed + 101 * layer, u, v, cells * 2 ^ (layer - 1)) / 2 ^ layer
  end
  return sum / (1 - 0.5 ^ layers)
end

return noise
