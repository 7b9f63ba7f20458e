-- Every action of the editor, by name. Menus, keys, panels and specs all go through these.
local errors = require "tumble.ffi.errors"

---@class editor.Command
---@field name? string
---@field title? string with one, it is in the palette and needs no arguments
---@field keys? string[] such as "ctrl+shift+z"
---@field needs? fun(editor: editor.Editor): string? why it cannot run now
---@field isOn? fun(editor: editor.Editor): any
---@field run fun(editor: editor.Editor, given: table): any

local registry = {
  ---@type editor.Command[]
  all = {},
  ---@type table<string, editor.Command>
  byName = {},
  ---@type table<string, editor.Command>
  byKey = {},
}

for _, group in ipairs {
  "file",
  "conflict",
  "edit",
  "clipboard",
  "create",
  "entity",
  "prefab",
  "open_prefab",
  "field",
  "animation",
  "node",
  "transform",
  "view",
  "layer",
  "play",
} do
  local commands = require("editor.commands." .. group)
  for _, name in ipairs(errors.namesIn(commands)) do
    local command = commands[name]
    command.name, registry.byName[name] = name, command
    table.insert(registry.all, command)
    for _, key in ipairs(command.keys or {}) do
      registry.byKey[key] = command
    end
  end
end

return registry
