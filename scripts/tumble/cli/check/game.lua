-- Finds every fault in a game's files. No code of the game's runs.
local Report = require "tumble.cli.check.report"
local Scripts = require "tumble.cli.check.scripts"
local checkSettings = require "tumble.cli.check.settings"
local data = require "tumble.cli.check.data"
local errors = require "tumble.ffi.errors"
local files = require "tumble.util.files"
local importers = require "tumble.importers"
local path = require "pl.path"
local shaders = require "tumble.cli.check.shaders"
local sources = require "tumble.ffi.sources"

---@param file string
---@return boolean
local function isData(file) return path.extension(file):lower() == ".json" or importers.kindOf(file) == "map" end

---@param world tumble.World
---@param paths string[]
---@param start? string a file that is a scene, unless it is plainly something else
---@param report tumble.check.Report
---@return tumble.check.Survey[] surveys each before the files that it uses
local function surveyAll(world, paths, start, report)
  local surveys = {}
  for _, file in ipairs(paths) do
    if isData(file) and file ~= "game.json" or file == start then
      local document, fault = sources.readDocument(world, file)
      local kind = data.kindOf(file, document) or file == start and document ~= nil and "scene"
      report:adopt(file, fault)
      if kind then table.insert(surveys, data.survey(world, file, kind)) end
    end
  end
  table.sort(surveys, function(a, b) return #a.uses > #b.uses or #a.uses == #b.uses and a.path < b.path end)
  return surveys
end

---The ids that may exist beside a file's own. A prefab or a map may be put in any scene.
---@param survey tumble.check.Survey
---@param surveys tumble.check.Survey[]
---@param scripts tumble.check.Scripts
---@return table<string, boolean> ids with true for those whose parts are known too
local function idsAround(survey, surveys, scripts)
  local ids = {}
  for id in pairs(scripts.ids) do
    ids[id] = false
  end
  for _, other in ipairs(surveys) do
    local isSpawned = other.kind ~= "scene" and scripts.named[other.path]
    for id, hasChildren in pairs((other == survey or isSpawned or survey.kind ~= "scene") and other.ids or {}) do
      -- A part is missing if its prefab or map could not be read, and that is reported already.
      ids[id] = hasChildren or other.faults == ""
    end
  end
  return ids
end

---@param survey tumble.check.Survey
---@param surveys tumble.check.Survey[]
---@param scripts tumble.check.Scripts
---@return tumble.check.Objections? objections nil if all that it names is there
local function objectionsTo(survey, surveys, scripts)
  local found = { entity = {}, action = {}, script = {} }
  local ids = next(survey.named.entity) and idsAround(survey, surveys, scripts) or {}
  for id in pairs(survey.named.entity) do
    if ids[id] == nil and ids[id:match("^[^/]*")] ~= false then
      local nearest = errors.nearest(id, errors.namesIn(ids))
      found.entity[id] = ('no entity has the id "%s"'):format(id)
        .. (nearest and errors.options(id, { nearest }) or "")
    end
  end
  for name in pairs(survey.named.action) do
    found.action[name] = scripts:faultOfAction(name)
  end
  for file in pairs(survey.named.script) do
    local isBare = scripts.byPath[file] and not scripts.byPath[file].returns
    found.script[file] = isBare and ('"%s" must end by returning its behaviour, a table'):format(file) or nil
  end
  return (next(found.entity) or next(found.action) or next(found.script)) and found or nil
end

---@param world tumble.World
---@param survey tumble.check.Survey
---@param name string
---@return string file the first of the survey's that has this name in quotes
---@return integer line
local function placeOf(world, survey, name)
  for _, file in ipairs(survey.uses) do
    local text = isData(file) and sources.read(world, file) or ""
    local at = text:find('"' .. name .. '"', 1, true)
    if at then return file, select(2, text:sub(1, at):gsub("\n", "")) + 1 end
  end
  return survey.path, 1
end

---A warning that gives no line is put where the file or the entity that it begins with is named.
---@param world tumble.World
---@param survey tumble.check.Survey
---@param assets tumble.check.Assets
---@param report tumble.check.Report
local function judgeWarnings(world, survey, assets, report)
  ---@param message string
  ---@param isWarning boolean
  local function place(message, isWarning)
    local subject = message:match('^"(.-)"') or message:match('^entity "(.-)"')
    if not subject then return report:adopt(survey.path, message, isWarning) end
    local file, line = placeOf(world, survey, subject)
    report:add(file, line, message, isWarning)
  end
  for _, warning in ipairs(survey.warnings) do
    place(warning, not data.isFault(warning))
  end
  for _, image in ipairs(survey.images) do
    local fault = assets:faultOf(image)
    if fault then place(fault, false) end
  end
end

---@param world tumble.World
---@param survey tumble.check.Survey
---@param scripts tumble.check.Scripts
---@param report tumble.check.Report
local function judgeProps(world, survey, scripts, report)
  for _, doubt in ipairs(survey.doubts) do
    if not (doubt.name and scripts:uses(doubt.name)) then
      report:adopt(survey.path, doubt.text, doubt.isHarmless)
    end
  end
  for behaviour, names in pairs(survey.props) do
    for name in pairs(names) do
      local fault = scripts:faultOfProp(behaviour, name)
      if fault then
        local file, line = placeOf(world, survey, name)
        report:add(file, line, "Script.props: " .. fault)
      end
    end
  end
end

---A prefab or a map is judged where it is used, since it may be incomplete by itself.
---@param world tumble.World
---@param surveys tumble.check.Survey[]
---@param scripts tumble.check.Scripts
---@param report tumble.check.Report
local function judge(world, surveys, scripts, report)
  local isCovered = {}
  for _, survey in ipairs(surveys) do
    if survey.kind == "scene" or not isCovered[survey.path] then
      -- The core knows where each value is, so the file is loaded again with the bad ones ruled out.
      local objections = objectionsTo(survey, surveys, scripts)
      local final = objections and data.survey(world, survey.path, survey.kind, objections) or survey
      report:adopt(survey.path, final.faults)
      judgeWarnings(world, survey, scripts.assets, report)
      judgeProps(world, survey, scripts, report)
      for _, used in ipairs(survey.uses) do
        isCovered[used] = true
      end
    end
  end
end

---@param given string
---@return string root
---@return string? only the one file to check, from the root
local function locate(given)
  local target = files.absolute(given):gsub("/game%.json$", "")
  if not path.exists(files.absolute(given)) then error("no file or folder " .. given, 0) end
  if path.isfile(target) then
    local root = files.gameOf(target) or path.dirname(target)
    return root, (target:sub(#root + 1):gsub("^/", ""))
  end
  if path.isfile(target .. "/game.json") then return target end
  error(given .. " has no game.json; name a game's folder or a scene file", 0)
end

---@param root string
---@return string[] all
---@return string[] own without those in spec/, which may be wrong on purpose
local function listFiles(root)
  local all, own = files.list(root), {}
  for _, file in ipairs(all) do
    if not file:find("^spec/") then table.insert(own, file) end
  end
  return all, own
end

---A wrong path is raised.
---@param given string a game's folder, or one file of it
---@param options { isAlone?: boolean } alone, a game has none of the Lua modules that are installed here
---@return string[] faults
---@return string[] warnings
return function(given, options)
  local root, only = locate(given)
  local report = Report.new()
  local settings, firstScene = checkSettings(root, not only, report)
  local world, all, own = data.openWorld(root, settings or {}), listFiles(root)
  local scripts = Scripts.new(world, all, report)
  local start = only and not only:find("%.lua$") and importers.kindOf(only) ~= "shader" and only or firstScene
  local surveys = surveyAll(world, only and { only } or own, start, report)
  judge(world, surveys, scripts, report)
  if only then
    local behaviours = errors.namesIn(surveys[1] and surveys[1].named.script or {})
    all = scripts:withModules { only, "actions.lua", unpack(behaviours) }
  end
  for _, file in ipairs(all) do
    scripts:check(file, options.isAlone)
  end
  if not only then scripts.assets:checkUnnamed(own, report) end
  shaders.check(world, only and { only } or own, surveys, report)
  local faults, found, warnings = {}, report:lines()
  for _, fault in ipairs(found) do
    -- With game.json unread, every layer and input would seem unknown.
    if settings or not (fault:find('no layer "') or fault:find('no input "')) then
      table.insert(faults, fault)
    end
  end
  return faults, warnings
end
