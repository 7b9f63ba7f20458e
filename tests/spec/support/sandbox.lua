-- A temporary folder for a game, and the program run on it in a process of its own.
local json = require "dkjson"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local Sandbox = {}
Sandbox.__index = Sandbox

local quote = require("pl.utils").quote_arg

local function capture(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

function Sandbox.new() return setmetatable({ folder = scratch.folder() }, Sandbox) end

function Sandbox:remove() scratch.clean() end

-- A table is written as JSON. In it, `true` stands for a trait with no fields.
function Sandbox:write(name, contents)
  if type(contents) == "table" then contents = json.encode(contents):gsub('("%u%w+":)true', "%1{}") end
  scratch.write(self.folder, name, contents)
end

function Sandbox:read(name) return scratch.read(self.folder .. "/" .. name) end

function Sandbox:game(entities, settings)
  settings = settings or {}
  settings.version, settings.scene = 1, "scene.json"
  self:write("game.json", settings)
  self:write("scene.json", { version = 1, entities = entities })
end

-- Runs a command in the folder, away from the user's desktop, with the program in $TUMBLE.
function Sandbox:shell(command)
  local script = table.concat({
    "cd " .. quote(self.folder),
    "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER",
    "export XDG_DATA_HOME=$PWD/data SDL_AUDIODRIVER=dummy",
    "export XDG_RUNTIME_DIR=$PWD DBUS_SESSION_BUS_ADDRESS=disabled: TUMBLE=" .. quote(tumble.program),
    "(" .. command .. ") >stdout 2>stderr; echo $?",
  }, " && ")
  local status = capture(script)
  return { status = tonumber(status), stdout = self:read("stdout"), stderr = self:read("stderr") }
end

function Sandbox:run(arguments) return self:shell('timeout 60 "$TUMBLE" run ' .. arguments) end

-- Runs the program under Xvfb beside a script of steps, which start once a game titled Spec has printed
-- "drawn". `await TEXT` waits for it to print something else. `prepare` is a command to run on the display first.
function Sandbox:drive(arguments, steps, prepare)
  self:write("drive.sh", (prepare or "") .. '\ntimeout 60 "$TUMBLE" ' .. arguments .. [[ >log 2>&1 &
    game=$!
    set -e
    trap 'cat log; kill $game 2>/dev/null || true' EXIT
    await() { timeout 30 sh -c "until grep -q '$1' log; do sleep 0.05; done"; }
    await drawn
    window=$(timeout 30 xdotool search --sync --name '^Spec$')
    xdotool windowfocus --sync $window
  ]] .. steps .. "\nwait $game")
  return self:shell('rm -f log; xvfb-run -a -s "-screen 0 800x600x24 -noreset" sh drive.sh')
end

local Picture = {}
Picture.__index = Picture

function Sandbox:picture(name)
  local ppm = capture("convert " .. quote(self.folder .. "/" .. name) .. " -strip -depth 8 ppm:-")
  local width, height, start = ppm:match("^P6\n(%d+) (%d+)\n255\n()")
  assert(width, name .. " is not a picture")
  return setmetatable({ width = tonumber(width), height = tonumber(height), bytes = ppm:sub(start) }, Picture)
end

function Picture:rgb(x, y)
  local offset = 3 * (math.floor(y) * self.width + math.floor(x))
  return self.bytes:byte(offset + 1, offset + 3)
end

function Picture:color(x, y) return ("#%02x%02x%02x"):format(self:rgb(x, y)) end

-- The pixels that `accepts(r, g, b)`: their number, the edges of the box round them, and its centre.
function Picture:find(accepts)
  local found = { count = 0, left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      if accepts(self:rgb(x, y)) then
        found.count = found.count + 1
        found.left, found.right = math.min(found.left, x), math.max(found.right, x + 1)
        found.top, found.bottom = math.min(found.top, y), math.max(found.bottom, y + 1)
      end
    end
  end
  found.width, found.height = found.right - found.left, found.bottom - found.top
  found.x, found.y = (found.left + found.right) / 2, (found.top + found.bottom) / 2
  return found
end

return Sandbox
