<?xml version="1.0" encoding="UTF-8"?>
<tileset columns="16" name="terrain" tilecount="160" tileheight="16" tilewidth="16" version="1.8">
 <image height="160" source="../art/terrain.png" width="256"/>
 <tile id="0" type="stair">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,12 4,12 4,8 8,8 8,4 12,4 12,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="ledge">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object height="4" id="1" width="16" x="0" y="0"/>
  </objectgroup>
 </tile>
 <tile id="14" type="ledge">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object height="4" id="1" width="16" x="0" y="0"/>
  </objectgroup>
 </tile>
 <tile id="15" type="ledge">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object height="4" id="1" width="16" x="0" y="0"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="stair">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,12 4,12 4,8 8,8 8,4 12,4 12,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="55">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="58">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="61">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="66">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="75" type="spikes">
  <properties>
   <property name="isSensor" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object height="7" id="1" width="16" x="0" y="9"/>
  </objectgroup>
 </tile>
 <tile id="76" type="water">
  <properties>
   <property name="isSensor" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object height="9" id="1" width="16" x="0" y="7"/>
  </objectgroup>
  <animation>
   <frame duration="130" tileid="76"/>
   <frame duration="130" tileid="77"/>
   <frame duration="130" tileid="78"/>
   <frame duration="130" tileid="79"/>
   <frame duration="130" tileid="80"/>
   <frame duration="130" tileid="81"/>
   <frame duration="130" tileid="82"/>
   <frame duration="130" tileid="83"/>
  </animation>
 </tile>
 <tile id="85">
  <animation>
   <frame duration="260" tileid="85"/>
   <frame duration="260" tileid="86"/>
   <frame duration="260" tileid="87"/>
   <frame duration="260" tileid="88"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame duration="260" tileid="89"/>
   <frame duration="260" tileid="90"/>
   <frame duration="260" tileid="91"/>
   <frame duration="260" tileid="92"/>
  </animation>
 </tile>
 <tile id="93">
  <animation>
   <frame duration="260" tileid="93"/>
   <frame duration="260" tileid="94"/>
   <frame duration="260" tileid="95"/>
   <frame duration="260" tileid="96"/>
  </animation>
 </tile>
 <tile id="97">
  <animation>
   <frame duration="260" tileid="97"/>
   <frame duration="260" tileid="98"/>
   <frame duration="260" tileid="99"/>
   <frame duration="260" tileid="100"/>
  </animation>
 </tile>
 <tile id="101">
  <animation>
   <frame duration="260" tileid="101"/>
   <frame duration="260" tileid="102"/>
   <frame duration="260" tileid="103"/>
   <frame duration="260" tileid="104"/>
  </animation>
 </tile>
 <tile id="105">
  <animation>
   <frame duration="260" tileid="105"/>
   <frame duration="260" tileid="106"/>
   <frame duration="260" tileid="107"/>
   <frame duration="260" tileid="108"/>
  </animation>
 </tile>
 <tile id="109">
  <animation>
   <frame duration="70" tileid="109"/>
   <frame duration="70" tileid="110"/>
   <frame duration="70" tileid="111"/>
   <frame duration="70" tileid="112"/>
  </animation>
 </tile>
 <tile id="113">
  <animation>
   <frame duration="70" tileid="113"/>
   <frame duration="70" tileid="114"/>
   <frame duration="70" tileid="115"/>
   <frame duration="70" tileid="116"/>
  </animation>
 </tile>
 <tile id="117">
  <animation>
   <frame duration="70" tileid="117"/>
   <frame duration="70" tileid="118"/>
   <frame duration="70" tileid="119"/>
   <frame duration="70" tileid="120"/>
  </animation>
 </tile>
 <tile id="121">
  <animation>
   <frame duration="70" tileid="121"/>
   <frame duration="70" tileid="122"/>
   <frame duration="70" tileid="123"/>
   <frame duration="70" tileid="124"/>
  </animation>
 </tile>
 <tile id="125">
  <animation>
   <frame duration="260" tileid="125"/>
   <frame duration="260" tileid="126"/>
   <frame duration="260" tileid="127"/>
   <frame duration="260" tileid="128"/>
  </animation>
 </tile>
 <tile id="129">
  <animation>
   <frame duration="70" tileid="129"/>
   <frame duration="70" tileid="130"/>
   <frame duration="70" tileid="131"/>
   <frame duration="70" tileid="132"/>
  </animation>
 </tile>
 <tile id="133">
  <animation>
   <frame duration="70" tileid="133"/>
   <frame duration="70" tileid="134"/>
   <frame duration="70" tileid="135"/>
   <frame duration="70" tileid="136"/>
  </animation>
 </tile>
</tileset>
