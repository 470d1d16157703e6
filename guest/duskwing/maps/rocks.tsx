<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rocks" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="../art/rocks.png" width="128" height="48"/>
 <tile id="0" type="rock"/>
 <tile id="1" type="rock"/>
 <tile id="2" type="rock"/>
 <tile id="3" type="rock"/>
 <tile id="4" type="rock"/>
 <tile id="5" type="rock"/>
 <tile id="6" type="rock"/>
 <tile id="7" type="rock"/>
 <tile id="8" type="rock"/>
 <tile id="9" type="rock"/>
 <tile id="10" type="rock"/>
 <tile id="11" type="rock"/>
 <tile id="12" type="rock"/>
 <tile id="13" type="rock"/>
 <tile id="14" type="rock"/>
 <tile id="15" type="rock"/>
 <tile id="16" type="rock"/>
</tileset>
