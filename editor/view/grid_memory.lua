-- Keeps a game's grid as it was last set, from one run of the editor to the next. It lies outside the game's folder.
local Recovery = require "editor.model.files.recovery"
local authoring = require "tumble.ffi.authoring"
local spell = require "editor.json.print"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

local gridMemory = {}

local FORMAT, VERSION = "tumble grid", 1

---@param editor editor.Editor
---@return string
function gridMemory.fileOf(editor)
  return ("%s/grids/%s.json"):format(editor.recoveryFolder, Recovery.digest(editor.root))
end

---@param editor editor.Editor
function gridMemory.keep(editor)
  local view = editor.view
  local kept = { format = FORMAT, version = VERSION, snaps = view.snaps }
  kept.step2D, kept.step3D = view.steps[2], view.steps[3]
  local ok, fault = pcall(authoring.write, gridMemory.fileOf(editor), spell(kept))
  if not ok then editor:say("The grid will not be remembered: " .. tostring(fault), true) end
end

---@param editor editor.Editor
function gridMemory.recall(editor)
  local kept = value.parse(textFile.read(gridMemory.fileOf(editor)) or "")
  if type(kept) ~= "table" or kept.format ~= FORMAT or kept.version ~= VERSION then return end
  editor.view.snaps = kept.snaps == true
  for dimensions = 2, 3 do
    local step = kept["step" .. dimensions .. "D"]
    editor.view.steps[dimensions] = type(step) == "number" and math.max(step, 0) or nil
  end
end

return gridMemory
