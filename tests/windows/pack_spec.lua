local both = require "tests.windows.both"
local checkLicences = require "tests.release.licences"
local files = require "tumble.util.files"
local path, quote = require "pl.path", require("pl.utils").quote_arg
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

-- Every Windows 10 has these. wine has more, such as zlib1.dll.
local PART_OF_WINDOWS =
  " advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version winmm "
-- Microsoft's own would give other results than Linux's.
local INEXACT =
  " acos asin atan atan2 cos cosh exp log log10 pow sin sinh tan tanh _hypot acosf powf qsort strtod atof _snprintf _vsnprintf sprintf "

local function has(words, word) return words:find(" " .. word .. " ", 1, true) ~= nil end

local function headersOf(file) return both.run { "x86_64-w64-mingw32-objdump", "-p", file } end

-- Returns how many programs and DLLs there are.
local function checkImports(folder)
  local present, count = {}, 0
  for file in both.run("find . -iname '*.exe' -o -iname '*.dll'", folder):gmatch("[^\n]+") do
    present[path.basename(file):lower()] = folder .. "/" .. file
  end
  for name, file in pairs(present) do
    local headers = headersOf(file)
    assert.matches("DLL Name: ", headers)
    for import in headers:lower():gmatch("dll name: (%S+)") do
      assert(present[import] or has(PART_OF_WINDOWS, import:match("(.*)%.dll")), name .. " needs " .. import)
    end
    local decidesPlay = has(" lua51.dll libtumble.dll libtumble_heap.dll ", name)
    for symbol in (decidesPlay and headers:match("DLL Name: msvcrt.dll(.-)\n\n") or ""):gmatch("(%S+)\n") do
      assert(not has(INEXACT, symbol), ("%s takes %s from Windows"):format(name, symbol))
    end
    count = count + 1
  end
  return count
end

