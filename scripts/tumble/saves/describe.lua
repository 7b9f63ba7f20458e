-- All of a game's Lua, and the runtime's own state, as plain data. resume.lua is its inverse.
local Writer = require "tumble.saves.writer"
local coreState = require "tumble.ffi.core_state"
local elements = require "tumble.saves.elements"
local errors = require "tumble.ffi.errors"
local journal = require "tumble.saves.journal"
local parts = require "tumble.saves.parts"
local sources = require "tumble.ffi.sources"
local subscribed = require "tumble.saves.subscribed"
local textFile = require "tumble.ffi.text_file"
local tweens = require "tumble.saves.tweens"

---@param writer tumble.SaveWriter
---@param scripting tumble.Scripting
---@return table[]
local function describeActors(writer, scripting)
  local list = {}
  for place, actor in ipairs(scripting.behaviours.actors) do
    if not actor.ended then
      writer:enter(("%s, on %s"):format(actor.path, tostring(actor.entity)))
      local own = {}
      for _, subscription in ipairs(actor.subscriptions or {}) do
        if parts.isActive(subscription) then own[#own + 1] = subscription end
      end
      list[#list + 1] = {
        entity = writer:value(actor.entity),
        path = actor.path,
        instance = writer:value(actor.instance),
        props = actor.props and writer:value(actor.props),
        isNew = place > scripting.behaviours.startedCount or nil,
        hasFailedToStart = actor.hasFailedToStart,
        subscriptions = own[1] and writer:values(own),
      }
      writer.actorPlaces[actor] = #list
    end
  end
  return list
end

---Each is its name, its value, and the file whose run set that.
---@param writer tumble.SaveWriter
---@param modules tumble.Modules
---@return any[][]
local function describeGlobals(writer, modules)
  local list, setters = {}, {}
  writer:enter("the globals")
  for file, description in ipairs(writer.files) do
    for name, global in pairs(modules.versions[description.path].globals) do
      if rawequal(rawget(modules.globals, name), global) then setters[name] = file end
      if rawget(modules.globals, name) == nil then
        list[#list + 1] = { writer:value(name), writer:value(nil) }
      end
    end
  end
  for name, global in next, modules.globals do
    local isOthers = setters[name] or modules.builtins[name] ~= nil
    if not rawequal(global, modules.builtins[name]) and (writer:canSave(global) or not isOthers) then
      list[#list + 1] = { writer:value(name), writer:value(global, name), setters[name] }
    end
  end
  return list
end

---@param writer tumble.SaveWriter
---@param scripting tumble.Scripting
---@return any[][]
local function describeActions(writer, scripting)
  local list, usual = {}, scripting.modules.loaded["actions.lua"] or {}
  writer:enter("the actions")
  for _, name in ipairs(errors.namesIn(scripting.events.actions)) do
    local action = scripting.events.actions[name]
    if action ~= usual[name] and writer:canSave(action) then
      list[#list + 1] = writer:values { name, action }
    end
  end
  return list
end

---@param writer tumble.SaveWriter
---@param world tumble.World
---@return table
local function describeWorld(writer, world)
  local scripting, scene, fields = world:_scripting(), world:_scene(), {}
  local events, sceneText = scripting.events, world.scene and sources.read(world, world.scene)
  writer:enter("the world")
  for name, field in next, world do
    if type(name) ~= "string" or not world:_isOwnField(name) then
      fields[#fields + 1] = { writer:value(name), writer:value(field, name) }
    end
  end
  local parties = events.pending and table.move(events.parties, 1, 4 * events.pending.count, 1, {})
  return {
    clock = world:_describeClock(),
    settings = {
      strategy = world.strategy,
      timeScale = world.timeScale,
      paused = world.paused,
      cursor = world.cursor,
    },
    scene = world.scene,
    sceneData = writer:value(world.sceneData),
    sceneTick = scene.tick,
    sceneDigest = sceneText and textFile.digest(sceneText),
    sceneHandles = scene.handles,
    fields = fields,
    parties = parties and writer:values(parties),
    departed = writer:values(coreState.departed(world)),
    input = world.input:_describe(),
    loops = writer:values(world.sound._loops),
    mix = world.sound:_describeMix(function(entity) return writer:value(entity) end),
    music = world.sound:_describeMusic(),
  }
end

---@param world tumble.World between two ticks
---@return table saved
---@return string[] losses what it could not have
return function(world)
  local scripting, writer = world:_scripting(), Writer.new(world)
  local saved = { files = writer.files, objects = writer.objects, actors = describeActors(writer, scripting) }
  saved.globals, saved.actions =
    describeGlobals(writer, scripting.modules), describeActions(writer, scripting)
  saved.tweens = tweens.describeAll(writer, scripting)
  saved.ui = elements.describeAll(writer, world.ui)
  saved.world, saved.subscriptions = describeWorld(writer, world), {}
  for _, subscription in ipairs(subscribed(scripting)) do
    writer:enter(subscription.owner and subscription.owner.path or "the world")
    -- The rest are a spec's, or the editor's.
    if subscription.owner or writer:canSave(subscription.handler) then
      table.insert(saved.subscriptions, writer:value(subscription))
    end
  end
  writer:flush()
  writer.isQuiet = true
  saved.journal = journal.describe(writer, scripting.events.journal)
  writer:finish()
  return saved, writer.losses
end
