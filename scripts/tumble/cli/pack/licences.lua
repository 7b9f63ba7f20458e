-- A packed game's licences/ folder.
local files = require "tumble.util.files"
local path = require "pl.path"
local tumble = require "tumble"

local INDEX = [[
This game runs on Tumble %s, whose licence is tumble.txt, and on the work of the projects below. None of their licences
applies to the game itself. What is under the LGPL is a file of its own, which you may replace.

Each line names a file, the licence under which it is passed on, the text in this folder that has its notices, and the
Debian source package that has its source code. The texts that those refer to are in common/.

%s

Portions of this software are copyright (c) The FreeType Project (www.freetype.org). All rights reserved.
]]

---Something of another project's that a packed game carries.
---@class tumble.Borrowed
---@field file string that is it, or has it inside
---@field licence string
---@field name string of the text with its notices
---@field notices? string that text's path
---@field source? string a source package and its version

---Warns of any file whose notices cannot be found.
---@param folder string
---@param own string the path of Tumble's licence
---@param common string the folder of the texts that Debian's notices refer to
---@param borrowed tumble.Borrowed[]
return function(folder, own, common, borrowed)
  local rows, unknown = {}, {}
  files.copy(own, folder .. "/tumble.txt")
  for i, item in ipairs(borrowed) do
    local notices = item.notices and path.isfile(item.notices) and files.read(item.notices)
    if notices then
      files.write(("%s/%s.txt"):format(folder, item.name), notices)
      for name in notices:gmatch("common%-licenses/([%w.-]*%w)") do
        if path.isfile(common .. "/" .. name) then
          files.copy(common .. "/" .. name, folder .. "/common/" .. name)
        end
      end
    else
      table.insert(unknown, item.file)
    end
    rows[i] = ("%-26s %-15s %-26s %s"):format(
      item.file,
      item.licence,
      item.name .. ".txt",
      item.source or "?"
    )
  end
  table.sort(rows)
  files.write(folder .. "/README.txt", INDEX:format(tumble.version, table.concat(rows, "\n")))
  if unknown[1] then
    io.stderr:write(
      "warning: no Debian package gives a licence for these files, so add theirs to licences/ before you ship: ",
      table.concat(unknown, ", "),
      "\n"
    )
  end
end
