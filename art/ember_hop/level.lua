-- The level, as stretches that are joined from left to right and stand on the same bottom row.
--
--   # earth   / \ steep slope   a b, c d gentle slope up, down   B masonry   s stair   : w wall behind, window
--   = one-way ledge   ~ water   | waterfall   ^ ice spikes   - rope bridge   M ferry   V lift   _ ' their paths
--   H hero   o coin   e drip   q squall   C crate   S mushroom   L brazier   G beacon
--   T tree   Y maple   u bush   P pillar   ! sign
return {
  [[
  .....................................ooo..
  .....................................===..
  ....................ooo...................
  ...................Y..u...........===.....
  .............oo..ab#####\.....ooo.........
  .T.u.H...!.....ab########\...u........e..T
  ##############################...#########
  ##############################~~~#########
  ##############################~~~#########]],
  [[
  ...........................ooo......
  ...........................ooo......
  ....................................
  ....................................
  ..................oo..........u...Y.
  ...............u.....e.......#######
  ..............###########....#######
  ..............###########....#######
  ......oo......###########..S.#######
  .L.......C....######################
  ####..##############################
  ####~~##############################
  ####~~##############################]],
  [[
  ..........o...q...o.............................
  ...L....o...........o.....T.u.e.................
  ######----------------##########cd..............
  ######................############cd..o.........
  ######....||....||....##############\..o........
  ######....||....||....###############\..o.......
  ######....||....||....################\...u.L.Y.
  ######....||....||....##########################
  ######~~~~~~~~~~~~~~~~##########################
  ######~~~~~~~~~~~~~~~~##########################]],
  [[
  .................o.................
  ......o.o.o.....o.o......o.q.o.....
  ...................................
  .................P...............P.
  #.M________...#BBBBB..M________..##
  #~~~~~~~~~~~~~#BBBBB~~~~~~~~~~~~~##
  #~~~~~~~~~~~~~#BBBBB~~~~~~~~~~~~~##]],
  [[
  .......................................o.o.....G.......P.
  ..............................'....P.......sBBBBBBBBBBBBB
  ..............................'..BBBBBBBBBBBBBBBBBBBBBBBB
  ..............................'..BBBBBBBBBBBBBBBBBBBBBBBB
  ....................::::oo....'..BBBBBBBBBBBBBBBBBBBBBBBB
  ...................::w::::.L..'..BBBBBBBBBBBBBBBBBBBBBBBB
  ...................::::===BBB.V..BBBBBBBBBBBBBBBBBBBBBBBB
  ..................::oo::::BBB....BBBBBBBBBBBBBBBBBBBBBBBB
  ............oo....::===:::BBB....BBBBBBBBBBBBBBBBBBBBBBBB
  ........P.......e.:w::::w:BBB....BBBBBBBBBBBBBBBBBBBBBBBB
  ......sBBBBB..BBBBBBBBBBBBBBB....BBBBBBBBBBBBBBBBBBBBBBBB
  .....sBBBBBB^^BBBBBBBBBBBBBBB....BBBBBBBBBBBBBBBBBBBBBBBB
  .L..sBBBBBBBBBBBBBBBBBBBBBBBB....BBBBBBBBBBBBBBBBBBBBBBBB
  #####BBBBBBBBBBBBBBBBBBBBBBBB....BBBBBBBBBBBBBBBBBBBBBBBB
  #######BBBBBBBBBBBBBBBBBBBBBB~~~~BBBBBBBBBBBBBBBBBBBBBBBB
  #########BBBBBBBBBBBBBBBBBBBB~~~~BBBBBBBBBBBBBBBBBBBBBBBB]],
}
