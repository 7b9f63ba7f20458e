-- Replaces a world's state with a saved game's. It raises what is wrong with one, and the caller then undoes it all.
local Behaviours = require "tumble.runtime.behaviours"
local Events = require "tumble.runtime.events"
local Journal = require "tumble.runtime.journal"
local Pipeline = require "tumble.runtime.pipeline"
local Reader = require "tumble.saves.reader"
local Timers = require "tumble.runtime.timers"
local coreState = require "tumble.ffi.core_state"
local damage = require "tumble.saves.damage"
local elements = require "tumble.saves.elements"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local journal = require "tumble.saves.journal"
local parts = require "tumble.saves.parts"
local props = require "tumble.runtime.props"
local prototypes = require "tumble.ffi.prototypes"
local sources = require "tumble.ffi.sources"
local subscribed = require "tumble.saves.subscribed"
local subscriptions = require "tumble.runtime.subscriptions"
local textFile = require "tumble.ffi.text_file"
local tweens = require "tumble.saves.tweens"

---A script may lie outside the game's folder, but a stranger must not be able to name just any file.
---@param world tumble.World
---@param path string
---@return boolean
local function mayRun(world, path)
  local isNamed = not world:_faultOfFile(path) or world:_scripting().modules.chunks["@" .. path]
  return isNamed and sources.read(world, path) ~= nil
end

---Runs the files that have not yet run.
---@param world tumble.World
---@param files any[]
---@return string[] gone the paths of those that the game no longer has
---@return string? fault of the first that failed
local function runFiles(world, files)
  local modules, gone, fault = world:_scripting().modules, {}, nil
  for _, file in ipairs(files) do
    local path = damage.expect(damage.list(file, "a file").path, "string", "a file's path")
    if path:find("%z") or not mayRun(world, path) then
      table.insert(gone, path)
    else
      local ok, failure = pcall(modules.load, modules, path)
      fault = fault or not ok and tostring(failure) or nil
    end
  end
  return gone, fault
end

---Ends all that the game has set up, with no word to its scripts. What a spec or the editor has set up stays.
---@param world tumble.World
---@return tumble.Handler[] handlers of those, which have yet to listen again
local function clearScripts(world)
  local scripting, handlers = world:_scripting(), {}
  local events, origins = scripting.events, scripting.modules.origins
  local function isHosts(fn)
    return prototypes.of(fn)
      and not origins[prototypes.of(fn)]
      and not errors.isInternal(debug.getinfo(fn, "S"))
  end
  for _, subscription in ipairs(subscribed(scripting)) do
    local isKept = isHosts(subscription.handler) and not subscription.owner
    if isKept and subscription.event then table.insert(handlers, subscription) end
    if not isKept or subscription.event then subscriptions.cancel(subscription) end
  end
  for name, action in pairs(events.actions) do
    if not isHosts(action) then events.actions[name] = nil end
  end
  tweens.stopAll(scripting)
  events.byEntity, events.stayWanters = {}, {}
  scripting.behaviours:forgetAll()
  for _, trait in ipairs { "Tilemap", "TileLayer" } do
    for _, owner in ipairs(world:_having(trait)) do
      world:_tell("entityEnding", owner)
    end
  end
  for name in next, world do
    if type(name) ~= "string" or not world:_isOwnField(name) then rawset(world, name, nil) end
  end
  return handlers
end

---@param reader tumble.SaveReader
---@param saved any[]
local function readActors(reader, saved)
  local scripting = reader.world:_scripting()
  for place, description in ipairs(saved) do
    local entity, path =
      parts.readEntity(reader, damage.list(description, "a behaviour").entity), description.path
    local actor =
      { entity = entity, path = damage.expect(path, "string", "its path"), ended = false, place = 0 }
    actor.instance = damage.expect(reader:value(description.instance), "table", "an instance")
    actor.props = description.props and damage.expect(reader:value(description.props), "table", "its props")
    actor.hasFailedToStart, actor.subscriptions = description.hasFailedToStart and true, {}
    for i, reference in ipairs(damage.list(description.subscriptions, "its subscriptions")) do
      actor.subscriptions[i] = parts.readSubscription(reader, reference)
    end
    if not entity.alive or reader:descriptionOf(description.instance).type ~= "table" then
      damage.raise("a behaviour needs an entity and an instance")
    end
    actor.ended = not (scripting.modules.versions[path] and entity.Script and entity.Script.path == path)
    reader.actors[place] = actor
  end
