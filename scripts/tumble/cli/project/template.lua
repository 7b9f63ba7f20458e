-- Makes a game's folder from a template, with the files that text editors complete from.
local definitions = require "tumble.cli.completion.definitions"
local errors = require "tumble.ffi.errors"
local files = require "tumble.util.files"
local json = require "dkjson"
local jsonSchema = require "tumble.cli.completion.json_schema"
local library = require "tumble.ffi.library"
local path = require "pl.path"

local template = {}

local TEMPLATES = library.folder .. "/templates/"

-- Every path in these is from the game's folder, so that the folder can move.
local EDITOR_SETTINGS = {
  [".luarc.json"] = [[
{
  "runtime.version": "LuaJIT",
  "workspace.library": [".tumble", "${3rd}/busted/library", "${3rd}/luassert/library"],
  "workspace.checkThirdParty": false,
  "type.weakNilCheck": true,
  "diagnostics.disable": ["need-check-nil"]
}
]],
  [".vscode/settings.json"] = [[
{
  "json.schemas": [
    { "fileMatch": ["game.json"], "url": "./.tumble/game.schema.json" },
    { "fileMatch": ["scenes/**/*.json"], "url": "./.tumble/scene.schema.json" },
    { "fileMatch": ["prefabs/**/*.json"], "url": "./.tumble/prefab.schema.json" }
  ]
}
]],
}

---Writes .tumble/ afresh, and those of the editors' settings that the game lacks.
---@param folder string
function template.refresh(folder)
  local root = files.absolute(folder)
  if not path.isfile(root .. "/game.json") then error(folder .. " has no game.json", 0) end
  files.write(root .. "/.tumble/tumble.lua", definitions.text())
  for _, kind in ipairs(jsonSchema.KINDS) do
    files.write(("%s/.tumble/%s.schema.json"):format(root, kind), jsonSchema.text(kind))
  end
  for name, text in pairs(EDITOR_SETTINGS) do
    if not path.exists(root .. "/" .. name) then files.write(root .. "/" .. name, text) end
  end
end

---@param root string
---@return string title as JSON: "Star Hop" for star_hop
local function titleOf(root)
  local words = (" " .. path.basename(root)):gsub("[_-]+", " "):gsub(" %l", string.upper)
  return json.quotestring(words:sub(2))
end

---@param root string
---@param name string of the template
local function fill(root, name)
  for _, file in ipairs(files.list(TEMPLATES .. name)) do
    local contents = files.read(TEMPLATES .. name .. "/" .. file)
    if file == "game.json" then
      contents = contents:gsub('("title": )%b""', function(key) return key .. titleOf(root) end)
    end
    files.write(root .. "/" .. file, contents)
  end
  template.refresh(root)
end

---Raises an error, and writes nothing, if the folder has anything in it but dot files.
---@param folder string
---@param name string of the template
function template.start(folder, name)
  local root, names = files.absolute(folder), files.namesIn(TEMPLATES)
  if errors.nearest(name, names) ~= name then
    error(('there is no template "%s"%s'):format(name, errors.options(name, names)), 0)
  end
  if path.isfile(root) then error(folder .. " is a file; name a new folder", 0) end
  for _, present in ipairs(path.isdir(root) and files.namesIn(root) or {}) do
    if not present:find("^%.") then error(folder .. " is not empty; name a new folder", 0) end
  end
  local isFilled, fault = pcall(fill, root, name)
  if isFilled then return end
  -- Half a game would stand in the way of the next try.
  for _, made in ipairs(files.namesIn(TEMPLATES .. name)) do
    pcall(files.remove, root .. "/" .. made)
  end
  error(fault, 0)
end

return template
