-- The files in the game's folder that a scene can use.
local authoring = require "tumble.ffi.authoring"
local importers = require "tumble.importers"
local lfs = require "lfs"
local textFile = require "tumble.ffi.text_file"

---@alias editor.AssetKind "scene"|"prefab"|"map"|"tileset"|"sheet"|"script"|"image"|"mesh"|"sound"|"shader"

---@class editor.Asset
---@field path string
---@field kind editor.AssetKind

---@class editor.Assets
---@field list editor.Asset[] by kind, then by path
---@field private root string
---@field private sniffed table<string, { stamp: any, kind?: editor.AssetKind }>
local Assets = {}
Assets.__index = Assets

local MOST_FILES, MOST_DEPTH = 5000, 8
local RANKS = {
  scene = 1,
  prefab = 2,
  map = 3,
  tileset = 4,
  mesh = 5,
  sheet = 6,
  image = 7,
  script = 8,
  sound = 9,
  shader = 10,
}

---@param root string
---@return editor.Assets
function Assets.new(root)
  local self = setmetatable({ root = root, list = {}, sniffed = {} }, Assets)
  self:scan()
  return self
end

---Many things are JSON, and only a look inside tells them apart.
---@param file string
---@return editor.AssetKind?
local function sniff(file)
  local stream = io.open(file, "rb")
  if not stream then return nil end
  local start = textFile.decode(stream:read(8192) or "")
  stream:close()
  if start:find('"entities"%s*:') then return "scene" end
  if start:find('"%u%w+"%s*:%s*{') or start:find('"prefab"%s*:') then return "prefab" end
  if start:find('"frames"%s*:') then return "sheet" end
  return start:find('"layers"%s*:%s*%[%s*{') and "map" or nil
end

---@param path string
---@return editor.AssetKind?
function Assets:kindOf(path)
  local ending = path:lower():match("%.(%w+)$")
  if ending ~= "json" or path == "game.json" then
    local kind = ending == "lua" and "script" or importers.kindOf(path)
    return RANKS[kind] and kind or nil --[[@as editor.AssetKind?]]
  end
  local stamp, known = authoring.stamp(self.root .. "/" .. path), self.sniffed[path]
  if not known or known.stamp ~= stamp then
    self.sniffed[path] = { stamp = stamp, kind = sniff(self.root .. "/" .. path) }
  end
  return self.sniffed[path].kind
end

---Sorts as a file manager does: whatever the case, and with wall_2 before wall_10.
---@param items { path: string, kind?: editor.AssetKind }[]
local function sortNaturally(items)
  local keys = {}
  for _, item in ipairs(items) do
    local name = item.path
      :lower()
      :gsub("0*(%d+)", function(digits) return ("%03d%s"):format(#digits, digits) end)
    keys[item] = ("%02d%s\0%s"):format(RANKS[item.kind] or 0, name, item.path)
  end
  table.sort(items, function(a, b) return keys[a] < keys[b] end)
end

---@return boolean isChanged whether files have come or gone
function Assets:scan()
  local list, seen = {}, 0
  ---@param folder string
  ---@param depth integer
  local function visit(folder, depth)
    local ok, names, state = pcall(lfs.dir, self.root .. "/" .. folder)
    for name in ok and names or next, ok and state or {} do
      local path = folder .. name
      local mode = name:sub(1, 1) ~= "."
        and seen < MOST_FILES
        and lfs.symlinkattributes(self.root .. "/" .. path, "mode")
      seen = seen + 1
      if mode == "directory" and depth < MOST_DEPTH and path ~= "spec" then visit(path .. "/", depth + 1) end
      local kind = (mode == "file" or mode == "link") and path ~= "actions.lua" and self:kindOf(path)
      if kind then list[#list + 1] = { path = path, kind = kind } end
    end
  end
  visit("", 0)
  sortNaturally(list)
  local isChanged = #list ~= #self.list
  for i, asset in ipairs(list) do
    isChanged = isChanged or asset.path ~= self.list[i].path
  end
  self.list = list
  return isChanged
end

---What a folder holds. A folder with nothing for a scene in it or below it is left out.
---@param folder string "" or with a slash at its end
---@return { path: string, count: integer }[] folders by name, each with the number of files in it and below it
---@return editor.Asset[] files
function Assets:within(folder)
  local folders, byPath, files = {}, {}, {}
  for _, asset in ipairs(self.list) do
    local isWithin = asset.path:sub(1, #folder) == folder
    local slash = isWithin and asset.path:find("/", #folder + 1, true)
    local path = slash and asset.path:sub(1, slash)
    if path and not byPath[path] then
      byPath[path] = { path = path, count = 0 }
      folders[#folders + 1] = byPath[path]
    end
    if path then
      byPath[path].count = byPath[path].count + 1
    elseif isWithin then
      files[#files + 1] = asset
    end
  end
  sortNaturally(folders)
  return folders, files
end

return Assets