end

---A prop that is new takes its default, as does a number, text or flag that neither play nor the scene had changed.
---@param actor tumble.Actor
---@param defaults table
local function takeNewDefaults(actor, defaults)
  local given, old = actor.entity.Script.props, actor.props or {}
  for name, default in pairs(defaults) do
    local current, wasAtFirst = rawget(actor.instance, name), rawget(old, name)
    local isUntouched = rawequal(current, wasAtFirst) and type(current) ~= "table" and given[name] == nil
    if isUntouched then Behaviours.setProp(actor, name, props.copy(default)) end
  end
end

---@param reader tumble.SaveReader
---@param saved any[]
local function enrolActors(reader, saved)
  local behaviours, isAffected = reader.world:_scripting().behaviours, {}
  for _, file in ipairs(reader.files) do
    isAffected[file.path] = file.isAffected
  end
  for place, actor in ipairs(reader.actors) do
    if behaviours.byEntity[actor.entity] then damage.raise("an entity has two behaviours") end
    if not actor.ended then
      behaviours:classOf(actor.path)
      if isAffected[actor.path] then takeNewDefaults(actor, behaviours:defaultsOf(actor.path)) end
      behaviours:enrol(actor)
      if not saved[place].isNew then behaviours.startedCount = #behaviours.actors end
    end
  end
end

---@param reader tumble.SaveReader
---@param list any[]
local function subscribe(reader, list)
  local scripting = reader.world:_scripting()
  for _, item in ipairs(list) do
    local class = getmetatable(item)
    if item.entry then damage.raise("a subscription is there twice") end
    if item.handler and class == Timers.Timer and not item.owner.ended then
      -- Its frames begin with the function that was last called in its place, which need not be its own.
      if reader.restarted[item.thread] then item.thread = coroutine.create(item.handler) end
      scripting.timers:setAt(item, reader.dueTicks[item])
    elseif item.handler and class == Events.Handler then
      scripting.events:listen(item)
    elseif item.handler and class == Pipeline.Stage then
      scripting.pipeline:insert(item)
    end
    if item.tie and item.entry then item.tie[item] = true end
  end
  for _, actor in ipairs(reader.actors) do
    if actor.ended then subscriptions.cancelAll(actor) end
  end
end

---@param reader tumble.SaveReader
---@param saved any
---@param into table
---@param isAllowed? fun(key: any, item: any): boolean
local function readFields(reader, saved, into, isAllowed)
  for _, field in ipairs(damage.list(saved, "a list of fields")) do
    local setter = reader.files[damage.list(field, "a field")[3]]
    if not (setter and setter.isAffected) then
      local key, item = reader:value(field[1]), reader:value(field[2])
      if key ~= nil and rawequal(key, key) and (not isAllowed or isAllowed(key, item)) then
        rawset(into, key, item)
      end
    end
  end
end

---@param reader tumble.SaveReader
---@param saved table
local function readScene(reader, saved)
  local world, scene = reader.world, reader.world:_scene()
  local path = saved.scene and damage.expect(saved.scene, "string", "the scene")
  local text = path and not world:_faultOfFile(path) and sources.read(world, path)
  -- A reload pairs them with the entities of the file as it is now.
  local handles = text
      and textFile.digest(text) == saved.sceneDigest
      and damage.list(saved.sceneHandles, "handles")
    or {}
  for _, handle in ipairs(handles) do
    damage.count(handle, "a handle")
  end
  scene:resume(path, damage.count(saved.sceneTick, "the scene's tick"), heap.exempt(handles))
  world.sceneData = damage.expect(reader:value(saved.sceneData), "table", "the scene's data")
end

