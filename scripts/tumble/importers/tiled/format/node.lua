-- A part of a Tiled file, which checks what is read from it and knows where it is. XML gives every value as
-- text, so numbers and flags may be spelt that way.
local errors = require "tumble.ffi.errors"
local findSlip = require "tumble.importers.tiled.format.keys"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

---@class tumble.tiled.Node
---@field data table in the form of Tiled's JSON
---@field file string
---@field line integer
---@field trail? string such as `layer "things", object 12`
---@field properties? tumble.tiled.Node[] of its map, which each one that is read joins
local Node = {}
Node.__index = Node

---Where each part begins in its file, by its data.
---@type table<table, integer>
Node.lines = setmetatable({}, { __mode = "k" })

local MAX_NUMBER = 1e9

---@param data any
---@param file string
---@param trail? string
---@param line? integer for data that has none of its own
---@return tumble.tiled.Node
function Node.new(data, file, trail, line)
  local self = setmetatable({ data = type(data) == "table" and data or {}, file = file, trail = trail }, Node)
  self.line = Node.lines[self.data] or line or 1
  if self.data ~= data then self:fail("must be an object, not %s", Node.show(data)) end
  return self
end

---@param item any
---@return string
function Node.show(item)
  if type(item) == "table" then return item[1] ~= nil and "a list" or "an object" end
  return type(item) == "string" and ('"%s"'):format(item:sub(1, 60)) or tostring(item)
end

---@return string
function Node:place() return ("%s:%d%s"):format(self.file, self.line, self.trail and ": " .. self.trail or "") end

---@param format string
---@param ... any
function Node:fail(format, ...) error(("%s: %s"):format(self:place(), format:format(...)), 0) end

---@param key string
---@param wanted string
---@private
function Node:refuse(key, wanted)
  if self.data[key] == nil then self:fail('needs "%s", %s', key, wanted) end
  self:fail("%s must be %s, not %s", key, wanted, Node.show(self.data[key]))
end

---@param key string
---@param default? number without one, the key is required
---@param min? number
---@param max? number
---@return number
function Node:number(key, default, min, max)
  if self.data[key] == nil and default then return default end
  local number = value.number(self.data[key])
  min, max = min or -MAX_NUMBER, max or MAX_NUMBER
  if not (number and number >= min and number <= max) then
    self:refuse(key, ("a number from %.10g to %.10g"):format(min, max))
  end
  return number --[[@as number]]
end

---@param key string
---@param default? integer
---@param min? number
---@param max? number
---@return integer
function Node:integer(key, default, min, max)
  local number = self:number(key, default, min, max)
  if number % 1 ~= 0 then self:refuse(key, "a whole number") end
  return number --[[@as integer]]
end

---@param key string
---@param default? string
---@return string
function Node:text(key, default)
  local text = self.data[key]
  if text == nil then text = default end
  if type(text) ~= "string" then self:refuse(key, "a string") end
  return text --[[@as string]]
end

local FLAGS = { ["1"] = true, ["0"] = false, ["true"] = true, ["false"] = false }

---@param key string
---@param default boolean
---@return boolean
function Node:flag(key, default)
  if self.data[key] == nil then return default end
  local flag = FLAGS[tostring(self.data[key]):lower()]
  if flag == nil then self:refuse(key, "true or false") end
  return flag == true
end

---@generic T
---@param key string
---@param choices table<string, T>
---@param default? string
---@return T
function Node:choice(key, choices, default)
  local name = self:text(key, default)
  if choices[name:lower()] == nil then
    self:fail("%s cannot be %s%s", key, Node.show(name), errors.options(name, errors.namesIn(choices)))
  end
  return choices[name:lower()]
end

---Tiled puts the alpha first, and Tumble last.
---@param key string
---@return string? color
function Node:color(key)
  local text = self:text(key, "")
  if text == "" then return nil end
  local alpha, rgb = text:lower():match("^#?(%x-)(%x%x%x%x%x%x)$")
  if not alpha or (#alpha ~= 0 and #alpha ~= 2) then self:refuse(key, 'a colour such as "#ff8800"') end
  return "#" .. rgb .. (alpha == "ff" and "" or alpha)
end

---A path that is relative to this node's file.
---@param key string
---@return string path in the game's folder, or "" if there is none. A URL or an absolute path stays as it is
function Node:path(key)
  local given = self:text(key, "")
  if given:find("^%a[%w+.-]+://") then return given end
  local relative, names = textFile.tidyPath(given), {}
  if relative == "" or relative:find("^/") or relative:find("^%a:/") then return relative end
  for name in (self.file:gsub("[^/]*$", "") .. relative):gmatch("[^/]+") do
    if name == ".." and names[1] and names[#names] ~= ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return table.concat(names, "/")
end

---@return string
function Node:class() return self:text("class", self:text("type", "")) end

---Refuses a key that is nearly one of Tiled's.
---@return tumble.tiled.Node self
function Node:checkKeys()
  local key, meant = findSlip(self.data)
  if key then self:fail('%s: no such field (did you mean "%s"?)', key, meant) end
  return self
end

---@param data any
---@param label string
---@return tumble.tiled.Node
function Node:below(data, label)
  local node =
    Node.new(data, self.file, self.trail and ("%s, %s"):format(self.trail, label) or label, self.line)
  node.properties = self.properties
  return node:checkKeys()
end

---@param key string
---@return tumble.tiled.Node empty if the key is absent
function Node:child(key) return self:below(self.data[key] or {}, key) end

---@param key string
---@param noun string
---@param labelKey? string what names an item, in place of its position
---@return tumble.tiled.Node[]
function Node:list(key, noun, labelKey)
  local items, nodes = self.data[key] or {}, {}
  if type(items) ~= "table" then self:refuse(key, "a list") end
  if type(next(items)) == "string" then
    local isOld = key == "properties" or key == "tiles"
    self:refuse(key, isOld and "a list (save the file again if it is from Tiled 1.1 or older)" or "a list")
  end
  for i = 1, table.maxn(items) do
    local label = type(items[i]) == "table" and labelKey and items[i][labelKey] or i
    nodes[i] = self:below(items[i], ("%s %s"):format(noun, Node.show(tonumber(label) or label)))
  end
  return nodes
end

return Node
