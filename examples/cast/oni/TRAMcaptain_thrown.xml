<?xml version="1.0" encoding="utf-8"?>
<!-- The victim's half of TRAMcaptain_throw. It starts from any state. -->
<Oni>
  <Animation>
    <Lookup>
      <Type>Thrown2</Type>
      <AimingType>Thrown2</AimingType>
      <FromState>Anything</FromState>
      <ToState>FallenBack</ToState>
      <Varient>Combat</Varient>
      <FirstLevel>0</FirstLevel>
      <Shortcuts />
    </Lookup>
    <Flags>Atomic NoTurn ThrowTarget</Flags>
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
    <Heights><Height>9</Height><Height>2</Height></Heights>
    <Velocities><Velocity>0 -1</Velocity><Velocity>0 -2</Velocity></Velocities>
    <Rotations>
      <Bone><EKey>1 0 0 0</EKey><EKey>1 -70 0 40</EKey></Bone> <!-- Pelvis -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftThigh -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftCalf -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFoot -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightThigh -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightCalf -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFoot -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Mid -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Chest -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Neck -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Head -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftShoulder -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftArm -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftWrist -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFist -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightShoulder -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightArm -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightWrist -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFist -->
    </Rotations>
    <Positions>
      <Position><Height>17</Height><YOffset>0</YOffset></Position>
      <Position><Height>10</Height><YOffset>0</YOffset></Position>
    </Positions>
    <ThrowSource />
    <!-- A throw does its damage through the victim's animation. -->
    <SelfDamage>
      <Damage><Points>25</Points><Frame>1</Frame></Damage>
    </SelfDamage>
  </Animation>
</Oni>
