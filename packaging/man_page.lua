-- Writes tumble(1) from the commands' own help: tumble lua man_page.lua FILE
local commands = require "tumble.cli.commands"
local tumble = require "tumble"

local PAGE = [[
.TH TUMBLE 1 "" "Tumble %s"
.SH NAME
tumble \- make, play, test and ship games that are scripted in Lua
.SH SYNOPSIS
.B tumble
.I COMMAND
.RI [ ARGUMENT ...]
.br
.B tumble \-\-help
|
.B \-\-version
.SH DESCRIPTION
A game is a folder with a game.json. Its scenes are JSON, its behaviours are Lua, and it runs the same in a window
and headless. To start one:
.PP
.EX
tumble new hop && tumble run hop
.EE
.SH COMMANDS
%s
.SH EXIT STATUS
0 for success, 1 for a fault in the game, and 2 for a wrong call. Messages go to standard error.
.SH ENVIRONMENT
.TP
.B TUMBLE_FONT
A TrueType file to use in place of DejaVu Sans.
.TP
.B TUMBLE_KERNEL
avx2 or baseline: narrower vectors for the solver than the processor has. The results are the same.
.TP
.B TUMBLE_QUALITY
full or fast: how 3D is drawn.
.TP
.B TUMBLE_THREADS
How many threads step a large world, from 1 to 16. The default is one for each core, up to 8. The results are the same.
.TP
.B XDG_DATA_HOME
Players' progress is kept under its tumble folder.
.SH SEE ALSO
.BR busted (1),
and the manual in share/doc/tumble, starting with docs/tutorial.md.
]]

---@param text string
---@return string
local function escape(text) return "\\&" .. text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("\n *", " ") end

---@param paragraph string prose, an indented example, or a table of options
---@return string
local function typeset(paragraph)
  if not paragraph:find("^  ") then return ".PP\n" .. escape(paragraph) end
  local entries = {}
  for line in paragraph:gmatch("[^\n]+") do
    local term, meaning = line:match("^  (%S.-)  +(.+)")
    local entry = term and (".TP\n.B %s\n%s"):format(escape(term), escape(meaning))
    table.insert(entries, entry or (".PP\n.EX\n%s\n.EE"):format(escape(line)))
  end
  return table.concat(entries, "\n")
end

local sections = {}
for _, name in ipairs(commands.names) do
  local synopsis, rest = commands.get(name).usage:match("^usage: ([^\n]+)\n\n(.*)")
  table.insert(sections, ".SS " .. escape(synopsis))
  for paragraph in (rest .. "\n\n"):gmatch("(.-)\n\n+") do
    table.insert(sections, typeset(paragraph))
  end
end

local file = assert(io.open(arg[1], "w"))
assert(file:write(PAGE:format(tumble.version, table.concat(sections, "\n"))))
assert(file:close())
