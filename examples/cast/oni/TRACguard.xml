<?xml version="1.0" encoding="utf-8"?>
<!-- A collection: all of a character's moves. Where several fit, their weights decide the odds. -->
<Oni>
  <TRAC id="0">
    <ParentCollection />
    <Animations>
      <TRACAnimation><Weight>100</Weight><Animation>TRAMguard_stand</Animation></TRACAnimation>
      <TRACAnimation><Weight>100</Weight><Animation>TRAMguard_kick</Animation></TRACAnimation>
      <TRACAnimation><Weight>100</Weight><Animation>TRAMguard_throw</Animation></TRACAnimation>
      <TRACAnimation><Weight>100</Weight><Animation>TRAMguard_thrown</Animation></TRACAnimation>
    </Animations>
  </TRAC>
</Oni>
