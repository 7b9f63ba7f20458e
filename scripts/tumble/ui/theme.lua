-- Themes: their checks, and the look that one gives each element.
local assets = require "tumble.ffi.assets"
local errors = require "tumble.ffi.errors"
local fields = require "tumble.ui.fields"
local sources = require "tumble.ffi.sources"
local value = require "tumble.ffi.value"

---Besides these, it may have a look for each type of element.
---@class tumble.Theme
---@field version? integer
---@field all? tumble.Look
---@field styles? table<string, tumble.Look>
---@field [string] any

local theme = {}

local VERSION, DEEPEST_KEY, MOST_FAULTS = 1, 4, 20
local CONTROL = { background = "#ffffff14", padding = { 14, 8 }, gap = 16 }

---@type tumble.Theme
local BUILT_IN = {
  all = {
    color = "#f2f0f7",
    accent = "#ffcf5a",
    track = "#00000066",
    size = 20,
    radius = 6,
    ring = 2,
    gap = 8,
  },
  menu = {
    background = "#1d1b2af5",
    backdrop = "#00000073",
    radius = 12,
    padding = 24,
    gap = 10,
    minWidth = 280,
  },
  bar = { width = 160, height = 14, align = "center" },
  button = { background = "#ffffff1f", padding = { 18, 8 }, align = "center" },
  toggle = CONTROL,
  slider = CONTROL,
  choice = CONTROL,
  field = {
    background = "#00000066",
    border = "#ffffff33",
    borderWidth = 1,
    padding = { 12, 8 },
    minWidth = 200,
  },
  styles = {
    title = { size = 36, bold = true, align = "center" },
    hint = { size = 15, color = "#b3aec6", align = "center" },
    panel = { background = "#1d1b2ae6", radius = 10, padding = 12 },
  },
}
local NONE = {}

local SECTIONS = { "all", "styles", "version", unpack(errors.namesIn(fields.KINDS)) }

---@param world tumble.World
---@param name string
---@param given any that its rule accepts
---@return string? fault
function theme.faultOfFile(world, name, given)
  if given == nil then return nil end
  if name == "font" then
    for _, path in ipairs(type(given) == "table" and given or { given }) do
      local _, fault = assets.font(world, path)
      if fault then return fault end
    end
  elseif name == "skin" or name == "image" then
    return world:_faultOfFile(given)
  elseif name == "focusSound" or name == "pressSound" then
    return (select(2, assets.soundLength(world, given)))
  elseif fields.LOOK[name] == fields.LOOK.focused then
    return theme.faultOfFile(world, "skin", given.skin)
  end
end

---@param world tumble.World
---@param document table
---@return { reason: string, path: string }[] faults each with the keys that lead to it, joined by dots
local function survey(world, document)
  local faults = {}
  local function refuse(path, reason) table.insert(faults, { path = path, reason = reason }) end
  ---@return string[]
  local function namesIn(item, path)
    if type(item) == "table" and item[1] == nil then return errors.namesIn(item) end
    refuse(path, path .. ' must be a table of fields, such as { "color": "gold" }')
    return NONE
  end
  local function checkLook(look, path)
    for _, name in ipairs(namesIn(look, path)) do
      local fault, member = fields.faultOf(fields.LOOK, name, look[name])
      fault = fault or theme.faultOfFile(world, name, look[name])
      if fault then refuse(table.concat({ path, name, member }, "."), path .. ": " .. fault) end
    end
  end
  for _, key in ipairs(errors.namesIn(document)) do
    if key == "version" then
      if document.version ~= VERSION then
        refuse(key, "version must be 1; a later one needs a newer Tumble")
      end
    elseif key == "styles" then
      for _, name in ipairs(namesIn(document.styles, key)) do
        checkLook(document.styles[name], "styles." .. name)
      end
    elseif key == "all" or fields.KINDS[key] then
      checkLook(document[key], key)
    else
      refuse(key, ('no section "%s"%s'):format(key, errors.options(key, SECTIONS)))
    end
  end
  return faults
end

---@param json string that has no faults
---@return table<string, integer> lines of its keys, by their paths
local function linesOfKeys(json)
  local lines, keys, line, at, last = {}, {}, 1, 1, ""
  local kind, after = value.tokenAt(json, at)
  while kind ~= "end" do
    local token = json:sub(at, after - 1)
    if token == "{" or token == "}" then
      keys[#keys + (token == "{" and 1 or 0)] = token == "{" and "" or nil
    elseif token == ":" then
      keys[#keys] = tostring(value.parse(last))
      lines[table.concat(keys, ".", 1, math.min(#keys, DEEPEST_KEY + 1))] = line
    end
    last, line, at = kind == "string" and token or last, line + select(2, token:gsub("\n", "")), after
    kind, after = value.tokenAt(json, at)
  end
  return lines
end

---@param world tumble.World
---@param source string|table the path of a file, or what one would hold
---@return tumble.Theme? theme
---@return string? faults one a line, each with its file and line if it is from a file
function theme.read(world, source)
  local document = source --[[@as any]]
  if type(source) == "string" then
    local fault
    document, fault = sources.readDocument(world, source)
    if fault then return nil, fault end
  end
  local faults = type(document) == "table" and document[1] == nil and survey(world, document)
    or {
      {
        path = "",
        reason = 'a theme must be a table of sections, such as { "button": { "color": "gold" } }',
      },
    }
  if not faults[1] then
    return document --[[@as tumble.Theme]]
  end
  local lines, messages = type(source) == "string" and linesOfKeys(sources.read(world, source) or ""), {}
  for i = 1, math.min(#faults, MOST_FAULTS) do
    messages[i] = (lines and ("%s:%d: "):format(source, lines[faults[i].path] or 1) or "") .. faults[i].reason
  end
  return nil, table.concat(messages, "\n")
end

---@param chosen tumble.Theme
---@param style string
---@return string? fault
function theme.faultOfStyle(chosen, style)
  if (chosen.styles or NONE)[style] or BUILT_IN.styles[style] then return nil end
  local names = errors.namesIn(BUILT_IN.styles)
  for _, name in ipairs(errors.namesIn(chosen.styles or NONE)) do
    names[#names + 1] = not BUILT_IN.styles[name] and name or nil
  end
  return ('the theme has no style "%s"%s'):format(style, errors.options(style, names))
end

---@param look table
---@param layer? table
---@param only table<string, any> the fields to take
local function overlay(look, layer, only)
  for name, given in pairs(layer or NONE) do
    local isState = only[name] and only[name] == fields.LOOK.focused
    if isState then
      look[name] = look[name] or {}
      overlay(look[name], given, only)
    elseif only[name] then
      look[name] = given
    end
  end
end

---@param chosen tumble.Theme
---@param kind tumble.ElementType
---@param own tumble.ElementFields
---@param inherited? tumble.Look what its ancestors have said of text
---@return tumble.Look look
---@return tumble.Look? bequeathed to its children
function theme.lookOf(chosen, kind, own, inherited)
  local look, LOOK = {}, fields.LOOK
  local style, builtInStyle = (chosen.styles or NONE)[own.style], BUILT_IN.styles[own.style]
  overlay(look, BUILT_IN.all, LOOK)
  overlay(look, BUILT_IN[kind], LOOK)
  overlay(look, chosen.all, LOOK)
  local bequeathed = {}
  for _, layer in ipairs { inherited or NONE, chosen[kind] or NONE, builtInStyle or NONE, style or NONE, own } do
    overlay(look, layer, LOOK)
    if fields.KINDS[kind].flow then overlay(bequeathed, layer, fields.INHERITED) end
  end
  return look, bequeathed
end

return theme
