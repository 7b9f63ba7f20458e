-- Undo, redo and the selection.
local needs = require "editor.commands.needs"
local picking = require "editor.view.picking"

---@type table<string, editor.Command>
local commands = {}

---@param editor editor.Editor
---@param step 1|-1
local function travel(editor, step)
  local from, to = editor.history.current, editor.history:peek(step) --[[@as editor.Version]]
  editor:rewrite((step < 0 and from or to).rewrite, step)
  editor:show(to)
  editor.history:move(step)
  editor:select(step < 0 and from.selectedBefore or to.selectedAfter or {})
  editor.gesture = nil
end

---@param step 1|-1
---@param verb string
---@param keys string[]
---@return editor.Command
local function traveller(step, verb, keys)
  return {
    title = verb,
    keys = keys,
    needs = function(editor)
      return needs.editing(editor)
        or not editor.history:peek(step) and ("Nothing to %s."):format(verb:lower())
        or nil
    end,
    run = function(editor)
      local label = (step < 0 and editor.history.current or editor.history:peek(step)).label
      editor:say(("%s: %s"):format(verb, label))
      travel(editor, step)
    end,
  }
end

commands["edit.undo"] = traveller(-1, "Undo", { "ctrl+z" })
commands["edit.redo"] = traveller(1, "Redo", { "ctrl+shift+z", "ctrl+y" })

commands["edit.beginGesture"] = { run = function(editor) editor.gesture = editor.gesture or {} end }

commands["edit.endGesture"] = {
  run = function(editor, given)
    if given.cancel and editor.gesture and editor.history.current.gesture == editor.gesture then
      travel(editor, -1)
      editor.history:dropRedo()
    end
    editor.gesture = nil
  end,
}

---@param editor editor.Editor
---@param keys editor.Key[]
---@param mode? "add"|"toggle"
local function choose(editor, keys, mode)
  local isNamed, chosen = {}, {}
  for _, key in ipairs(keys) do
    isNamed[key] = true
  end
  for _, key in ipairs(mode and editor.selection or {}) do
    if not isNamed[key] then chosen[#chosen + 1] = key end
  end
  for _, key in ipairs(keys) do
    if not (mode == "toggle" and editor.isSelected[key]) then chosen[#chosen + 1] = key end
  end
  editor:select(chosen)
end

commands["select.set"] = {
  run = function(editor, given)
    local keys = { unpack(given.keys or {}) }
    for _, id in ipairs(given.ids or {}) do
      keys[#keys + 1] = editor:keyOf(editor:world():find(id))
        or error(('No entity has the id "%s".'):format(id), 0)
    end
    choose(editor, keys, given.mode)
  end,
}

commands["select.all"] = {
  title = "Select all",
  keys = { "ctrl+a" },
  run = function(editor)
    local keys = {}
    for i, entry in ipairs(editor.outline.entries) do
      keys[i] = entry.uid
    end
    editor:select(keys)
  end,
}

commands["select.none"] =
  { title = "Select nothing", keys = { "escape" }, run = function(editor) editor:select {} end }

-- With `deeper`, a click on what is selected goes on to what lies behind it.
commands["select.at"] = {
  run = function(editor, given)
    local keys, place = picking.at(editor, given.x, given.y), 1
    for i, key in ipairs(keys) do
      if given.deeper and key == editor:primary() then place = i % #keys + 1 end
    end
    choose(editor, { keys[place] }, given.mode)
  end,
}

commands["select.box"] = {
  run = function(editor, given) choose(editor, picking.within(editor, unpack(given.box)), given.mode) end,
}

return commands
