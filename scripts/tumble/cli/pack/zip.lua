-- Writes a zip file, as PKWARE's APPNOTE has it. The same files give the same bytes.
local authoring = require "tumble.ffi.authoring"
local bytes = require "tumble.cli.pack.bytes"
local files = require "tumble.util.files"
local lfs = require "lfs"
local system = require "tumble.ffi.system"

local u16, u32 = bytes.u16, bytes.u32

local VERSION, MADE_ON_UNIX, NAMES_ARE_UTF8, STORED, DEFLATED = 20, 0x300, 0x800, 0, 8
local MIDNIGHT, START_OF_1980 = 0, 0x21
local PLAIN, RUNNABLE = tonumber("100644", 8), tonumber("100755", 8)
local MOST_FILES, MOST_BYTES = 65534, 2 ^ 30

---@param folder string
---@return string[] paths from it, without dot files
local function listAll(folder)
  local paths = {}
  for _, name in ipairs(files.namesIn(folder)) do
    local place = not name:find("^%.") and folder .. "/" .. name
    if place and lfs.attributes(place, "mode") == "file" then table.insert(paths, name) end
    for _, below in ipairs(place and lfs.attributes(place, "mode") == "directory" and files.list(place) or {}) do
      table.insert(paths, name .. "/" .. below)
    end
  end
  return paths
end

---@param folder string absolute; the archive holds one folder of its name
---@param archive string
return function(folder, archive)
  local paths, bodies, directory, offset = listAll(folder), {}, {}, 0
  for i, path in ipairs(paths) do
    local file, name = folder .. "/" .. path, folder:match("[^/]*$") .. "/" .. path
    local contents = files.read(file)
    local deflated, checksum = system.deflate(contents)
    local facts = u16(VERSION, NAMES_ARE_UTF8, deflated and DEFLATED or STORED, MIDNIGHT, START_OF_1980)
      .. u32(checksum, #(deflated or contents), #contents)
      .. u16(#name, 0)
    local mode = lfs.attributes(file, "permissions"):find("^..x") and RUNNABLE or PLAIN
    bodies[i] = "PK\3\4" .. facts .. name .. (deflated or contents)
    directory[i] = "PK\1\2"
      .. u16(MADE_ON_UNIX + VERSION)
      .. facts
      .. u16(0, 0, 0, 0, mode)
      .. u32(offset)
      .. name
    offset = offset + #bodies[i]
    if i > MOST_FILES or offset > MOST_BYTES then
      error(
        ("--zip takes up to %d files and 1 GB; the folder is packed, so zip it by other means"):format(
          MOST_FILES
        ),
        0
      )
    end
  end
  local listing = table.concat(directory)
  table.insert(bodies, listing .. "PK\5\6" .. u16(0, 0, #paths, #paths) .. u32(#listing, offset) .. u16(0))
  authoring.write(archive, table.concat(bodies))
end
