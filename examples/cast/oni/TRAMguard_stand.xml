<?xml version="1.0" encoding="utf-8"?>
<!-- The least that an animation needs. The file gives it its name, TRAMguard_stand. -->
<Oni>
  <Animation>
    <!-- The game asks a collection for a type, from a state, with a set of variants. -->
    <Lookup>
      <Type>Stand</Type>
      <AimingType>Stand</AimingType>
      <FromState>Standing</FromState>
      <ToState>Standing</ToState>
      <Varient>Combat</Varient>
      <FirstLevel>0</FirstLevel>
      <Shortcuts />
    </Lookup>
    <Flags>0</Flags>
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
    <!-- The height of the pelvis in each frame. A unit is 10 cm, and there are 60 frames a second. -->
    <Heights><Height>9</Height><Height>8.9</Height></Heights>
    <!-- How far it moves in each frame, as x and z. Their count is the frame count. -->
    <Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
    <!-- A key is its length in frames, then degrees about x, y and z. The last key must last 1. -->
    <Rotations>
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Pelvis -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftThigh -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftCalf -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFoot -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightThigh -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightCalf -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFoot -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Mid -->
      <Bone><EKey>1 0 0 0</EKey><EKey>1 3 0 0</EKey></Bone> <!-- Chest -->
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
    <!-- The vertical extent of the whole body in each frame. -->
    <Positions>
      <Position><Height>17</Height><YOffset>0</YOffset></Position>
      <Position><Height>16.9</Height><YOffset>0</YOffset></Position>
    </Positions>
    <ThrowSource />
    <SelfDamage />
  </Animation>
</Oni>
