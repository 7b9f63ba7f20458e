-- Real windows under other layouts. Keys are pressed by X's codes for their places, as fingers would.
local Sandbox = require "tests.spec.support.sandbox"
local json = require "dkjson"

local CODES = { ["2"] = 11, ["3"] = 12, ["["] = 34, [";"] = 47, ["\\"] = 51, ["/"] = 61, ["<"] = 94 }
CODES.ctrl, CODES.capslock, CODES.space, CODES["keypad 1"], CODES["return"] = 37, 66, 65, 87, 36
CODES.f5, CODES.shift = 71, 50
for first, row in pairs { [24] = "qwertyuiop", [38] = "asdfghjkl", [52] = "zxcvbnm" } do
  for i = 1, #row do
    CODES[row:sub(i, i)] = first + i - 1
  end
end

-- Each chord is places on a US keyboard, such as "ctrl+s". They come up in the opposite order.
local function press(...)
  local command = "xdotool"
  for _, chord in ipairs { ... } do
    local downs, ups = "", ""
    for place in chord:gmatch("[^+]+") do
      downs, ups = downs .. " keydown " .. CODES[place], " keyup " .. CODES[place] .. ups
    end
    command = command .. downs .. ups
  end
  return command .. "\n"
end

local REPORTER = [[
  local function say(text) print(text) io.stdout:flush() end
  return {
    draw = function(self) self.drawn = self.drawn or say("drawn") or true end,
    update = function(self)
      local input = self.world.input
      for _, action in ipairs(self.actions) do
        if input:pressed(action) then say("<" .. action .. ">") end
      end
      if input:pressed("jump") then self.world:quit() end
    end,
    props = { actions = {} },
  }]]

local box
before_each(function() box = Sandbox.new() end)
after_each(function() box:remove() end)

describe("a game", function()
  local PLACES = { "w", "a", "s", "d", "q", "z", "m", "2", "[", ";", "\\", "/", "<", "keypad 1", "return" }

  local function play(layout, input, steps)
    local actions = require("pl.tablex").keys(input)
    box:write("reporter.lua", REPORTER)
    box:game(
      { { Script = { path = "reporter.lua", props = { actions = actions } } } },
      { title = "Spec", window = { width = 64, height = 64 }, input = input }
    )
    local result = box:drive("run .", steps .. press("space"), "setxkbmap " .. layout)
    assert.equal(0, result.status, result.stdout .. result.stderr)
    return result.stdout
  end

  for _, layout in ipairs { "us", "fr", "ru", "gr" } do
    it("has its keys in the same places under " .. layout, function()
      local input, steps, expected = {}, "", "drawn\n"
      for i, place in ipairs(PLACES) do
        input["key" .. i] = place
        steps, expected =
          steps .. press(place) .. ("await '<key%d>'\n"):format(i), expected .. ("<key%d>\n"):format(i)
      end
      assert.equal(expected, play(layout, input, steps))
    end)
  end

  it(
    "follows a user who has made Caps Lock their Escape",
    function()
      assert.matches(
        "<pause>",
        play("us -option caps:escape", { pause = "escape" }, press("capslock") .. "await pause\n")
      )
    end
  )

  it("types with dead keys, repeats and pastes, labels its keys, and replays all of it", function()
    box:write(
      "field.lua",
      [[local function say(text) print(text) io.stdout:flush() end
      return {
        props = { text = "", erased = 0 },
        draw = function(self) self.drawn = self.drawn or say("drawn") or true end,
        update = function(self)
          local input = self.world.input
          input:capture("keys")
          self.moved = self.moved or input:down("moveX")
          for _, edit in ipairs(input:edits()) do
            self.text = self.text .. (edit.text or "")
            if edit.key == "c" then input:copy(self.text) say("copied") end
            if edit.key == "backspace" then self.erased = self.erased + 1 end
            if edit.key == "backspace" and self.erased == 3 then say("repeated") end
            if edit.key == "escape" then
              say(("<%s %s %s>"):format(self.text, input:label("moveX"), self.moved))
              self.world:quit()
            end
          end
        end,
      }]]
    )
    box:game(
      { { Script = { path = "field.lua" } } },
      { title = "Spec", window = { width = 64, height = 64 } }
    )
    local steps = table.concat {
      press("a", "[", "e", "2", "shift+q", "ctrl+c"),
      "await copied\n",
      press("ctrl+v"),
      "xdotool keydown BackSpace; await repeated; xdotool keyup BackSpace key Escape",
    }
    local result = box:drive("run . --record run.replay", steps, "setxkbmap fr")
    assert.equal(0, result.status, result.stdout .. result.stderr)
    assert.matches("<qêéAqêéA Q/D false>", result.stdout, 1, true)
    local replayed = box:shell('"$TUMBLE" replay . run.replay --headless')
    assert.equal(0, replayed.status, replayed.stderr)
    assert.matches("<qêéAqêéA Q/D false>", replayed.stdout, 1, true)
  end)

  it("says which name to write for a character that a US keyboard has no key for", function()
    local log = play("de", { a = "ö", b = "#", c = "ц" }, "")
    assert.matches('no key is named "ö"; [^\n]* write ";"', log)
    assert.matches('no key is named "#"; [^\n]* write "\\\\"', log)
    assert.matches('no key is named "ц"; name it by its place', log)
  end)
end)

