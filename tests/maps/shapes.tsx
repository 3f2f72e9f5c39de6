<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="shapes" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="shapes.png" width="64" height="16"/>
 <tile id="1" type="Wedge">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="deadly" type="bool" value="true"/></properties>
 </tile>
 <tile id="3">
  <objectgroup><object id="1" x="8" y="0" width="16" height="4" rotation="90"/></objectgroup>
 </tile>
</tileset>
