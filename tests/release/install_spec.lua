local Prefix = require "tests.release.prefix"
local checkLicences = require "tests.release.licences"
local path, utils = require "pl.path", require "pl.utils"
local scratch = require "tests.spec.support.scratch"

-- The C and C++ libraries, HarfBuzz, and what that needs.
local EVERYWHERE =
  " c m dl pthread rt stdc++ gcc_s harfbuzz graphite2 glib-2 pcre2-8 freetype png16 brotlidec brotlicommon z "
-- What the manual says that a player's desktop must have.
local DESKTOP =
  "libX11-xcb.so.1 libX11.so.6 libdrm.so.2 libgbm.so.1 libasound.so.2 libharfbuzz.so.0 libdbus-1.so.3"

describe("an install that has been moved", function()
  local prefix
  setup(function() prefix = Prefix.install() end)
  teardown(scratch.clean)

  it("has no link that leaves it, and a man page with every option", function()
    assert.equal("", prefix:run("find ../moved -type l \\( -lname '/*' -o -xtype l \\)"))
    local page = scratch.read(prefix.home .. "/share/man/man1/tumble.1"):gsub("\\%-", "-")
    for name in prefix:run("tumble --help"):gmatch("\n  (%l+)") do
      assert.matches("\n%.SS \\&tumble " .. name, page)
      for option in prefix:run("tumble help " .. name):gmatch("\n  (%-[%l-]+)") do
        assert.matches(".B \\&" .. option, page, 1, true)
      end
    end
  end)

  it("builds the C example through pkg-config", function()
    local command = scratch.read("docs/shipping.md"):match("\n(cc embed.c.-)```")
    local output = prefix:run(
      "cp ../moved/share/doc/tumble/examples/embed.c .; export LD_LIBRARY_PATH=../moved/lib\n" .. command
    )
    -- It falls 200 units at 981 units/s², which takes 0.64 s.
    assert.matches("^tick 39: a hit at 6[123]%d units/s\nthe ball rests at y = 200\n$", output)
  end)

  for _, template in ipairs { "platformer", "topdown", "3d" } do
    it(("makes, checks, tests and packs a %s game, which plays as it did"):format(template), function()
      local output = prefix:run(([[
        tumble new NAME --template NAME; tumble check NAME; tumble test NAME; tumble pack NAME -o NAME.packed
        tumble run NAME --screenshot before.png --ticks 30 --hash >before
        mv NAME.packed "NAME: sent; why?"; mv ../moved ../away; rm -r NAME; trap 'mv ../away ../moved' EXIT
        "NAME: sent; why?/play" --screenshot after.png --ticks 30 --hash >after
        cmp before after; cmp before.png after.png; test -s after]]):gsub("NAME", template))
      assert.matches("[1-9] successes / 0 failures / 0 errors", output)
      assert.is_nil(output:find("warning"))
    end)
  end

  it("runs the other commands of the shipping page", function()
    local script = {}
    for block in scratch.read("docs/shipping.md"):gmatch("```sh\n(tumble .-)```") do
      table.insert(script, block)
    end
    assert.matches("Packed", prefix:run(table.concat(script)))
  end)

  describe("packs a game", function()
    local sent
    setup(function()
      prefix:run("cp -r " .. utils.quote_arg(path.abspath("scenes")) .. [[ meshy; cd meshy
        mkdir spec .git; touch spec/data.txt a_spec.lua .git/config scripts/.swap
        sed -i s/playground.json/mesh_terrain.json/ game.json
        tumble pack . -o dist; touch dist/mine dist/game/stale; tumble pack . -o dist/]])
      sent = prefix.folder .. "/meshy/dist"
    end)

    it("without specs, dot files or an earlier pack, and keeps what the designer added", function()
      assert.equal(
        "",
        prefix:run(
          "find meshy/dist -name '*spec' -o -name '*_spec.lua' -o -name '.*' -o -name stale -o -type l"
        )
      )
      assert.equal("engine\ngame\nlicences\nmine\nplay\n", prefix:run("ls meshy/dist"))
      assert.is_false(path.exists(sent .. "/game/dist"))
    end)

    it("with every library that a desktop may lack", function()
      local function fromSystem(binaries)
        local names = {}
        local listing = prefix:run("cd meshy/dist/engine; LD_LIBRARY_PATH=lib:lib/spare ldd " .. binaries)
        for name in listing:gmatch("(%S+) => [/n]") do
          names[name:match("^lib([^.]*)")] = true
        end
        names.tumble = nil
        return names
      end
      local headless, desktop = fromSystem("tumble runtime/libtumble.so"), {}
      for name in prefix:run("cd /usr/lib/*-linux-gnu; ldd " .. DESKTOP):gmatch("lib([^.%s/]*)%.so") do
        desktop[name] = true
      end
      for name in pairs(headless) do
        assert(EVERYWHERE:find(" " .. name .. " ", 1, true), name)
      end
      for name in pairs(fromSystem("runtime/libtumble_player.so")) do
        assert(headless[name] or desktop[name], name)
      end
    end)

    it("with nothing whose licence would reach it", function()
      local listed = checkLicences(sent)
      assert.same({ "LGPL", "Bitstream-Vera" }, { listed["libsndfile.so.1"], listed["DejaVuSans.ttf"] })
    end)

    it("in under 20 MB, and as a zip that plays", function()
      local output = prefix:run([[tumble new small >/dev/null; tumble pack small -o "smäll out" --zip
        du -sb "smäll out"; mkdir got; cd got; LC_ALL=C.UTF-8 unzip -q "../smäll out.zip"; diff -r "smäll out" "../smäll out"
        "smäll out/play" --headless --ticks 1]])
      assert.is_nil(output:find("warning"))
      assert.is_true(tonumber(output:match("\n(%d+)\t")) < 20e6)
    end)

    it("for Windows only with that engine, and says how to get it", function()
      local status, output = prefix:try("tumble pack meshy -o w --target windows")
      assert.equal(2, status)
      assert.matches("./dev windows", output, 1, true)
    end)

    it("with LuaJIT inside the program, and its modules and licence", function()
      assert.is_nil(prefix:run("ldd meshy/dist/engine/tumble"):find("luajit"))
      assert.matches("Mike Pall", scratch.read(sent .. "/licences/luajit.txt"))
      local source = prefix:run([[echo 'print(debug.getinfo(require("jit.v").on).source)' >which.lua
        LUA_PATH= meshy/dist/engine/tumble lua which.lua]])
      assert.matches("/dist/engine/runtime/luajit/jit/v.lua", source, 1, true)
    end)

    it("that loads its own SDL and physics, and this machine's driver and C++ library", function()
      local loaded = prefix:run("LD_DEBUG=libs meshy/dist/play --screenshot a.png 2>&1 | grep 'calling init'")
      for _, name in ipairs { "SDL2-", "ode", "chipmunk" } do
        assert.matches("/dist/engine/lib/lib" .. name, loaded, 1, true)
      end
      assert.matches("init: /usr/lib%S*/libstdc%+%+", loaded)
      assert.is_nil(loaded:find("init: /%S*/libtumble"))
    end)

    it("only if it is sound by itself, and leaves the last pack whole otherwise", function()
      local status, output = prefix:try(
        [[cd meshy; trap 'rm b.lua' EXIT
        printf 'require "dkjson"\nrequire "spec.a"' >b.lua; touch spec/a.lua; tumble check .; tumble pack . -o dist]]
      )
      assert.equal(1, status)
      assert.matches(
        '^b.lua:1: players will not have the module "dkjson".*\nb.lua:2: no module "spec.a"',
        output
      )
      assert.equal("engine\ngame\nlicences\nmine\nplay\n", prefix:run("ls -A meshy/dist"))
      assert.is_false(path.exists(sent .. "/game/b.lua"))
    end)

    it("only if no link would bring in a file from outside it", function()
      local status, output = prefix:try([[tumble new linked >/dev/null; echo secret >private.txt
        ln -s ../private.txt linked/notes.txt; tumble pack linked -o linked-out]])
      assert.equal(1, status)
      assert.matches("notes.txt:1: .*leaves the game's folder", output)
      assert.is_false(path.exists(prefix.folder .. "/linked-out"))
    end)

    it("never over a folder that is in use", function()
      for _, call in ipairs {
        "meshy -o meshy",
        "meshy -o .",
        "meshy -o meshy/scripts",
        "meshy/dist/game -o meshy/dist",
        "meshy",
        "none -o a",
      } do
        assert.equal(2, (prefix:try("tumble pack " .. call)), call)
      end
    end)
  end)
end)
