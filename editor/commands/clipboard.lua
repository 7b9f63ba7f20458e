-- Copy, cut and paste. The clipboard holds the text of a scene, so entities go between scenes and editors.
local Outline = require "editor.model.outline"
local anchors = require "editor.model.anchors"
local layout = require "editor.json.layout"
local meaning = require "editor.json.meaning"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local parse = require "editor.json.parse"
local poses = require "editor.model.poses"
local spell = require "editor.json.print"

---@type table<string, editor.Command>
local commands = {}

commands["clipboard.copy"] = {
  title = "Copy",
  keys = { "ctrl+c" },
  needs = needs.editableSelection,
  run = function(editor)
    local entities = layout.list()
    for i, entry in ipairs(editor.outline:topmost(anchors.withSelection(editor))) do
      entities[i] = poses.under(editor.stage, entry, nil)
    end
    editor.clipboard.write(spell { version = 1, entities = entities } .. "\n")
    editor:say(entities[2] and ("Copied %d entities"):format(#entities) or "Copied 1 entity")
  end,
}

commands["clipboard.cut"] = {
  title = "Cut",
  keys = { "ctrl+x" },
  needs = needs.editableSelection,
  run = function(editor)
    editor:select(anchors.withSelection(editor))
    return editor:run("clipboard.copy") and editor:run("entity.delete")
  end,
}

---@param text string
---@return editor.Outline
local function outlineOf(text)
  local ok, scene = pcall(parse, text)
  local outline = ok and layout.isObject(scene) and Outline.new(scene)
  if not (outline and outline.entries[1]) then
    error(
      'The clipboard holds no entities. Copy some first, or JSON such as { "entities": [{ "id": "a" }] }.',
      0
    )
  end
  meaning.ofFile(scene)
  if meaning.isFromNewerTumble(scene) then
    error(("The clipboard's entities have version %s; update Tumble."):format(scene.version), 0)
  end
  return outline
end

-- They go to the top level, at the places in the world that they had.
commands["clipboard.paste"] = {
  title = "Paste",
  keys = { "ctrl+v" },
  needs = needs.editing,
  run = function(editor)
    local pasted, originals = outlineOf(editor.clipboard.read()), {}
    for _, entry in ipairs(pasted.entries) do
      if not entry.parent then originals[#originals + 1] = entry end
    end
    local copies, selection = nodes.copies(pasted, originals, editor.outline)
    local ok, fault =
      pcall(editor.commit, editor, "Paste", { scene = editor.outline:insert(copies), selection = selection })
    if not ok then error("Nothing was pasted: " .. fault, 0) end
  end,
}

return commands
