-- The way from the start to the beacon.
return function(bot)
  -- The meadow.
  bot:walk(29.7)
  bot:jump(33.6)
  bot:stomp("drip")
  bot:walk(45.6)
  bot:jump(49)

  -- The crate, the wall and the mushroom.
  bot:walk(54.6)
  bot:jump(bot:nearest("crate"))
  bot:jump(56.6)
  bot:stomp("drip")
  bot:walk(66.5)
  bot:spring(69.5, 72)

  -- The bridge and the hill.
  bot:walk(86)
  bot:stomp("squall", 56)
  bot:walk(101)
  bot:stomp("drip")
  bot:walk(126.5)

  -- The lake.
  bot:ride(1)
  bot:jump(142)
  bot:walk(145.5)
  bot:ride(2)
  bot:jump(160.5)

  -- The ruin.
  bot:walk(172.5)
  bot:waitUntil(function() return bot:nearest("drip").Transform.x > 16 * 178.5 end)
  bot:jump(175.5)
  bot:stomp("drip")
  bot:walk(182)
  bot:jump(182.5)
  bot:jump(185.5)
  bot:walk(189.5)
  bot:ride(3)
  bot:jump(195)
  while not bot.world:events("won")[1] do
    bot:tick(1)
  end
end
