-- What the editor does unasked: it follows the files on the disk, and keeps unsaved work safe.
local DiskFile = require "editor.model.disk_file"
local Recovery = require "editor.model.files.recovery"
local reloadPlay = require "editor.play.reloading"
local sources = require "tumble.ffi.sources"

local upkeep = {}

---Unsaved work that an editor left, set against the files as they are now.
---@class editor.Offer
---@field leftover editor.Leftover
---@field texts table<string, string> those that differ from the disk's
---@field changed string[] names of the files that are not known to be as the edits found them

---@param editor editor.Editor
---@return editor.Offer?
function upkeep.findOffer(editor)
  local texts, leftover = editor.recovery:find()
  if not texts then
    return leftover and editor:say(leftover --[[@as string]], true)
  end
  ---@cast leftover editor.Leftover
  local offer = { leftover = leftover, texts = {}, changed = {} }
  for _, name in ipairs(DiskFile.NAMES) do
    local file = editor.files[name]
    if texts[name] and texts[name] ~= file.text then
      offer.texts[name] = texts[name]
      if leftover.bases[name] ~= Recovery.digest(file.bytes) then table.insert(offer.changed, name) end
    end
  end
  if next(offer.texts) then return offer end
  -- It was all saved before that editor ended.
  return os.remove(leftover.file) and upkeep.findOffer(editor) or nil
end

---Keeps unsaved work under the scene's name from now on, and offers any that is there already.
---@param editor editor.Editor
function upkeep.startRecovery(editor)
  editor.recovery = Recovery.new(editor.recoveryFolder, editor.root .. "/" .. editor.files.scene.path)
  editor.backedUp = nil
  local offer = not editor.question and upkeep.findOffer(editor)
  if not offer then return end
  local lines = { ("The editor closed with unsaved edits to %s."):format(editor.files.scene.path) }
  local recover = { label = "Recover them", command = "file.recover", given = { offer = offer } }
  local discard = { label = "Discard them", command = "file.discardRecovery", given = { offer = offer } }
  for _, name in ipairs(offer.changed) do
    local verb = offer.leftover.bases[name] and "has" or "may have"
    table.insert(lines, ("%s %s changed on the disk since."):format(editor.files[name].path, verb))
  end
  if offer.changed[1] then
    table.insert(lines, "Recovering the edits undoes that change. A copy is kept of what you do not choose.")
    recover.label, discard.label = "Recover my edits", "Keep the disk's"
  end
  editor.question = {
    text = table.concat(lines, "\n"),
    answers = offer.changed[1] and { discard, recover } or { recover, discard },
  }
end

---Edits to a prefab are offered when that is opened, which nobody might think to do.
---@param editor editor.Editor
function upkeep.offerPrefabs(editor)
  for _, asset in ipairs(editor.assets.list) do
    local path = asset.path
    if
      asset.kind == "prefab" and Recovery.new(editor.recoveryFolder, editor.root .. "/" .. path):latestFile()
    then
      local text = ("The editor closed with unsaved edits to the prefab %s."):format(path)
      local open = { label = "Open it", command = "prefab.open", given = { path = path } }
      editor:say(text .. " Open it to recover them.", true)
      editor.question = editor.question or { text = text, answers = { open, { label = "Later" } } }
    end
  end
end

---@param editor editor.Editor
function upkeep.backUp(editor)
  if editor.backedUp == editor.history.current and not editor.recovery:isDisturbed() then return end
  editor.backedUp = editor.history.current
  local texts, bases = editor:unsaved(), {}
  for name in pairs(texts) do
    local file = editor.files[name]
    bases[name] = not file:isReloadUndone(editor.history) and Recovery.digest(file.bytes) or nil
  end
  local ok, fault = pcall(editor.recovery.keep, editor.recovery, texts, bases)
  if not ok then editor:say("Unsaved edits would not survive a crash: " .. tostring(fault), true) end
end

---Takes in a change to the scene's own file or to game.json, or asks what to do about it. One that cannot be read
---is only reported, as it may be half written.
---@param editor editor.Editor
---@param isThorough? boolean to read the files even if they seem not to have changed
---@return boolean isAsking
function upkeep.followOwnFiles(editor, isThorough)
  for _, name in ipairs(DiskFile.NAMES) do
    local file = editor.files[name]
    local text = file:poll(isThorough)
    local given = text and { file = name, text = text }
    if text and editor:unsaved()[name] and pcall(file.parse, file, text) then
      editor:noteDiskFault()
      editor.question = {
        text = ("%s has changed on the disk, and you have unsaved edits to it.\n%s"):format(
          file.path,
          "A copy is kept of what you do not choose."
        ),
        answers = {
          { label = "Keep my edits", command = "file.keepMine", given = given },
          { label = "Take the disk's", command = "file.takeTheirs", given = given },
        },
      }
      return true
    end
    if text then editor:run("file.takeTheirs", given) end
  end
  editor:noteDiskFault()
  return false
end

---Call it several times a second.
---@param editor editor.Editor
---@param withAssets? boolean to look for new files too, which takes longer
function upkeep.poll(editor, withAssets)
  if editor.gesture then return end
  upkeep.backUp(editor)
  if editor.question or upkeep.followOwnFiles(editor) then return end
  local mayBeMended = withAssets and editor.assets:scan() and next(editor.stage.faults)
  if sources.isStale(editor.stage.world) or mayBeMended then
    editor.stage:invalidate()
    editor:show(editor.history.current)
  end
  for warning in editor.stage.world._nextWarning, editor.stage.world do
    if warning ~= (editor.log[#editor.log] or {}).text then editor:say(warning, true) end
  end
  if editor.play then reloadPlay(editor) end
end

return upkeep
