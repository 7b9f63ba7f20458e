-- Tweens, which move fields of any table to new values. They count whole ticks, so they replay exactly.
local Roster = require "tumble.util.roster"
local bound = require "tumble.util.bound"
local copy = require "tumble.util.shallow_copy"
local easing = require "tumble.ffi.easing"
local errors = require "tumble.ffi.errors"
local ordered = require("tumble.runtime.order").quietPairs
local setOf = require "tumble.util.set_of_words"
local subscriptions = require "tumble.runtime.subscriptions"
local tracks = require "tumble.runtime.tween_tracks"
local value = require "tumble.ffi.value"
local view = require "tumble.ffi.world.view"

---@class tumble.TweenOptions
---@field ease? tumble.Ease|fun(t: number): number "linear"
---@field delay? number seconds before it begins
---@field after? fun() what another tween returned. This one waits until that is done
---@field times? number how often it plays: 1, or math.huge for ever
---@field pingPong? boolean each time, it goes there and comes back
---@field whilePaused? boolean it goes on during a pause too
---@field onDone? fun(self: any) is called at its end, unless it was cancelled

---@class tumble.Tween: tumble.Subscription
---@field owner? tumble.Actor with which it ends
---@field target table
---@field goals table
---@field ease string|fun(t: number): number
---@field length integer ticks from one end to the other
---@field times number
---@field pingPong boolean
---@field whilePaused boolean
---@field age integer ticks since it began, and so negative during its delay
---@field isWaiting boolean for another to be done
---@field followers tumble.Tween[] that wait for this
---@field tracks? tumble.TweenTrack[] once it has begun, less those that newer tweens have taken
---@field setAt integer the tick in which it was set going, which it does not count
---@field entry? tumble.RosterEntry until it ends
local Tween = {}
Tween.__index = Tween

---@class tumble.Tweens
---@field roster tumble.Roster in the order that they were made
---@field package movers table<table, table<any, tumble.Tween>> by target and key
---@field private scripting tumble.Scripting
local Tweens = { Tween = Tween }
Tweens.__index = Tweens

local OPTIONS = setOf "ease delay after times pingPong whilePaused onDone"
local NONE = {}

---@param scripting tumble.Scripting
---@return tumble.Tweens
function Tweens.new(scripting)
  return setmetatable({ scripting = scripting, roster = Roster.new(), movers = {} }, Tweens)
end

---@param tween tumble.Tween
---@return tumble.Tween[] followers
local function retire(tween)
  local tweens, followers = tween.scripting.tweens, tween.followers
  if not tween.entry then return NONE end
  tweens.roster:remove(tween.entry)
  local movers = tweens.movers[tween.target]
  for _, track in ipairs(tween.tracks or NONE) do
    movers[track.key] = nil
  end
  if movers and next(movers) == nil then tweens.movers[tween.target] = nil end
  if tween.tie then tween.tie[tween] = nil end
  tween.entry, tween.tracks, tween.followers = nil, nil, NONE
  return followers
end

