<?xml version="1.0" encoding="utf-8"?>
<!-- The captain's own throw, which takes the place of the guard's. -->
<Oni>
  <Animation>
    <Lookup>
      <Type>ThrowForwardPunch</Type>
      <AimingType>ThrowForwardPunch</AimingType>
      <FromState>Standing</FromState>
      <ToState>Standing</ToState>
      <Varient>Combat</Varient>
      <FirstLevel>0</FirstLevel>
      <Shortcuts />
    </Lookup>
    <Flags>Atomic NoTurn ThrowSource</Flags>
    <Atomic><Start>0</Start><End>1</End></Atomic>
    <Invulnerable><Start>0</Start><End>0</End></Invulnerable>
    <Overlay><UsedBones /><ReplacedBones /></Overlay>
    <DirectAnimations><Link /><Link /></DirectAnimations>
    <Pause><Hard>0</Hard><Soft>0</Soft></Pause>
    <Interpolation><End>0</End><Max>65535</Max></Interpolation>
    <FinalRotation>0</FinalRotation>
    <Direction>None</Direction>
    <Vocalization>65535</Vocalization>
    <ActionFrame>65535</ActionFrame>
    <Impact />
    <Particles />
    <MotionBlur />
    <Footsteps />
    <Sounds />
    <Heights><Height>9</Height><Height>8.5</Height></Heights>
    <Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
    <Rotations>
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Pelvis -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftThigh -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftCalf -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFoot -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightThigh -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightCalf -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFoot -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Mid -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 60 0</EKey></Bone> <!-- Chest -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Neck -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Head -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftShoulder -->
      <Bone><EKey>1 -90 0 0</EKey><EKey>1 -60 0 0</EKey></Bone> <!-- LeftArm -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftWrist -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFist -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightShoulder -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightArm -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightWrist -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFist -->
    </Rotations>
    <Positions>
      <Position><Height>17</Height><YOffset>0</YOffset></Position>
      <Position><Height>16.5</Height><YOffset>0</YOffset></Position>
    </Positions>
    <ThrowSource>
      <!-- Where the victim is put, and how it is turned from the thrower, in radians. -->
      <TargetAdjustment><Position>1 0 6</Position><Angle>3.1415927</Angle></TargetAdjustment>
      <!-- Try 9: from there up to 12 the guard's throw would play, and `animc check` says so. -->
      <Distance>12</Distance>
      <!-- The type of the victim's animation, which is looked up in the thrower's collection. -->
      <TargetType>Thrown2</TargetType>
    </ThrowSource>
    <SelfDamage />
  </Animation>
</Oni>