describe("a game packed for Windows", function()
  local top, sent

  local function pack(game, ...)
    return both.try({ tumble.program, "pack", game, "-o", game .. ".out", "--target", "windows", ... }, top)
  end

  local function newGame(name)
    both.run({ tumble.program, "new", name }, top)
    return top .. "/" .. name
  end

  setup(function()
    top = scratch.folder { ["mes jeux é/.keep"] = "" } .. "/mes jeux é"
    both.run(
      "cp -r "
        .. quote(files.absolute("scenes"))
        .. [[ игра; cd игра
      convert -size 64x32 xc:'#ff8000' icon.png
      sed -i 's/playground.json"/mesh_terrain.json", "icon": "icon.png"/; s/"title": "[^"]*"/"title": "Étoile 🌟"/' game.json]],
      top
    )
    assert.same({ 0, "Packed. Start the game with игра.out/play.exe\n" }, { pack("игра") })
    sent = top .. "/игра.out"
  end)
  teardown(scratch.clean)

  it(
    "imports nothing that is neither in its folder nor part of Windows",
    function() assert.equal(11, checkImports(sent)) end
  )

  it(
    "has nothing whose licence would reach it",
    function() assert.equal("LGPL", checkLicences(sent)["libexif.dll"]) end
  )

  it("opens no console, and has the game's icon and title", function()
    assert.matches("Subsystem%s+0+2%s", headersOf(sent .. "/play.exe"))
    local script =
      both.run { "x86_64-w64-mingw32-windres", "-i", sent .. "/play.exe", "-J", "coff", "-O", "rc" }
    assert.matches('"FileDescription", L?"\\311toile \\xd83c\\xdf1f"', script)
    local colours = both.run(
      [[wrestool -x -t 14 игра.out/play.exe >icon.ico
      convert icon.ico -format '%w %[hex:p{w/2,h/2}] %[fx:p{0,0}.a]\n' info:]],
      top
    )
    assert.equal("16 FF8000FF 0\n32 FF8000FF 0\n48 FF8000FF 0\n256 FF8000FF 0\n", colours)
  end)

  it("plays and draws as on Linux, from any folder", function()
    local options = " --ticks 60 --hash --screenshot "
    local hash = both.run(quote { tumble.program, "run", "игра" } .. options .. "linux.png", top)
    assert.equal(hash, both.run("wine игра.out/play.exe" .. options .. "windows.png", top))
    local difference =
      both.run("convert linux.png windows.png -compose difference -composite -format '%[fx:mean]' info:", top)
    assert.is_true(tonumber(difference) < 0.01)
  end)

  it("is under 20 MB, and keeps progress in AppData", function()
    scratch.write(
      newGame("keeper"),
      "scripts/game.lua",
      'return { start = function(self) self.world.progress:set("a", 7) end }'
    )
    assert.equal(0, (pack("keeper", "--zip")))
    both.run("rm -r keeper.out; unzip -q keeper.out.zip", top)
    assert.is_true(tonumber(both.run("du -sb keeper.out", top):match("%d+")) < 20e6)
    local kept = [["$WINEPREFIX"/drive_c/users/*/AppData/Roaming/tumble/keeper]]
    assert.matches(
      '"a":7',
      both.run(
        ("rm -rf %s; wine keeper.out/play.exe --ticks 3; cat %s/progress.json"):format(kept, kept),
        top
      )
    )
  end)

  it("shows a fault in a message box and a log", function()
    newGame("broken")
    assert.equal(0, (pack("broken")))
    scratch.write(top, "broken.out/game/scenes/main.json", "{ oops")
    local output = both.run(
      [[log="$WINEPREFIX"/drive_c/users/*/AppData/Local/tumble/broken/log.txt; rm -f $log
      timeout 100 wine broken.out/play.exe & game=$!
      box=$(timeout 90 xdotool search --sync --onlyvisible --name '^Broken$')
      cat $log
      while xdotool windowfocus $box key Return 2>/dev/null; do sleep 0.3; done
      wait $game || echo "status $?"]],
      top
    )
    assert.matches("scenes/main.json:1:.*status 1\n$", output)
  end)

  it("is refused if it has names that Windows cannot hold", function()
    local game = newGame("odd")
    for _, name in ipairs { "notes/a.txt", "notes/A.txt", "why?.txt", "aux.txt" } do
      scratch.write(game, name, "")
    end
    local status, output = pack("odd")
    assert.equal(1, status)
    assert.matches(
      '^aux.txt:1: .*\nnotes/a.txt:1: Windows would take it for "notes/A.txt".*\nwhy%?.txt:1: ',
      output
    )
  end)
end)

describe("the zip of the whole tool", function()
  local top

  setup(function()
    top = scratch.folder { ["outils é/.keep"] = "" } .. "/outils é"
    both.run({ "cpack", "--config", both.WINDOWS .. "/CPackConfig.cmake", "-B", top }, top)
    both.run("unzip -q tumble-*.zip; rm -r tumble-*.zip _CPack*; mv tumble-* tool", top)
  end)
  teardown(scratch.clean)

  it(
    "imports nothing that is neither in it nor part of Windows",
    function() assert.is_true(checkImports(top .. "/tool") > 10) end
  )

  it("makes, checks, tests, records, replays and packs a game, by paths as Windows spells them", function()
    local output = both.run(
      [[tumble() { wine tool/tumble.exe "$@"; }
      game="$(winepath -w "$PWD")\\日本 の\\my game"
      tumble new "$game"; tumble new '.\other\' --template 3d
      tumble check "$game\\"; tumble check "$game\\scenes\\main.json"; tumble test "$game" other
      tumble run "$game" --headless --ticks 90 --record "$game\\..\\run.replay" --hash >played
      tumble replay "$game" '日本 の\run.replay' --headless --hash >replayed
      tumble run other/ --headless --ticks 1; tumble pack "$game" -o other/ && exit 1
      tumble pack "$game" -o "$game out"; tumble pack "$game" -o "$game out" --zip
      unzip -q '日本 の/my game out.zip'; wine 'my game out/play.exe' --headless --ticks 90 --hash >packed
      test -s played; cmp played replayed; cmp played packed]],
      top
    )
    assert.equal(2, select(2, output:gsub("[1-9] success%a* / 0 failures / 0 errors", "")))
    assert.is_nil(output:find("warning"))
  end)
end)
