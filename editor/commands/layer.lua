-- The game's physics layers, and which of them collide.
local layout = require "editor.json.layout"
local needs = require "editor.commands.needs"
local nodes = require "editor.model.nodes"
local layers = require "editor.model.layers"

---@type table<string, editor.Command>
local commands = {}

---@param game table
---@param key "layers"|"ignore"
---@param items table
---@return table game
local function withList(game, key, items)
  return layout.with(game, key, items[1] and layout.revise(game[key], items))
end

---Renames a layer everywhere in game.json and the scene. With no new name, its colliders go to Default.
---@param editor editor.Editor
---@param label string
---@param old string
---@param new? string
local function replace(editor, label, old, new)
  local game, names, ignored, edits = editor.history.current.game, {}, {}, {}
  if old == "Default" then error("Every game has the layer Default.", 0) end
  layers.check(game, old)
  for _, name in ipairs(game.layers) do
    names[#names + 1] = name ~= old and name or new
  end
  for _, pair in ipairs(game.ignore or {}) do
    local a, b = pair[1] ~= old and pair[1] or new, pair[2] ~= old and pair[2] or new
    if a and b then ignored[#ignored + 1] = { a, b } end
  end
  for _, entry in ipairs(editor.outline.entries) do
    for _, trait in ipairs { "Collider2D", "Collider3D" } do
      if layout.isObject(entry.node[trait]) and entry.node[trait].physicsLayer == old then
        edits[entry.uid] = function(node)
          return nodes.set(editor.stage, node, trait, "physicsLayer", new or "Default")
        end
      end
    end
  end
  game = withList(withList(game, "layers", names), "ignore", ignored)
  editor:commit(label, { game = game, scene = editor.outline:rewrite(edits) })
end

commands["layer.add"] = {
  needs = needs.editingScene,
  run = function(editor, given)
    local game = editor.history.current.game
    local names = layout.plain(game.layers) or { "Default" }
    names[#names + 1] = given.name
    editor:commit("Add layer", { game = withList(game, "layers", names) })
  end,
}

commands["layer.rename"] = {
  needs = needs.editingScene,
  run = function(editor, given) replace(editor, "Rename layer", given.name, given.to) end,
}

commands["layer.remove"] = {
  needs = needs.editingScene,
  run = function(editor, given) replace(editor, "Remove layer", given.name) end,
}

commands["layer.collide"] = {
  needs = needs.editingScene,
  run = function(editor, given)
    local game, ignored = editor.history.current.game, {}
    layers.check(game, given.a)
    layers.check(game, given.b)
    if layers.collide(game, given.a, given.b) == given.collide then return end
    for _, pair in ipairs(game.ignore or {}) do
      if not layers.isPair(pair, given.a, given.b) then ignored[#ignored + 1] = layout.plain(pair) end
    end
    if not given.collide then ignored[#ignored + 1] = { given.a, given.b } end
    editor:commit("Change what collides", { game = withList(game, "ignore", ignored) })
  end,
}

return commands
