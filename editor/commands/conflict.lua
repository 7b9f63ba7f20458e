-- The answers when there are two versions of a file: the editor's and the disk's. The one that loses is copied first.
local DiskFile = require "editor.model.disk_file"
local Outline = require "editor.model.outline"
local disk = require "editor.model.files.disk"
local upkeep = require "editor.model.upkeep"
local reloadPlay = require "editor.play.reloading"

---@type table<string, editor.Command>
local commands = {}

---@param editor editor.Editor
---@param scene table another version, read afresh
---@return editor.Key[] selection those that have the same ids in it
local function carrySelection(editor, scene)
  local outline, selection = Outline.new(scene), {}
  for _, key in ipairs(editor.selection) do
    local entry = editor.outline.byUid[key]
    entry = entry and outline.byId[entry.node.id]
    selection[#selection + 1] = entry and entry.uid
  end
  return selection
end

commands["file.takeTheirs"] = {
  run = function(editor, given)
    local file, edits = editor.files[given.file], editor:unsaved()[given.file]
    local ok, fault = pcall(function()
      local read = file:parse(given.text)
      if given.file == "game" then editor.stage:show(editor.outline, read) end
    end)
    file.fault = not ok and tostring(fault) or nil
    editor:noteDiskFault()
    if not ok then error(fault, 0) end
    if edits then disk.keepCopy(editor, file.path, edits, "your edits to") end
    file:adopt(given.text)
    local selection = given.file == "scene" and carrySelection(editor, file.value) or nil
    -- A step of its own, which the rest of a drag can neither join nor cancel.
    editor.gesture = nil
    editor:commit(
      "Reload " .. file.path,
      { [given.file] = file.value, selection = selection, mayBreak = true }
    )
    file.reload, editor.backedUp = editor.history.current, nil
    if editor.play then reloadPlay(editor, { [file.path] = file.text }) end
  end,
}

commands["file.keepMine"] = {
  run = function(editor, given)
    local file = editor.files[given.file]
    file:giveUp(editor, given.text)
    file:adopt(given.text)
    file:waiveComments()
  end,
}

---@param editor editor.Editor
---@param given { offer?: editor.Offer }
---@return editor.Offer
local function offered(editor, given)
  return given.offer or upkeep.findOffer(editor) or error("No unsaved work was left.", 0)
end

---The edits are copied whatever the answer, since even a recovery may be undone.
---@param editor editor.Editor
---@param offer editor.Offer
local function settle(editor, offer)
  for _, name in ipairs(DiskFile.NAMES) do
    local text = offer.texts[name]
    if text then disk.keepCopy(editor, editor.files[name].path, text, "your edits to") end
  end
  editor.recovery:claim(offer.leftover)
  editor.backedUp = nil
  upkeep.backUp(editor)
end

commands["file.recover"] = {
  run = function(editor, given)
    local offer, change = offered(editor, given), {}
    for name, text in pairs(offer.texts) do
      change[name] = editor.files[name]:parse(text)
    end
    for _, name in ipairs(offer.changed) do
      local file = editor.files[name]
      if file.bytes then file:giveUp(editor, file.bytes) end
    end
    editor:commit("Recover", { scene = change.scene, game = change.game, mayBreak = true })
    settle(editor, offer)
    editor.view:survey(editor.stage.world)
  end,
}

commands["file.discardRecovery"] = {
  run = function(editor, given) settle(editor, offered(editor, given)) end,
}

return commands
