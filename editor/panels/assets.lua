-- The game's files, folder by folder, to drag into the scene.
local Thumbnails = require "editor.window.thumbnails"
local pieces = require "editor.model.pieces"
local ui = require "tumble.ffi.ui"

---@class editor.AssetList
---@field app editor.App
---@field thumbnails editor.Thumbnails
---@field private search string
---@field private folder string "" or with a slash at its end
---@field private shown? { list: table, search: string, folder: string, folders: table[], files: editor.Asset[] }
---@field private pressed? string the file that the button went down on, until it is dragged off
local AssetList = {}
AssetList.__index = AssetList

local PICTURE, LINE, NAME_LINES, NARROWEST = 64, 14, 2, 70
local TILE_HEIGHT = PICTURE + NAME_LINES * LINE + 10
local TAGGED = { prefab = true, map = true, sheet = true }
local CHARACTER = "[^\128-\191][\128-\191]*"

---@param app editor.App
---@return editor.AssetList
function AssetList.new(app)
  return setmetatable({ app = app, search = "", folder = "", thumbnails = Thumbnails.new(app) }, AssetList)
end

---A search looks in every folder.
---@return table[] folders
---@return editor.Asset[] files
---@return boolean isElsewhere than in the last frame
---@private
function AssetList:contents()
  local assets, last = self.app.editor.assets, self.shown
  local isElsewhere = not last or last.search ~= self.search or last.folder ~= self.folder
  if last and not isElsewhere and last.list == assets.list then return last.folders, last.files, false end
  local folders, files = {}, {}
  if self.search == "" then
    folders, files = assets:within(self.folder)
  end
  for _, asset in ipairs(self.search ~= "" and assets.list or {}) do
    if ui.matches(asset.kind .. " " .. asset.path, self.search) then files[#files + 1] = asset end
  end
  self.shown =
    { list = assets.list, search = self.search, folder = self.folder, folders = folders, files = files }
  return folders, files, isElsewhere
end

---The names of a kit differ at their ends, so one that is too long loses its middle.
---@param name string
---@param width number
---@return string first line
---@return string second
local function wrapped(name, width)
  local first, cut = "", nil
  for character in name:gmatch(CHARACTER) do
    if ui.textWidth(first .. character) > width then break end
    first = first .. character
    cut = character:find("[_ .-]") and #first or cut
  end
  if first == name then return name, "" end
  if cut and ui.textWidth(name:sub(cut + 1)) <= width then first = name:sub(1, cut) end
  local rest = name:sub(#first + 1)
  if ui.textWidth(rest) <= width then return first, rest end
  while rest ~= "" and ui.textWidth("…" .. rest) > width do
    rest = rest:match("^.[\128-\191]*(.*)")
  end
  return first, "…" .. rest
end

---@param text string
---@param middle number
---@param y number
---@param color integer
local function centred(text, middle, y, color)
  ui.drawText(math.floor(middle - ui.textWidth(text) / 2), y, color, text)
end

---@param asset editor.Asset
---@param item any TbUiItem
---@return string? fault
---@private
function AssetList:paint(asset, item)
  local editor, middle = self.app.editor, math.floor((item.left + item.right) / 2)
  local x, y = middle - PICTURE / 2, item.top + 3
  local isChosen = asset.path == editor.view.hand.path or asset.path == editor.files.scene.path
  if isChosen or item.is_hovered then
    ui.drawBox(item.left, item.top, item.right, item.bottom, isChosen and 0x3f6fb5ff or 0x454e66ff, 0)
  end
  local thumbnail = self.thumbnails:of(asset, math.floor(PICTURE * ui.frame.pixel_scale + 0.5)) or {}
  if thumbnail.texture then
    ui.drawTexture(x, y, x + PICTURE, y + PICTURE, thumbnail.texture)
    if TAGGED[asset.kind] then
      ui.drawBox(x, y + PICTURE - LINE, x + ui.textWidth(asset.kind) + 4, y + PICTURE, 0x000000a0, 0)
      ui.drawText(x + 2, y + PICTURE - LINE - 1, ui.ACCENT, asset.kind)
    end
  else
    ui.drawBox(x, y, x + PICTURE, y + PICTURE, ui.WELL, 0)
    centred(asset.kind, middle, y + (PICTURE - LINE) / 2, thumbnail.fault and ui.ERROR or ui.DIM)
  end
  local first, second = wrapped(pieces.nameOf(asset.path), item.right - item.left - 2)
  centred(first, middle, y + PICTURE + 1, ui.TEXT)
  centred(second, middle, y + PICTURE + 1 + LINE, ui.TEXT)
  return thumbnail.fault
end

---@param asset editor.Asset
---@param width number
---@private
function AssetList:drawFile(asset, width)
  local app, editor, frame, path = self.app, self.app.editor, ui.frame, asset.path
  local item = ui.surface(path:match("[^/]*$"), width, TILE_HEIGHT)
  local fault, isHovered = self:paint(asset, item), item.is_hovered
  local isPiece = pieces.bare(path, asset.kind, 2) and not pieces.joins(asset.kind, editor.view.dimensions)
  if isHovered and frame.is_double_click then
    editor:run("asset.take")
    editor:run("asset.place", { path = path })
  elseif isHovered and frame.pressed[0] then
    self.pressed = path
  elseif isHovered and frame.released[0] and self.pressed == path and isPiece and not editor.play then
    editor:run("asset.take", { path = editor.view.hand.path ~= path and path or nil })
  end
  if not app.carried then
    local advice = isPiece
      and "Drag it to the scene or to a field. Click it, and each click in the scene places one."
    ui.help(
      path .. "\n" .. (fault or advice or "Drag it to the scene, an entity or a field, or double-click it.")
    )
  end
  if frame.down[0] and self.pressed == path then
    app:offer(function() return { text = path, path = path } end)
  end
  if asset.kind ~= "prefab" then return end
  ui.contextMenu("prefab", function()
    if ui.menuItem("Edit the prefab", nil, false, editor.play) then
      editor:run("prefab.open", { path = path })
    end
  end)
end

---Only the rows that are in sight are made.
---@param files editor.Asset[]
---@private
function AssetList:drawFiles(files)
  local room = ui.room()
  local x, y, columns = room.x, room.y, math.max(1, math.floor(room.width / NARROWEST))
  local width, rows = math.floor(room.width / columns), math.ceil(#files / columns)
  local last = math.ceil(room.height / TILE_HEIGHT + room.scroll / TILE_HEIGHT)
  local first = math.floor((room.height + room.scroll - room.view_height) / TILE_HEIGHT)
  for i = math.max(first, 0) * columns, math.min(#files, last * columns) - 1 do
    ui.moveTo(x + i % columns * width, y + math.floor(i / columns) * TILE_HEIGHT)
    ui.scope(files[i + 1].path, function() self:drawFile(files[i + 1], width) end)
  end
  ui.moveTo(x, y + rows * TILE_HEIGHT)
  ui.space(0, 0)
end

---A button for each folder on the way to this one.
---@private
function AssetList:drawTrail()
  local folder = self.folder
  if ui.button("All files") then self.folder = "" end
  for name, after in folder:gmatch("([^/]+)/()") do
    ui.sameLine()
    if ui.room().width < ui.textWidth(name) + 12 then ui.space(0, 0) end
    ui.scope(tostring(after), function()
      if ui.button(name, after > #folder) then self.folder = folder:sub(1, after - 1) end
    end)
  end
end

---@private
function AssetList:drawColliderChoice()
  local editor = self.app.editor
  ui.combo("collider of a mesh", "Collider of a mesh: " .. editor.view.dropsWith, function()
    for _, shape in ipairs(pieces.FITS) do
      if ui.row(shape, shape == editor.view.dropsWith) then
        editor:run("asset.dropWith", { shape = shape })
      end
    end
  end)
end

function AssetList:draw()
  local app = self.app
  self.thumbnails:beginFrame()
  self.search = ui.textBox("search assets", self.search, "Search the game's files")
  if self.folder ~= "" and self.search == "" then self:drawTrail() end
  local folders, files, isElsewhere = self:contents()
  local isDeep = app.editor.view.dimensions == 3
  ui.scroller("files", isDeep and -25 or 0, function()
    if isElsewhere then ui.scrollTo(0) end
    if not (folders[1] or files[1]) then
      local advice = "Images, meshes, maps, prefabs and scripts in the game's folder show here."
      ui.text(self.search == "" and advice or "No file has those words in its path or its kind.", ui.DIM)
    end
    for _, folder in ipairs(folders) do
      local y, count = ui.room().y, tostring(folder.count)
      if ui.row(folder.path:match("[^/]*/$")) then self.folder = folder.path end
      ui.drawText(ui.item().right - ui.textWidth(count) - 6, y, ui.DIM, count)
    end
    self:drawFiles(files)
  end)
  if isDeep then self:drawColliderChoice() end
  if app.carried or not ui.frame.down[0] then self.pressed = nil end
  app.isBusy = app.isBusy or self.thumbnails.isBehind
end

return AssetList
