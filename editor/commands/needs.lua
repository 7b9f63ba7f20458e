-- Why a command cannot run now. Each gives nil if it can.
local needs = {}

---@param editor editor.Editor
---@return string?
function needs.editing(editor) return editor.play and "Stop the game first." or nil end

---@param editor editor.Editor
---@return string?
function needs.editingScene(editor)
  return editor.outer[1] and "Go back to the scene first." or needs.editing(editor)
end

---@param editor editor.Editor
---@return string?
function needs.playing(editor) return not editor.play and "Play the game first." or nil end

---@param editor editor.Editor
---@return string?
function needs.selection(editor) return not select(2, editor:primary()) and "Select an entity first." or nil end

---@param editor editor.Editor
---@return string?
function needs.editableSelection(editor) return needs.editing(editor) or needs.selection(editor) end

---@param editor editor.Editor
---@return string?
function needs.instance(editor)
  local entry = editor.outline.byUid[editor:primary()]
  return needs.editing(editor)
    or not (entry and type(entry.node.prefab) == "string") and "Select an instance of a prefab first."
    or nil
end

return needs
