-- Names for the functions in a file's text, by which a saved game finds them again after an edit.
local textFile = require "tumble.ffi.text_file"
local tokenize = require "tumble.util.lua_tokens"

---@class tumble.FunctionName
---@field name string its own and those of the functions round it, such as "Door:open/onDone#2/"
---@field nth integer among those with that name
---@field of integer how many those are
---@field code string a digest of its text, whatever the layout

local functions = {}

local OPENS = { ["function"] = true, ["do"] = true, ["if"] = true, ["repeat"] = true }
local CLOSES = { ["end"] = true, ["until"] = true }

---@param tokens tumble.Token[]
---@param place integer of the word `function`
---@return string name that it is declared with or assigned to, or else ""
local function ownName(tokens, place)
  local parts = {}
  while tokens[place + #parts + 1].text ~= "(" do
    parts[#parts + 1] = tokens[place + #parts + 1].text
  end
  if parts[1] then return (table.concat(parts):gsub(":", ".")) end
  return place > 2 and tokens[place - 1].text == "=" and tokens[place - 2].text or ""
end

---@param text string that compiles
---@return tumble.FunctionName[] names in the order that they begin
local function outline(text)
  local tokens, words, names, counts, open = tokenize(text), {}, {}, {}, {}
  for place, token in ipairs(tokens) do
    words[place] = token.string or token.text
    if token.text == "function" then
      local name = (open[1] and open[#open].prefix or "") .. ownName(tokens, place)
      counts[name] = (counts[name] or 0) + 1
      names[#names + 1] = { name = name, nth = counts[name] }
      local prefix = name .. (counts[name] > 1 and "#" .. counts[name] or "") .. "/"
      open[#open + 1] = { own = names[#names], first = place, prefix = prefix }
    elseif OPENS[token.text] then
      open[#open + 1] = { prefix = open[1] and open[#open].prefix or "" }
    elseif CLOSES[token.text] then
      local block = table.remove(open) or {}
      if block.own then block.own.code = textFile.digest(table.concat(words, " ", block.first, place)) end
    end
  end
  for _, name in ipairs(names) do
    name.of = counts[name.name]
  end
  return names
end

---@type table<tumble.Compilation, tumble.FunctionName[]>
local outlines = setmetatable({}, { __mode = "k" })
---@type table<tumble.Compilation, string>
local digests = setmetatable({}, { __mode = "k" })

---@param compilation tumble.Compilation
---@return tumble.FunctionName[]
function functions.outlineOf(compilation)
  outlines[compilation] = outlines[compilation] or outline(compilation.text)
  return outlines[compilation]
end

---@param compilation tumble.Compilation
---@return string
function functions.digestOf(compilation)
  digests[compilation] = digests[compilation] or textFile.digest(compilation.text)
  return digests[compilation]
end

---The one with the same code, wherever it has moved; or else the one in the same place, unless its fellows are more
---or fewer than they were.
---@param compilation tumble.Compilation
---@param old tumble.FunctionName from an earlier text
---@return integer? index
function functions.match(compilation, old)
  local best, bestScore = nil, 0
  for index, new in ipairs(functions.outlineOf(compilation)) do
    local isFellow = new.name == old.name
    local isInPlace = isFellow and new.nth == old.nth and new.of == old.of
    local score = (new.code == old.code and (isFellow and 4 or 1) or 0) + (isInPlace and 2 or 0)
    if score > bestScore then
      best, bestScore = index, score
    end
  end
  return best
end

return functions
