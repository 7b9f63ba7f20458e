-- Tweens in a saved game.
local Tweens = require "tumble.runtime.tweens"
local damage = require "tumble.saves.damage"
local tracks = require "tumble.runtime.tween_tracks"

local tweens = {}

---@param writer tumble.SaveWriter
---@param tween tumble.Tween
---@param description table
function tweens.describe(writer, tween, description)
  description.type = tween.entry and not tween:isOrphan() and "tween" or "spent"
  if description.type == "spent" then return end
  local starts = tween.tracks and {}
  for _, track in ipairs(tween.tracks or {}) do
    starts[#starts + 1] = writer:values { track.key, tracks.startOf(track), track.last }
  end
  description.owner, description.endsWithScene = writer.actorPlaces[tween.owner], tween.tie and true
  description.target, description.goals = writer:value(tween.target), writer:value(tween.goals)
  description.ease, description.onDone =
    writer:value(tween.ease, "ease"), writer:value(tween.handler, "onDone")
  description.times, description.pingPong = writer:value(tween.times), tween.pingPong
  description.whilePaused, description.isWaiting = tween.whilePaused, tween.isWaiting
  description.length, description.age, description.tracks = tween.length, tween.age, starts
  description.followers = writer:values(tween.followers)
  description.caller = writer:isGames(tween.caller) and writer:value(tween.caller) or nil
end

---@param writer tumble.SaveWriter
---@param scripting tumble.Scripting
---@return table[] references in the order that they run
function tweens.describeAll(writer, scripting)
  local list = {}
  for _, entry in ipairs(scripting.tweens.roster.entries) do
    if entry.item then
      writer:enter(entry.item.owner and entry.item.owner.path or "the world")
      list[#list + 1] = writer:value(entry.item)
    end
  end
  return list
end

---It stays blank until all that it names has been read.
---@param reader tumble.SaveReader
---@return tumble.Tween
function tweens.make(reader)
  local tween = Tweens.blank()
  tween.scripting = reader.world:_scripting()
  return tween
end

---@param reader tumble.SaveReader
---@param list any
---@return tumble.Tween[]
local function tweensIn(reader, list)
  local found = {}
  for _, reference in ipairs(damage.list(list, "a list of tweens")) do
    if reader:descriptionOf(reference).type == "tween" then found[#found + 1] = reader:value(reference) end
  end
  return found
end

---@param reader tumble.SaveReader
---@param description table
---@param tween tumble.Tween
---@return fun() resume to call once the reader has finished
local function read(reader, description, tween)
  local target, goals, starts = reader:value(description.target), reader:value(description.goals), {}
  local options = { pingPong = description.pingPong, whilePaused = description.whilePaused }
  options.ease, options.times = reader:value(description.ease), reader:value(description.times)
  options.onDone = reader:value(description.onDone)
  for i, spelt in ipairs(damage.list(description.tracks, "a tween's tracks")) do
    starts[i] = reader:values(spelt)
  end
  tween.length = math.max(1, damage.count(description.length, "a tween's length"))
  tween.age = damage.expect(description.age, "number", "a tween's age")
  tween.isWaiting, tween.followers = description.isWaiting == true, tweensIn(reader, description.followers)
  tween.owner = description.owner
    and (reader.actors[description.owner] or damage.raise("a tween has no owner"))
  local isCallerKept = description.caller
    and not reader:fileOf(reader:descriptionOf(description.caller)).isEdited
  tween.caller = isCallerKept and reader:value(description.caller) or nil
  return function()
    local all, list, isListed = tween.scripting.tweens, {}, {}
    -- Writing the game has warned of a target that it could not have.
    if target == nil then return end
    if tween.entry then damage.raise("a tween is there twice") end
    all:define(tween, target, goals, options)
    for i, start in ipairs(starts) do
      if isListed[start[1]] then damage.raise("a tween has a field twice") end
      -- Of the runtime's own objects, it may move only what a script could have.
      if reader.library.nameOf[target] then tracks.new(target, start[1], target[start[1]], start[3]) end
      list[i], isListed[start[1]] = tracks.new(target, start[1], start[2], start[3]), true
    end
    if description.tracks then tween:take(list) end
    tween.entry = all.roster:add(tween)
    if description.endsWithScene then
      tween.tie = reader.world:_scene().endings
      tween.tie[tween] = true
    end
  end
end

---@param reader tumble.SaveReader
---@param saved any from `describeAll`
---@return fun() resume to call once the reader has finished
function tweens.read(reader, saved)
  local resumers = {}
  for _, reference in ipairs(damage.list(saved, "the tweens")) do
    local description = reader:descriptionOf(reference)
    if description.type == "tween" then
      resumers[#resumers + 1] = read(reader, description, reader:value(reference))
    end
  end
  return function()
    for _, resume in ipairs(resumers) do
      resume()
    end
  end
end

---@param scripting tumble.Scripting
function tweens.stopAll(scripting)
  for _, entry in ipairs(scripting.tweens.roster.entries) do
    if entry.item then entry.item:stop() end
  end
end

return tweens
