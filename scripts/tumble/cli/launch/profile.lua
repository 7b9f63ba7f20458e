-- Where a run's time goes, by phase and by script. Each moment counts for one thing alone: the innermost.
local Guard = require "tumble.runtime.guard"
local PHASES = require("tumble.ffi.world")._PHASES
local Timers = require "tumble.runtime.timers"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local realTime = require "tumble.ffi.real_time"

---@class tumble.Account
---@field name string
---@field isScript? boolean
---@field seconds number
---@field calls integer
---@field worst number in any one tick
---@field lately number since the last tick ended

---@class tumble.Profile
---@field private world tumble.World
---@field private accounts tumble.Account[] phases in the order that they run
---@field private byName table<string, tumble.Account>
---@field private byFunction table<function, tumble.Account|false>
---@field private current? tumble.Account
---@field private since number
---@field private ticks integer
local Profile = {}
Profile.__index = Profile

local MOST_SCRIPTS = 20

---@param name string
---@param isScript? boolean
---@return tumble.Account
function Profile:account(name, isScript)
  if not self.byName[name] then
    self.byName[name] = { name = name, isScript = isScript, seconds = 0, calls = 0, worst = 0, lately = 0 }
    table.insert(self.accounts, self.byName[name])
  end
  return self.byName[name]
end

---@param account? tumble.Account that the time goes to from now on
---@return tumble.Account? previous
function Profile:switch(account)
  local now, previous = realTime(), self.current
  if previous then previous.lately = previous.lately + now - self.since end
  self.current, self.since = account, now
  return previous
end

---A game's function goes by its file and line. One of the runtime's has no account, unless it is a timer's.
---@param fn function
---@param argument any
---@return tumble.Account?
function Profile:accountOf(fn, argument)
  if self.byFunction[fn] == nil then
    local info = debug.getinfo(fn, "S")
    self.byFunction[fn] = not errors.isInternal(info)
      and self:account(("%s:%d"):format(info.short_src, info.linedefined), true)
  end
  local callback = fn == Timers.Timer.fire and argument.handler
  return self.byFunction[fn] or callback and self:accountOf(callback) or nil
end

---Physics times its own phases, so their share is taken from its account.
function Profile:endTick()
  local times, physics = self.world:stats().times, self.byName.physics
  for _, phase in ipairs(PHASES) do
    local share = math.min(times[phase], physics.lately)
    self.byName["physics: " .. phase].lately, physics.lately = share, physics.lately - share
  end
  self.ticks = self.ticks + 1
  self:settle()
end

---@private
function Profile:settle()
  for _, account in ipairs(self.accounts) do
    account.seconds, account.worst = account.seconds + account.lately, math.max(account.worst, account.lately)
    account.lately = 0
  end
end

---@param profile tumble.Profile
---@return metatable
local function timingGuard(profile)
  local Timing = setmetatable({}, Guard) --[[@as table]]
  Timing.__index = heap.exemptKind(Timing)
  function Timing.call(guard, fn, a, b, c)
    local account = profile:accountOf(fn, a)
    if not account then return Guard.call(guard, fn, a, b, c) end
    local outer = profile:switch(account)
    local ok = Guard.call(guard, fn, a, b, c)
    account.calls = account.calls + 1
    profile:switch(outer)
    return ok
  end
  function Timing:callEach(objects, first, last, method, argument, prepare)
    for i = first, last do
      local fn = objects[i] and objects[i][method]
      if fn and not (prepare and prepare(argument, objects[i])) then self:call(fn, objects[i], argument) end
    end
  end
  return Timing
end

---Times the world from now on.
---@param world tumble.World
---@return tumble.Profile
function Profile.new(world)
  local self = setmetatable({ world = world, accounts = {}, byName = {}, since = 0, ticks = 0 }, Profile)
  self.byFunction = setmetatable({}, { __mode = "k" })
  local scripting = world:_scripting()
  for _, entry in ipairs(scripting.pipeline:inOrder()) do
    local stage = entry.item
    self.byFunction[stage.handler] = stage.phase and self:account(stage.phase)
    for _, phase in ipairs(stage.phase == "physics" and PHASES or {}) do
      self:account("physics: " .. phase)
    end
  end
  scripting.pipeline:add(math.huge, function() self:endTick() end)
  setmetatable(scripting.guard, timingGuard(self))
  return self
end

---@return string table of the run so far
function Profile:report()
  self:settle()
  local phases, scripts, total, all = {}, {}, 0, { name = "scripts", seconds = 0 }
  for _, account in ipairs(self.accounts) do
    table.insert(account.isScript and scripts or phases, account)
    total, all.seconds = total + account.seconds, all.seconds + (account.isScript and account.seconds or 0)
  end
  table.insert(phases, 1, all)
  table.sort(scripts, function(a, b) return a.seconds > b.seconds end)
  local ticks = math.max(self.ticks, 1)
  local lines = {
    ("%d ticks took %.3f ms each, of the %.1f ms that a tick has"):format(
      self.ticks,
      1e3 * total / ticks,
      1e3 * self.world.dt
    ),
  }
  for _, group in ipairs { { "phase", phases }, { "script", scripts } } do
    lines[#lines + 1] = ("\n%9s %6s %9s %9s  %s"):format("ms/tick", "share", "worst ms", "calls", group[1])
    for _, account in ipairs { unpack(group[2], 1, math.min(#group[2], MOST_SCRIPTS)) } do
      lines[#lines + 1] = ("%9.3f %5.1f%% %9s %9s  %s"):format(
        1e3 * account.seconds / ticks,
        100 * account.seconds / math.max(total, 1e-12),
        account.worst and ("%.3f"):format(1e3 * account.worst) or "",
        account.isScript and account.calls or "",
        account.name
      )
    end
  end
  if #scripts > MOST_SCRIPTS then lines[#lines + 1] = ("and %d more"):format(#scripts - MOST_SCRIPTS) end
  return table.concat(lines, "\n")
end

return Profile
