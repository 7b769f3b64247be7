<?xml version="1.0" encoding="utf-8"?>
<Oni>
    <TRAC id="0">
        <ParentCollection>TRACfighter</ParentCollection>
        <Animations />
    </TRAC>
</Oni>
