-- The game's files, to drag into the scene.
local ui = require "tumble.ffi.ui"

---@class editor.AssetList
---@field app editor.App
---@field private search string
local AssetList = {}
AssetList.__index = AssetList

---@param app editor.App
---@return editor.AssetList
function AssetList.new(app) return setmetatable({ app = app, search = "" }, AssetList) end

function AssetList:draw()
  local editor, found = self.app.editor, {}
  self.search = ui.textBox("search assets", self.search, "Search the game's files")
  for _, asset in ipairs(editor.assets.list) do
    if self.search == "" or ui.matches(asset.kind .. " " .. asset.path, self.search) then
      found[#found + 1] = asset
    end
  end
  if not editor.assets.list[1] then
    ui.text("Images, meshes, maps, prefabs and scripts in the game's folder show here.", ui.DIM)
  end
  ui.scroller("files", 0, function()
    ui.rows(#found, function(index)
      local asset, y = found[index], ui.room().y
      ui.row(asset.path:match("[^/]*$"), asset.path == editor.files.scene.path)
      ui.drawText(ui.item().right - ui.textWidth(asset.kind) - 6, y, ui.DIM, asset.kind)
      if ui.item().is_hovered and ui.frame.is_double_click then
        editor:run("asset.place", { path = asset.path })
      end
      if not self.app.carried then
        ui.help(asset.path .. "\nDrag it to the scene, an entity or a field, or double-click it.")
      end
      self.app:offer(function() return { text = asset.path, path = asset.path } end)
    end)
  end)
end

return AssetList