describe("the editor", function()
  local CONSOLE, VIEWPORT = "xdotool mousemove 600 815 click 1\n", "xdotool mousemove 300 100 click 1\n"
  -- Leaves a file when it starts, and another when it is steered up and to the left.
  local WALKER = [[return { update = function(self)
    local input = self.world.input
    if input:axis("moveX") < 0 and input:axis("moveY") < 0 then io.open("walked", "w"):close() end
  end, start = function() io.open("playing", "w"):close() end }]]

  local function edit(layout, steps)
    box:write("walker.lua", WALKER)
    box:game { { id = "walker", Transform = true, Script = { path = "walker.lua" } } }
    box:write("drive.sh", "setxkbmap " .. layout .. [[

      timeout 100 "$TUMBLE" edit . >log 2>&1 &
      editor=$!
      set -e
      trap 'cat log; kill $editor 2>/dev/null || true' EXIT
      await() { timeout 30 sh -c "until $1; do sleep 0.05; done"; }
      window=$(timeout 30 xdotool search --sync --name '^scene.json - Tumble$')
      xdotool windowfocus --sync $window
    ]] .. steps .. "wait $editor")
    local result =
      box:shell('XDG_STATE_HOME=$PWD/state xvfb-run -a -s "-screen 0 1400x860x24 -noreset" sh drive.sh')
    assert.equal(0, result.status, result.stdout .. result.stderr)
    return json.decode(box:read("scene.json")).entities
  end

  -- Where each layout has the letters of the shortcuts, and what it types with the keys Q and W.
  for _, case in ipairs {
    { layout = "fr", ctrl = "ctrl", a = "q", q = "a", z = "w", typed = "az" },
    { layout = "ru", ctrl = "ctrl", a = "a", q = "q", z = "z", typed = "йц" },
    { layout = "gr -option ctrl:nocaps", ctrl = "capslock", a = "a", q = "q", z = "z", typed = ";ς" },
  } do
    it("plays, edits and saves under " .. case.layout, function()
      local function ctrl(letter) return case.ctrl .. "+" .. (case[letter] or letter) end
      local entities = edit(
        case.layout,
        table.concat {
          press("f5"),
          "await '[ -e playing ]'\n",
          "xdotool keydown 25 keydown 38; await '[ -e walked ]'; xdotool keyup 25 keyup 38\n",
          press("shift+f5", ctrl("a"), ctrl("d"), ctrl("d"), ctrl("z"), ctrl("s")),
          "await 'grep -q walker-2 scene.json'\n",
          -- In a text box: type, cut it all, and paste it twice.
          "xdotool key F2\n",
          press("q", "w", ctrl("a"), ctrl("x"), ctrl("v"), ctrl("v"), "return", ctrl("s"), ctrl("q")),
        }
      )
      assert.same({ 2, "walker", case.typed:rep(2) }, { #entities, entities[1].id, entities[2].id })
    end)
  end

  it(
    "has its digits on the top row of a French keyboard",
    function()
      edit(
        "fr",
        table.concat {
          VIEWPORT,
          press("3"),
          CONSOLE,
          "setxkbmap us\n",
          [[xdotool type "io.open('view' .. editor.view.dimensions, 'w'):close()"; xdotool key Return; await '[ -e view3 ]'; ]],
          press("ctrl+q"),
        }
      )
    end
  )

  it("leaves the compositor and the screensaver alone, and takes the click that focuses it", function()
    edit(
      "us",
      table.concat {
        "xprop -id $window >properties\n",
        [[xdotool windowfocus --sync $(xwininfo -root | awk '/Window id/ { print $4 }') sleep 0.5 mousemove 600 815
        xdotool windowfocus $window click --delay 0 1
        xdotool type "local ffi = require 'ffi' ffi.cdef 'int SDL_IsScreenSaverEnabled(void)'"
        xdotool type " io.open('saver' .. ffi.load('SDL2').SDL_IsScreenSaverEnabled(), 'w'):close()"
        xdotool key Return
        await '[ -e saver1 ]'
      ]],
        press("ctrl+q"),
      }
    )
    assert.matches("WM_NAME", box:read("properties"))
    assert.not_matches("BYPASS_COMPOSITOR", box:read("properties"))
  end)
end)
