-- Gives a Windows program its icon, title and manifest, in a section of their own.
-- Microsoft's "PE Format" has the layout.
local bytes = require "tumble.cli.pack.bytes"

local u8, u16, u32, pad = bytes.u8, bytes.u16, bytes.u32, bytes.pad

local ICON, STRINGS, ICON_GROUP, VERSION, MANIFEST = 3, 6, 14, 16, 24
local NEUTRAL_LANGUAGE, IS_DIRECTORY = 0, 0x80000000

---@class tumble.ProgramLooks
---@field title string
---@field saveFolder string
---@field icons { side: integer, pixels: string }[] with rows from the top, each pixel as blue, green, red and alpha
---@field manifest string

---A bitmap's rows run upward. The mask of one bit a pixel that follows them is left clear, as alpha does its work.
---@param side integer
---@param pixels string
---@return string
local function bitmap(side, pixels)
  local parts = { u32(40, side, 2 * side) .. u16(1, 32) .. u32(0, 0, 0, 0, 0, 0) }
  for row = side, 1, -1 do
    table.insert(parts, pixels:sub(4 * side * (row - 1) + 1, 4 * side * row))
  end
  return table.concat(parts) .. ("\0"):rep(4 * math.ceil(side / 32) * side)
end

---@param key string
---@param value string
---@param isText boolean
---@param ... string its children
---@return string
local function versionNode(key, value, isText, ...)
  local node = pad(u16(0, isText and #value / 2 or #value, isText and 1 or 0) .. bytes.utf16(key .. "\0"), 4)
    .. value
  for _, child in ipairs { ... } do
    node = pad(node, 4) .. child
  end
  return bytes.overwrite(node, 0, u16(#node))
end

---What Explorer and the Task Manager call the program.
---@param title string
---@return string
local function versionInfo(title)
  local WIN32, APPLICATION, ENGLISH, UTF16 = 0x40004, 1, 0x409, 1200
  local name = bytes.utf16(title .. "\0")
  local names = versionNode(
    "040904B0",
    "",
    true,
    versionNode("FileDescription", name, true),
    versionNode("ProductName", name, true)
  )
  return versionNode(
    "VS_VERSION_INFO",
    u32(0xfeef04bd, 0x10000, 0, 0, 0, 0, 0, 0, WIN32, APPLICATION, 0, 0, 0),
    false,
    versionNode("StringFileInfo", "", true, names),
    versionNode("VarFileInfo", "", true, versionNode("Translation", u16(ENGLISH, UTF16), false))
  )
end

---A block has strings 0 to 15. core/platform/windows/play.c reads 1 and 2.
---@param looks tumble.ProgramLooks
---@return string
local function stringBlock(looks)
  local title, folder = bytes.utf16(looks.title), bytes.utf16(looks.saveFolder)
  return u16(0, #title / 2) .. title .. u16(#folder / 2) .. folder .. u16(0):rep(13)
end

---@param looks tumble.ProgramLooks
---@return table tree of directories by type, name and language. Each lists pairs of an id and what it leads to
local function treeOf(looks)
  local function ofType(id, ...)
    local named = {}
    for i, data in ipairs { ... } do
      named[i] = { i, { { NEUTRAL_LANGUAGE, data } } }
    end
    return { id, named }
  end
  local tree = {
    ofType(STRINGS, stringBlock(looks)),
    ofType(VERSION, versionInfo(looks.title)),
    ofType(MANIFEST, looks.manifest),
  }
  local bitmaps, group = {}, u16(0, 1, #looks.icons)
  for i, icon in ipairs(looks.icons) do
    bitmaps[i] = bitmap(icon.side, icon.pixels)
    group = group .. u8(icon.side, icon.side, 0, 0) .. u16(1, 32) .. u32(#bitmaps[i]) .. u16(i)
  end
  if bitmaps[1] then
    table.insert(tree, 1, ofType(ICON, unpack(bitmaps)))
    table.insert(tree, 3, ofType(ICON_GROUP, group))
  end
  return tree
end

---@param node table|string a directory, or a resource's data
---@param offset integer where it is to lie in the section
---@param address integer the section's, once it is loaded
---@return string
local function layOut(node, offset, address)
  if type(node) == "string" then return u32(address + offset + 16, #node, 0, 0) .. pad(node, 8) end
  local entries, below = u32(0, 0, 0) .. u16(0, #node), ""
  for _, entry in ipairs(node) do
    local place = offset + 16 + 8 * #node + #below
    entries = entries .. u32(entry[1], place + (type(entry[2]) == "table" and IS_DIRECTORY or 0))
    below = below .. layOut(entry[2], place, address)
  end
  return entries .. below
end

---@param program string the bytes of a 64-bit program
---@param looks tumble.ProgramLooks
---@return string program
return function(program, looks)
  local READABLE_DATA, SECTION_HEADER = 0x40000040, 40
  local header = bytes.read(program, 0x3c, 4)
  local options, sections = header + 24, bytes.read(program, header + 6, 2)
  local function option(offset) return bytes.read(program, options + offset, 4) end
  local memoryAlignment, fileAlignment, address, headersSize = option(32), option(36), option(56), option(60)
  local row = options + bytes.read(program, header + 20, 2) + SECTION_HEADER * sections
  assert(row + SECTION_HEADER <= headersSize, "play.exe has no room for another section")

  local section, padded = layOut(treeOf(looks), 0, address), pad(program, fileAlignment)
  local stored = pad(section, fileAlignment)
  for offset, part in pairs {
    [header + 6] = u16(sections + 1),
    [options + 56] = u32(address + #pad(section, memoryAlignment)),
    [options + 64] = u32(0), -- the checksum, which only drivers need
    [options + 128] = u32(address, #section),
    [row] = pad(".rsrc", 8) .. u32(#section, address, #stored, #padded, 0, 0, 0, READABLE_DATA),
  } do
    padded = bytes.overwrite(padded, offset, part)
  end
  return padded .. stored
end