---Also stops all that wait for it.
function Tween:stop()
  local list = { self }
  for _, tween in ipairs(list) do
    local followers = retire(tween)
    table.move(followers, 1, #followers, #list + 1, list)
  end
end

---@param key any
---@package
function Tween:giveUp(key)
  local kept = {}
  for _, track in ipairs(self.tracks) do
    if track.key ~= key then kept[#kept + 1] = track end
  end
  self.tracks = kept
  if not kept[1] then self:stop() end
end

---Takes these fields from any older tweens.
---@param list tumble.TweenTrack[]
function Tween:take(list)
  local all = self.scripting.tweens.movers
  local movers = all[self.target] or {}
  self.tracks = list
  for _, track in ipairs(list) do
    local older = movers[track.key]
    all[self.target], movers[track.key] = movers, self
    if older then older:giveUp(track.key) end
  end
end

---@return tumble.TweenTrack[] from where the fields are now
---@package
function Tween:plan()
  local list = {}
  for key, goal in ordered(self.goals) do
    list[#list + 1] = tracks.new(self.target, key, self.target[key], goal)
  end
  return list
end

---@package
function Tween:setGoing()
  self.isWaiting, self.setAt = false, self.scripting.world.tick
  if self.age == 0 and not self:isOrphan() then self:take(self:plan()) end
end

---@return boolean
function Tween:isOrphan() return self.owner and self.owner.ended or view.isStale(self.target) end

---@return number share of the way
---@return boolean isDone
---@private
function Tween:progress()
  local legs, length = self.pingPong and 2 or 1, self.length
  if self.age >= length * legs * self.times then return self.pingPong and 0 or 1, true end
  local place = (self.age - 1) % (length * legs) + 1
  if place == length then return 1, false end
  local share = (easing[self.ease] or self.ease)((place > length and 2 * length - place or place) / length)
  if type(share) ~= "number" or share - share ~= 0 then
    errors.fail("tween: its ease must return a finite number, not %s", tostring(share))
  end
  return share, false
end

---@package
function Tween:advance()
  self.age = self.age + 1
  if self.age == 0 then self:take(self:plan()) end
  if self.age <= 0 then return end
  local share, isDone = self:progress()
  -- LuaJIT cannot compile a short loop within the loop over all tweens, and few have more than two fields.
  local list, target = self.tracks or NONE, self.target
  if list[1] then target[list[1].key] = tracks.valueAt(list[1], share) end
  if list[2] then target[list[2].key] = tracks.valueAt(list[2], share) end
  for i = 3, #list do
    target[list[i].key] = tracks.valueAt(list[i], share)
  end
  if not isDone or not self.entry then return end
  local guard = self.scripting.guard
  for _, follower in ipairs(retire(self)) do
    if follower.entry and not guard:call(follower.setGoing, follower) then follower:stop() end
  end
  if self.handler then self.handler(self.owner and self.owner.instance) end
end

---@param seconds any
---@param name string
---@return integer ticks
---@private
function Tweens:ticksIn(seconds, name)
  errors.expect(seconds, "number", "tween", name)
  if seconds < 0 or seconds - seconds ~= 0 then
    errors.fail("tween: %s must be finite and 0 or more, not %s", name, seconds)
  end
  return math.min(math.max(0, math.ceil(seconds / self.scripting.world.dt - 1e-6)), 2 ^ 40)
end

---@param options tumble.TweenOptions
local function checkOptions(options)
  errors.checkOptions(options, OPTIONS, "tween")
  local ease, times = options.ease or "linear", options.times or 1
  if type(ease) ~= "function" and not easing[ease] then
    errors.fail('tween: no ease "%s"%s', tostring(ease), errors.options(ease, errors.namesIn(easing)))
  end
  if times ~= math.huge and (type(times) ~= "number" or times % 1 ~= 0 or times < 1) then
    errors.fail("tween: times must be a whole number from 1, or math.huge, not %s", tostring(times))
  end
  errors.expect(options.onDone or print, "function", "tween", "onDone")
  errors.expect(options.pingPong or false, "boolean", "tween", "pingPong")
  errors.expect(options.whilePaused or false, "boolean", "tween", "whilePaused")
end

---Gives a blank tween all but its owner and its place in time.
---@param tween tumble.Tween
---@param target table
---@param fields table
---@param options tumble.TweenOptions
function Tweens:define(tween, target, fields, options)
  errors.expect(target, "table", "tween", "the target")
  errors.expect(fields, "table", "tween", "the fields")
  if value.isEntity(target) then
    errors.fail("tween: give one of the entity's traits, such as entity.Transform")
  end
  checkOptions(options)
  tween.scripting, tween.target, tween.goals = self.scripting, target, {}
  for key, goal in ordered(fields) do
    tween.goals[key] = type(goal) == "table" and not getmetatable(goal) and copy(goal) or goal
  end
  tween.ease, tween.times, tween.handler = options.ease or "linear", options.times or 1, options.onDone
  tween.pingPong, tween.whilePaused = options.pingPong or false, options.whilePaused or false
end

---@return tumble.Tween
function Tweens.blank()
  return setmetatable({ kind = "tween", followers = {}, isWaiting = true, setAt = -1 }, Tween)
end

---@param after any
---@return tumble.Tween? leader unless it has ended
local function leaderOf(after)
  if after == nil then return nil end
  local state = type(after) == "function" and select(2, bound.open(after))
  -- What had ended when the game was saved has no kind.
  if not state or state.kind ~= "tween" and state.kind ~= "" then
    errors.fail("tween: after must be what another tween returned")
  end
  return state.entry and state or nil
end

---@param owner? tumble.Actor
---@param target table
---@param fields table
---@param seconds number
---@param options? tumble.TweenOptions
---@return tumble.Tween
function Tweens:start(owner, target, fields, seconds, options)
  options = options or NONE
  local tween = Tweens.blank()
  self:define(tween, target, fields, options)
  tween.owner, tween.length = owner, math.max(1, self:ticksIn(seconds, "seconds"))
  tween.age = 0 - self:ticksIn(options.delay or 0, "delay")
  local leader = leaderOf(options.after)
  -- A mistake is told at its own line, even if the tween is to begin later.
  if leader or tween.age < 0 then tween:plan() end
  if leader then
    table.insert(leader.followers, tween)
  else
    tween:setGoing()
  end
  tween.entry = self.roster:add(tween)
  return tween
end

---@param owner tumble.Actor
---@param ... any as for `start`
---@return fun() cancel
function Tweens:startFor(owner, ...) return (subscriptions.note(self:start(owner, ...))) end

---One that fails is stopped, so that it fails once.
---@param isPaused boolean
function Tweens:advance(isPaused)
  local entries, guard, tick = self.roster.entries, self.scripting.guard, self.scripting.world.tick
  for i = 1, #entries do
    local tween = entries[i].item
    if tween and tween:isOrphan() then
      tween:stop()
    elseif tween and not tween.isWaiting and tween.setAt ~= tick and (tween.whilePaused or not isPaused) then
      if not guard:call(tween.advance, tween) then tween:stop() end
    end
  end
end

return Tweens
