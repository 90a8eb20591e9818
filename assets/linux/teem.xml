<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="teem"/>
    <!-- An old kind of image has this extension too, at the usual weight of 50. -->
    <glob pattern="*.rle" weight="60"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.mcl"/>
  </mime-type>
  <mime-type type="application/x-teem">
    <comment>Teem board</comment>
    <icon name="teem"/>
    <glob pattern="*.teem"/>
  </mime-type>
</mime-info>
