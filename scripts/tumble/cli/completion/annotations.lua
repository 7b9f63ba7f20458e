-- Reads the public part of the runtime's own LuaLS annotations.
local files = require "tumble.util.files"
local library = require "tumble.ffi.library"

---@class tumble.Annotated
---@field heading string its `---@class` or `---@alias` line
---@field fields string[] its `---@field` lines
---@field methods tumble.Signature[]

---@class tumble.Signature
---@field name string
---@field parameters string
---@field comment string whole lines

local annotations = {}

---@param name string
---@param comment string
---@return boolean
local function isPublic(name, comment)
  local scope = comment:match("%-%-%-@(p[ra]%a+)\n$") or name
  return not name:find("^_") and scope ~= "private" and scope ~= "protected" and scope ~= "package"
end

---@param line string
---@return string? owner
---@return string name
---@return string parameters without self
local function methodOn(line)
  local owner, name, parameters = line:match("^function (%w+):([%w_]+)%((.-)%)")
  if owner then return owner, name, parameters end
  return line:match("^function (%w+)%.([%w_]+)%(self,? ?(.-)%)")
end

---@param text string
---@param types table<string, tumble.Annotated> to add to
local function scan(text, types)
  local byVariable, comment, class = {}, "", nil
  for line in text:gmatch("(.-)\n") do
    local kind, subject = line:match("^%-%-%-@(%a+) (%S+)")
    if kind == "class" or kind == "alias" then
      local name = subject:gsub(":$", "")
      types[name] = types[name] or { heading = line, fields = {}, methods = {} }
      class = types[name]
      -- A class may be spread over several files, of which one names its parent.
      if #line > #class.heading then class.heading = line end
    elseif kind == "field" and class and isPublic(subject, "") then
      table.insert(class.fields, line)
    end
    local variable = class and line:match("^local (%w+) =")
    if variable then byVariable[variable] = class end
    local owner, name, parameters = methodOn(line)
    if byVariable[owner] and isPublic(name, comment) then
      local signature = { name = name, parameters = parameters, comment = comment }
      signature.comment = comment:gsub("%-%-%-@param self .-\n", "")
      table.insert(byVariable[owner].methods, signature)
    end
    local isComment = line:find("^%-%-%-")
    comment, class = isComment and comment .. line .. "\n" or "", isComment and class or nil
  end
end

---@return table<string, tumble.Annotated> types every class and alias, by name
function annotations.types()
  local types, folder = {}, library.folder .. "/tumble/"
  for _, file in ipairs(files.list(folder)) do
    scan(files.read(folder .. file), types)
  end
  return types
end

---The signature of one of the runtime's functions, from where it is defined.
---@param name string by which games know it
---@param fn function
---@return tumble.Signature
function annotations.signature(name, fn)
  local info, comment, number = debug.getinfo(fn, "S"), "", 1
  for line in files.read(info.source:sub(2)):gmatch("(.-)\n") do
    if number == info.linedefined then
      return { name = name, parameters = line:match("%((.-)%)"), comment = comment }
    end
    comment, number = line:find("^%-%-%-") and comment .. line .. "\n" or "", number + 1
  end
  error(info.source .. " has changed since it was loaded", 0)
end

return annotations
