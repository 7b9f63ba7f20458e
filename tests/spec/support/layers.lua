-- Reads the project's includes and requires, and finds what breaks the rules of docs/architecture.md.
local Game = require "tumble.game"
local errors = require "tumble.ffi.errors"
local files = require "tumble.util.files"
local path = require "pl.path"

local layers = {}

-- From the bottom. A file is in the layer with the longest name that its path starts with.
local LAYERS = {
  "core/include/",
  "core/platform/",
  "core/base/",
  "core/assets/",
  "core/world/",
  "core/features/",
  "core/physics/",
  "core/providers/",
  "core/view/",
  "core/scene/",
  "core/player/",
  "bindings/",
  "scripts/tumble/util/",
  "scripts/tumble/time/",
  "scripts/tumble/input/",
  "scripts/tumble/runtime/",
  "scripts/tumble/progress/",
  "scripts/tumble/recording/",
  "scripts/tumble/importers/",
  "scripts/tumble/reload/",
  "scripts/tumble/player/",
  "scripts/tumble/ui/",
  "scripts/tumble/saves/",
  "scripts/tumble/",
  "editor/",
  "scripts/tumble/cli/",
}

-- Any other header in angle brackets is taken for the operating system's, so a new library must be added here.
local PORTABLE_HEADERS = [[
  assert.h ctype.h errno.h float.h inttypes.h limits.h math.h stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h
  stdlib.h string.h initializer_list immintrin.h xmmintrin.h sanitizer/
  SDL.h SDL_audio.h backends/ cJSON.h chipmunk/ GL/ expat.h freetype/ imgui.h
  fribidi.h hb.h unilbrk.h
  algorithm cmath memory vector recastnavigation/
  imgui_internal.h lauxlib.h libexif/ libqhull_r/ lua.h lualib.h ode/ sndfile.h stb/ vorbis/ zlib.h zstd.h zstd_errors.h
]]

local function startsWith(text, start) return text:sub(1, #start) == start end

local function rankOf(file)
  local rank
  for i, layer in ipairs(LAYERS) do
    if startsWith(file, layer) and (not rank or #layer > #LAYERS[rank]) then rank = i end
  end
  return rank
end

local function withoutStrings(code) return (code:gsub("\\.", ""):gsub("([\"']).-%1", '""')) end

-- A name that ends in a dot is completed as the program runs, and stands for its folder.
local function findModule(tree, name)
  for _, root in ipairs { "scripts/", "bindings/", "" } do
    local stem = root .. name:gsub("%.", "/")
    if tree[stem .. ".lua"] then return stem .. ".lua" end
    if tree[stem .. "/init.lua"] then return stem .. "/init.lua" end
    for file in pairs(name:find("%.$") and tree or {}) do
      if path.dirname(file) .. "/" == stem then return file end
    end
  end
end

local function readLua(tree, file, use, object)
  for line in tree[file]:gmatch("[^\n]+") do
    local code = withoutStrings(line):gsub("%-%-.*", "")
    for name in (code:find("require") and line or ""):gmatch("require[ (,]*[\"']([%w_.]+)") do
      use(findModule(tree, name))
    end
    if not startsWith(file, "bindings/") then
      local loadsLibrary = line:find('library"?%)?%.load')
        or line:find("player_library")
        or code:find("ffi%.load")
      if code:find("%f[%w_]C[.[]") or code:find("%.C%f[^%w_]") or loadsLibrary then
        object("names C outside bindings/")
      end
      for name in code:gmatch("world%.(_%w+)") do
        if type(Game[name]) ~= "function" then object("reaches into world." .. name) end
      end
    end
  end
end

local function readC(tree, file, use, object)
  local code = tree[file]:gsub("//[^\n]*", "")
  for name in code:gmatch('#%s*include%s*"(.-)"') do
    local found
    for _, root in ipairs { "core/include", "core", "bindings", path.dirname(file) } do
      local candidate = path.normpath(root .. "/" .. name)
      found = tree[candidate] and candidate or found
    end
    if found then
      use(found)
    else
      object(('includes "%s", which is not in the project'):format(name))
    end
  end
  for name in code:gmatch("#%s*include%s*<(.-)>") do
    local isPortable = PORTABLE_HEADERS:find("%s" .. (name:match("^.-/") or name):gsub("%p", "%%%0") .. "%s")
    if not isPortable and not startsWith(file, "core/platform/") then
      object(("includes <%s> outside core/platform/"):format(name))
    end
  end
  local usesGl = code:find("%f[%w_]gl%u%w*%s*%(") or code:find("%f[%w_]GL_%u") or code:find("<GL/")
  if usesGl and not startsWith(file, "core/player/gpu/") then
    object("uses OpenGL outside core/player/gpu/")
  end
end

-- `uses[from][to]` is a file of the first folder that uses the second.
local function findCircles(uses, faults)
  local trail, placeOf, isDone = {}, {}, {}
  local function visit(folder)
    if isDone[folder] then return end
    if placeOf[folder] then
      local steps = {}
      for i = placeOf[folder], #trail do
        local to = trail[i + 1] or folder
        table.insert(steps, ("%s uses %s/"):format(uses[trail[i]][to], to))
      end
      return table.insert(faults, "a circle: " .. table.concat(steps, ", "))
    end
    table.insert(trail, folder)
    placeOf[folder] = #trail
    for _, used in ipairs(errors.namesIn(uses[folder] or {})) do
      visit(used)
    end
    trail[#trail], isDone[folder] = nil, true
  end
  for _, folder in ipairs(errors.namesIn(uses)) do
    visit(folder)
  end
end

-- The texts of the project's sources, by path.
function layers.readTree()
  local tree = {}
  for _, root in ipairs { "core/", "bindings/", "scripts/", "editor/" } do
    for _, file in ipairs(files.list(root)) do
      if file:find("%.[ch]$") or file:find("%.cpp$") or file:find("%.lua$") then
        tree[root .. file] = files.read(root .. file)
      end
    end
  end
  return tree
end

function layers.faultsOf(tree)
  local faults, uses = {}, {}
  for _, file in ipairs(errors.namesIn(tree)) do
    local folder = path.dirname(file)
    local function object(message) table.insert(faults, file .. " " .. message) end
    local function use(used)
      if not used or path.dirname(used) == folder then return end
      if (rankOf(used) or 0) > (rankOf(file) or 0) then
        return object("uses " .. used .. ", a layer above it")
      end
      uses[folder] = uses[folder] or {}
      uses[folder][path.dirname(used)] = uses[folder][path.dirname(used)] or file
    end
    if not rankOf(file) then object("is in no layer") end
    local read = file:find("%.lua$") and readLua or readC
    read(tree, file, use, object)
  end
  findCircles(uses, faults)
  return faults
end

return layers
