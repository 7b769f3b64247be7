<?xml version="1.0" encoding="utf-8"?>
<!-- The captain inherits the guard's moves, and lists only those that differ. -->
<Oni>
  <TRAC id="0">
    <ParentCollection>TRACguard</ParentCollection>
    <Animations>
      <TRACAnimation><Weight>100</Weight><Animation>TRAMcaptain_throw</Animation></TRACAnimation>
      <TRACAnimation><Weight>100</Weight><Animation>TRAMcaptain_thrown</Animation></TRACAnimation>
    </Animations>
  </TRAC>
</Oni>