---@param reader tumble.SaveReader
---@param saved table
---@param pending any TbEventList *
local function readEvents(reader, saved, pending)
  local events, departed = reader.world:_scripting().events, {}
  events.pending, events.parties = saved.parties and pending, {}
  for i = 1, saved.parties and 4 * pending.count or 0 do
    local spelt = damage.list(saved.parties, "the parties")[i]
    events.parties[i] = (spelt ~= false or i % 4 == 1) and parts.readEntity(reader, spelt)
  end
  for i, spelt in ipairs(damage.list(saved.departed, "the departed")) do
    departed[i] = parts.readEntity(reader, spelt)
  end
  coreState.setDeparted(reader.world, departed)
end

---@param reader tumble.SaveReader
---@param saved table
local function readWorld(reader, saved)
  local world, settings, loops = reader.world, damage.list(saved.settings, "the settings"), {}
  world:_resumeClock(damage.list(saved.clock, "the clock"), settings)
  world.input:_resume(damage.list(saved.input, "the input"))
  readScene(reader, saved)
  readFields(
    reader,
    saved.fields,
    world,
    function(key) return type(key) ~= "string" or not world:_isOwnField(key) end
  )
  for i, reference in ipairs(damage.list(saved.loops, "the loops")) do
    if reader:descriptionOf(reference).type ~= "voice" then damage.raise("a loop must be a voice") end
    loops[i] = reader:value(reference)
  end
  world.sound:_resumeMix(
    damage.list(saved.mix, "the mix"),
    function(spelt) return parts.readEntity(reader, spelt) end
  )
  world.sound:_resume(loops, saved.music and damage.list(saved.music, "the music"))
end

---@param world tumble.World
---@param saved table
---@param core string
---@return string[] losses
local function replaceState(world, saved, core)
  (world --[[@as tumble.Game]]):_noteJump()
  local scripting, handlers = world:_scripting(), clearScripts(world)
  local pending = world:_stepPhysics(0)
  local fault = coreState.replace(world, core)
  if fault then error(fault, 0) end
  local reader, list = Reader.new(world, saved), {}
  fault = world:_tell("entitiesAdded")
  if fault then reader:lose("%s", fault) end
  readActors(reader, damage.list(saved.actors, "the behaviours"))
  readWorld(reader, damage.list(saved.world, "the world"))
  readEvents(reader, saved.world, pending)
  readFields(reader, saved.globals, scripting.modules.globals)
  scripting:loadActions()
  readFields(
    reader,
    saved.actions,
    scripting.events.actions,
    function(name, action) return type(name) == "string" and type(action) == "function" end
  )
  for i, reference in ipairs(damage.list(saved.subscriptions, "the subscriptions")) do
    list[i] = parts.readSubscription(reader, reference)
  end
  local addJournal = journal.read(reader, saved.journal)
  local addElements = elements.readAll(reader, saved.ui)
  local resumeTweens = tweens.read(reader, saved.tweens)
  reader:finish()
  addElements()
  resumeTweens()
  for _, handler in ipairs(handlers) do
    if not handler.entity or handler.entity.alive then scripting.events:listen(handler) end
  end
  enrolActors(reader, saved.actors or {})
  subscribe(reader, list)
  scripting.events.journal = Journal.new()
  addJournal(scripting.events.journal)
  return reader.losses
end

---@param world tumble.World
---@param saved table
---@param core string
---@return string[] losses what the game no longer has a match for
return function(world, saved, core)
  local scripting = world:_scripting()
  saved.files = damage.list(saved.files, "the files")
  scripting.modules:forgetAll()
  scripting.behaviours.classes = {}
  local gone, fault = runFiles(world, saved.files)
  -- A file that is first required in play may need the game to be under way.
  if fault and pcall(replaceState, world, saved, core) then
    gone, fault = runFiles(world, saved.files)
  end
  if fault then error(fault, 0) end
  local losses = replaceState(world, saved, core)
  for i, path in ipairs(gone) do
    table.insert(losses, i, ("the game no longer has %s"):format(path))
  end
  -- Compiled code has upvalues built in.
  jit.flush()
  return losses
end
