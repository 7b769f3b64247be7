<?xml version="1.0" encoding="utf-8"?>
<!-- A body without meshes. Its parts refer to one another by id. -->
<Oni>
  <TRCM id="0">
    <BodyPartCount>19</BodyPartCount>
    <Geometry>#1</Geometry>
    <Position>#2</Position>
    <Hierarchy>#3</Hierarchy>
  </TRCM>
  <TRGA id="1"><Geometries /></TRGA>
  <!-- Each bone's offset from its parent. -->
  <TRTA id="2">
    <Translations>
      <Vector3>0 0 0</Vector3> <!-- Pelvis -->
      <Vector3>1 0 0</Vector3> <!-- LeftThigh -->
      <Vector3>0 -4.5 0</Vector3> <!-- LeftCalf -->
      <Vector3>0 -4 0</Vector3> <!-- LeftFoot -->
      <Vector3>-1 0 0</Vector3> <!-- RightThigh -->
      <Vector3>0 -4.5 0</Vector3> <!-- RightCalf -->
      <Vector3>0 -4 0</Vector3> <!-- RightFoot -->
      <Vector3>0 1.5 0</Vector3> <!-- Mid -->
      <Vector3>0 2 0</Vector3> <!-- Chest -->
      <Vector3>0 2.5 0</Vector3> <!-- Neck -->
      <Vector3>0 1 0</Vector3> <!-- Head -->
      <Vector3>0.5 0 0</Vector3> <!-- LeftShoulder -->
      <Vector3>1.5 0 0</Vector3> <!-- LeftArm -->
      <Vector3>0 -3 0</Vector3> <!-- LeftWrist -->
      <Vector3>0 -2.5 0</Vector3> <!-- LeftFist -->
      <Vector3>-0.5 0 0</Vector3> <!-- RightShoulder -->
      <Vector3>-1.5 0 0</Vector3> <!-- RightArm -->
      <Vector3>0 -3 0</Vector3> <!-- RightWrist -->
      <Vector3>0 -2.5 0</Vector3> <!-- RightFist -->
    </Translations>
  </TRTA>
  <!-- The tree is built from the first child and the next sibling, where 0 means none. -->
  <TRIA id="3">
    <Elements>
      <TRIAElement><Parent>0</Parent><Child>1</Child><Sibling>0</Sibling></TRIAElement> <!-- 0 -->
      <TRIAElement><Parent>0</Parent><Child>2</Child><Sibling>4</Sibling></TRIAElement> <!-- 1 -->
      <TRIAElement><Parent>1</Parent><Child>3</Child><Sibling>0</Sibling></TRIAElement> <!-- 2 -->
      <TRIAElement><Parent>2</Parent><Child>0</Child><Sibling>0</Sibling></TRIAElement> <!-- 3 -->
      <TRIAElement><Parent>0</Parent><Child>5</Child><Sibling>7</Sibling></TRIAElement> <!-- 4 -->
      <TRIAElement><Parent>4</Parent><Child>6</Child><Sibling>0</Sibling></TRIAElement> <!-- 5 -->
      <TRIAElement><Parent>5</Parent><Child>0</Child><Sibling>0</Sibling></TRIAElement> <!-- 6 -->
      <TRIAElement><Parent>0</Parent><Child>8</Child><Sibling>0</Sibling></TRIAElement> <!-- 7 -->
      <TRIAElement><Parent>7</Parent><Child>9</Child><Sibling>0</Sibling></TRIAElement> <!-- 8 -->
      <TRIAElement><Parent>8</Parent><Child>10</Child><Sibling>0</Sibling></TRIAElement> <!-- 9 -->
      <TRIAElement><Parent>9</Parent><Child>0</Child><Sibling>11</Sibling></TRIAElement> <!-- 10 -->
      <TRIAElement><Parent>9</Parent><Child>12</Child><Sibling>15</Sibling></TRIAElement> <!-- 11 -->
      <TRIAElement><Parent>11</Parent><Child>13</Child><Sibling>0</Sibling></TRIAElement> <!-- 12 -->
      <TRIAElement><Parent>12</Parent><Child>14</Child><Sibling>0</Sibling></TRIAElement> <!-- 13 -->
      <TRIAElement><Parent>13</Parent><Child>0</Child><Sibling>0</Sibling></TRIAElement> <!-- 14 -->
      <TRIAElement><Parent>9</Parent><Child>16</Child><Sibling>0</Sibling></TRIAElement> <!-- 15 -->
      <TRIAElement><Parent>15</Parent><Child>17</Child><Sibling>0</Sibling></TRIAElement> <!-- 16 -->
      <TRIAElement><Parent>16</Parent><Child>18</Child><Sibling>0</Sibling></TRIAElement> <!-- 17 -->
      <TRIAElement><Parent>17</Parent><Child>0</Child><Sibling>0</Sibling></TRIAElement> <!-- 18 -->
    </Elements>
  </TRIA>
</Oni>
