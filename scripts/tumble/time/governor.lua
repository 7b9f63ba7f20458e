-- Adaptive stepping: picks a strategy from what ticks cost. It reads no clock; the costs are handed in.

---@alias tumble.Strategy "standard"|"simplified"|"disabled"

---From the dearest to the cheapest.
---@type tumble.Strategy[]
local STRATEGIES = { "standard", "simplified", "disabled" }
---@type table<tumble.Strategy, integer>
local RANKS = { standard = 1, simplified = 2, disabled = 3 }

-- Costs are judged a spell at a time. One slow tick lies in one spell, so it never counts as overload.
local SPELL_SECONDS, SPELL_TICKS, HEAVY_SPELLS = 0.5, 4, 2
-- As shares of a tick's length. The gap between them keeps a load at either edge from flapping.
local HEAVY, LIGHT = 0.9, 0.6
-- In seconds. A recovery that does not last makes the next one wait longer.
local FIRST_WAIT, LONGEST_WAIT, BACKOFF, LASTING = 2, 128, 4, 10

---@class tumble.Spell
---@field ticks integer
---@field length number in seconds of real time
---@field cost number
---@field physics number

---@class tumble.Governor
---@field private dt number
---@field private rank integer of the strategy in force
---@field private best integer the rank that the game asked for, which recovery stops at
---@field private spell tumble.Spell
---@field private heavySpells integer in a row
---@field private calm number seconds for which there has been room for the next dearer strategy
---@field private wait number the calm that a recovery needs
---@field private sinceRecovery? number seconds, until the recovery has lasted
---@field private awakeAtOverload integer
local Governor = {}
Governor.__index = Governor
Governor.STRATEGIES, Governor.RANKS = STRATEGIES, RANKS

---@return tumble.Spell
local function newSpell() return { ticks = 0, length = 0, cost = 0, physics = 0 } end

---@param dt number
---@return tumble.Governor
function Governor.new(dt)
  local self = setmetatable({ dt = dt, best = 1, wait = FIRST_WAIT, awakeAtOverload = 0 }, Governor)
  self:begin(1)
  return self
end

---@param rank integer
---@return tumble.Strategy
---@private
function Governor:begin(rank)
  self.rank, self.spell, self.heavySpells, self.calm = rank, newSpell(), 0, 0
  return STRATEGIES[rank]
end

---The game has chosen a strategy. Overload may still lower it, but nothing raises it.
---@param strategy tumble.Strategy
function Governor:choose(strategy)
  self.best = RANKS[strategy]
  if self.best ~= self.rank then self:begin(self.best) end
end

---@param awake integer
---@return tumble.Strategy
---@private
function Governor:lower(awake)
  if self.sinceRecovery then self.wait = math.min(self.wait * BACKOFF, LONGEST_WAIT) end
  self.sinceRecovery, self.awakeAtOverload = nil, awake
  return self:begin(self.rank + 1)
end

---@param spell tumble.Spell
---@param awake integer
---@return tumble.Strategy?
---@private
function Governor:judge(spell, awake)
  local budget = spell.ticks * self.dt
  self.heavySpells = spell.cost > HEAVY * budget and self.heavySpells + 1 or 0
  if self.heavySpells >= HEAVY_SPELLS and self.rank < #STRATEGIES then return self:lower(awake) end

  self.sinceRecovery = self.sinceRecovery and self.sinceRecovery + spell.length
  if (self.sinceRecovery or 0) > LASTING then
    self.sinceRecovery, self.wait = nil, FIRST_WAIT
  end
  -- Full rate costs the physics of half rate over again. Disabled physics shows no cost, so it can only be
  -- tried, and that is worth doing early once most of the bodies have gone.
  self.calm = spell.cost + spell.physics < LIGHT * budget and self.calm + spell.length or 0
  local wait = 2 * awake < self.awakeAtOverload and FIRST_WAIT or self.wait
  if self.rank == self.best or self.calm < wait then return nil end
  self.sinceRecovery = 0
  return self:begin(self.rank - 1)
end

---Takes in one tick.
---@param cost number the seconds that it took
---@param physics number how many of those were physics
---@param awake integer bodies
---@return tumble.Strategy? change
function Governor:observe(cost, physics, awake)
  local spell = self.spell
  spell.ticks, spell.length = spell.ticks + 1, spell.length + math.max(cost, self.dt)
  spell.cost, spell.physics = spell.cost + cost, spell.physics + physics
  -- Only an even number of ticks shows what half rate costs.
  if spell.length < SPELL_SECONDS or spell.ticks < SPELL_TICKS or spell.ticks % 2 == 1 then return nil end
  self.spell = newSpell()
  return self:judge(spell, awake)
end

return Governor
