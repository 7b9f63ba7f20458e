<?xml version="1.0" encoding="UTF-8"?>
<tileset columns="0" name="things" tilecount="16" tileheight="76" tilewidth="60" version="1.8">
 <tile id="0" type="hero">
  <properties>
   <property name="prefab" type="string" value="prefabs/hero.json"/>
  </properties>
  <image height="24" source="../art/things/hero.png" width="24"/>
 </tile>
 <tile id="1" type="drip">
  <properties>
   <property name="prefab" type="string" value="prefabs/drip.json"/>
  </properties>
  <image height="16" source="../art/things/drip.png" width="20"/>
 </tile>
 <tile id="2" type="squall">
  <properties>
   <property name="prefab" type="string" value="prefabs/squall.json"/>
  </properties>
  <image height="24" source="../art/things/squall.png" width="24"/>
 </tile>
 <tile id="3" type="coin">
  <properties>
   <property name="prefab" type="string" value="prefabs/coin.json"/>
  </properties>
  <image height="12" source="../art/things/coin.png" width="12"/>
 </tile>
 <tile id="4" type="crate">
  <properties>
   <property name="prefab" type="string" value="prefabs/crate.json"/>
  </properties>
  <image height="16" source="../art/things/crate.png" width="16"/>
 </tile>
 <tile id="5" type="mushroom">
  <properties>
   <property name="prefab" type="string" value="prefabs/mushroom.json"/>
  </properties>
  <image height="14" source="../art/things/mushroom.png" width="20"/>
 </tile>
 <tile id="6" type="brazier">
  <properties>
   <property name="prefab" type="string" value="prefabs/brazier.json"/>
  </properties>
  <image height="32" source="../art/things/brazier.png" width="16"/>
 </tile>
 <tile id="7" type="beacon">
  <properties>
   <property name="prefab" type="string" value="prefabs/beacon.json"/>
  </properties>
  <image height="64" source="../art/things/beacon.png" width="32"/>
 </tile>
 <tile id="8" type="platform">
  <properties>
   <property name="prefab" type="string" value="prefabs/platform.json"/>
  </properties>
  <image height="10" source="../art/things/platform.png" width="40"/>
 </tile>
 <tile id="9" type="plank">
  <properties>
   <property name="prefab" type="string" value="prefabs/plank.json"/>
  </properties>
  <image height="16" source="../art/things/plank.png" width="12"/>
 </tile>
 <tile id="10" type="tree">
  <image height="76" source="../art/things/tree.png" width="60"/>
 </tile>
 <tile id="11" type="maple">
  <image height="64" source="../art/things/maple.png" width="52"/>
 </tile>
 <tile id="12" type="bush">
  <image height="16" source="../art/things/bush.png" width="32"/>
 </tile>
 <tile id="13" type="pillar">
  <image height="44" source="../art/things/pillar.png" width="16"/>
 </tile>
 <tile id="14" type="sign">
  <image height="11" source="../art/things/sign.png" width="15"/>
 </tile>
 <tile id="15" type="post">
  <image height="22" source="../art/things/post.png" width="6"/>
 </tile>
</tileset>
