<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="field" tilewidth="28" tileheight="32" tilecount="3" columns="3">
 <image source="field.png" width="84" height="32"/>
 <tile id="1" type="Forest"/>
 <tile id="2">
  <properties>
   <property name="terrain" value="water"/>
  </properties>
 </tile>
</tileset>
