<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="../art/tiles.png" width="256" height="144"/>
 <tile id="64"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="65"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="66"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="67"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="68"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="69"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="70"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="71"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="90"><properties><property name="oneWay" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"></object></objectgroup></tile>
 <tile id="91" type="spikes"></tile>
 <tile id="92" type="crate"></tile>
 <tile id="93" type="torch"><properties><property name="light" type="color" value="#ffffa552"/><property name="radius" type="int" value="130"/></properties><animation><frame tileid="93" duration="110"/><frame tileid="94" duration="110"/><frame tileid="95" duration="110"/><frame tileid="96" duration="110"/></animation></tile>
 <tile id="97" type="gem"><properties><property name="light" type="color" value="#ffffd070"/><property name="radius" type="int" value="30"/></properties><animation><frame tileid="97" duration="100"/><frame tileid="97" duration="100"/><frame tileid="97" duration="100"/><frame tileid="97" duration="100"/><frame tileid="98" duration="100"/><frame tileid="99" duration="100"/><frame tileid="98" duration="100"/></animation></tile>
 <tile id="100" type="crystal"><properties><property name="light" type="color" value="#ff45c8ff"/><property name="radius" type="int" value="120"/></properties></tile>
 <tile id="101" type="crystal"><properties><property name="light" type="color" value="#fff060ff"/><property name="radius" type="int" value="120"/></properties></tile>
 <tile id="102" type="crystal"><properties><property name="light" type="color" value="#ff8cff90"/><property name="radius" type="int" value="60"/></properties></tile>
 <tile id="103" type="lamp"><properties><property name="light" type="color" value="#ffffd9a0"/><property name="radius" type="int" value="230"/></properties></tile>
</tileset>
