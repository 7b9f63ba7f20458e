-- Takes the files that have changed into the game that is being played, from its present tick or from its start.
local importers = require "tumble.importers"
local realTime = require "tumble.ffi.real_time"
local sources = require "tumble.ffi.sources"
local takes = require "editor.play.takes"

---@param play editor.Play
---@param given? table<string, string>
---@return string[] faults
---@return string[] applied
---@return boolean hasNewShapes an asset that the simulation reads has changed, and the old one is gone
local function reloadWorld(play, given)
  local hasNewShapes, began = false, realTime()
  local unhook = play.world:_hook(
    "assetChanged",
    function(kind) hasNewShapes = hasNewShapes or importers.BY_KIND[kind].affectsPlay == true end
  )
  local faults, applied = play.world:_reload(given)
  unhook()
  play.run.deedSeconds = play.run.deedSeconds + realTime() - began
  return faults, applied, hasNewShapes
end

---@param editor editor.Editor
---@param given? table<string, string> texts to use in place of the disk's
return function(editor, given)
  local play = editor.play --[[@as editor.Play]]
  local run, tick = play.run, play:destination()
  if not given and not sources.isStale(play.world) then return end
  play:pinSources()
  -- New bindings let go of the keys, and the tape must hear of that.
  if given and given["game.json"] then play.world.input:releaseKeys() end
  -- A file has changed if it differs from its latest version, which a rewound world may not have met yet.
  local later = takes.editsAfter(play.take, run.tick)
  run:revise(later)
  local faults, applied, hasNewShapes = reloadWorld(play, given)
  if faults[1] and faults[1] ~= play.reloadFaults[1] then editor:say(table.concat(faults, "\n"), true) end
  if applied[1] then editor:say("Reloaded " .. table.concat(applied, ", ")) end
  play.reloadFaults = faults

  local texts, edit = sources.texts(play.world), { texts = {} }
  for _, path in ipairs(applied) do
    edit.texts[path] = texts[path]
  end
  edit.outline = given and edit.texts[play.take.scene] and not faults[1] and editor.outline or nil
  run.outline = edit.outline or run.outline
  run:bind(play.take)

  local isMended = applied[1] and play.fault and not play:isRewound()
  local goesOn = play:isLive() or isMended
  if isMended then
    play.fault, play.isRunning = nil, true
  end
  if hasNewShapes or next(edit.texts) and not (goesOn or editor.appliesFromHere) then
    return play:applyFromStart(edit, goesOn)
  end
  if next(edit.texts) then
    play:change(takes.withEdit(play.take, tick, edit), tick)
    play.fault = nil
  end
  if play.goal then
    play:seek(tick, true)
  elseif faults[1] or next(later.texts) then
    -- A file that failed may have run in part.
    play:straighten()
  end
end
