<?xml version="1.0" encoding="utf-8"?>
<!-- An attack, with every kind of event. -->
<Oni>
  <Animation>
    <Lookup>
      <Type>Kick</Type>
      <AimingType>Kick</AimingType>
      <FromState>Standing</FromState>
      <ToState>Standing</ToState>
      <Varient>Combat</Varient>
      <FirstLevel>0</FirstLevel>
      <!-- The kick can also start from a run, blending in over 4 frames. -->
      <Shortcuts>
        <Shortcut>
          <FromState>RunStart</FromState><Length>4</Length><ReplaceAtomic>no</ReplaceAtomic>
        </Shortcut>
      </Shortcuts>
    </Lookup>
    <Flags>Attack Atomic</Flags>
    <!-- With the Atomic flag, no other move can cut in during frames 0 and 1. -->
    <Atomic><Start>0</Start><End>1</End></Atomic>
    <!-- Here End is a length, so this is frame 0 alone. -->
    <Invulnerable><Start>0</Start><End>1</End></Invulnerable>
    <Overlay><UsedBones /><ReplacedBones /></Overlay>
    <!-- Moves that may follow at once. -->
    <DirectAnimations><Link>TRAMguard_stand</Link><Link /></DirectAnimations>
    <Pause><Hard>0</Hard><Soft>0</Soft></Pause>
    <Interpolation><End>0</End><Max>65535</Max></Interpolation>
    <FinalRotation>0</FinalRotation>
    <Direction>Forward</Direction>
    <Vocalization>65535</Vocalization>
    <ActionFrame>65535</ActionFrame>
    <Impact>boot</Impact>
    <Particles>
      <Particle><Start>1</Start><End>2</End><Bone>RightFoot</Bone><Name>dust</Name></Particle>
    </Particles>
    <MotionBlur>
      <MotionBlur>
        <Bones>RightCalf RightFoot</Bones>
        <Start>0</Start><End>1</End><Lifetime>4</Lifetime><Alpha>100</Alpha><Interval>1</Interval>
      </MotionBlur>
    </MotionBlur>
    <Footsteps>
      <Footstep><Frame>0</Frame><Type>Left</Type></Footstep>
    </Footsteps>
    <Sounds>
      <Sound><Name>swish</Name><Start>0</Start></Sound>
    </Sounds>
    <Heights><Height>9</Height><Height>9.2</Height><Height>9</Height></Heights>
    <Velocities><Velocity>0 0.5</Velocity><Velocity>0 1</Velocity><Velocity>0 0.25</Velocity></Velocities>
    <Rotations>
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Pelvis -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftThigh -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftCalf -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFoot -->
      <Bone><EKey>1 -20 0 0</EKey><EKey>1 -90 0 0</EKey><EKey>1 -70 0 0</EKey></Bone> <!-- RightThigh -->
      <Bone><EKey>1 60 0 0</EKey><EKey>1 0 0 0</EKey><EKey>1 20 0 0</EKey></Bone> <!-- RightCalf -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFoot -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Mid -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Chest -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Neck -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- Head -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftShoulder -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftArm -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftWrist -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- LeftFist -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightShoulder -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightArm -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightWrist -->
      <Bone><EKey>2 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone> <!-- RightFist -->
    </Rotations>
    <Positions>
      <Position><Height>17</Height><YOffset>0</YOffset></Position>
      <Position><Height>17.2</Height><YOffset>0</YOffset></Position>
      <Position><Height>17</Height><YOffset>0</YOffset></Position>
    </Positions>
    <ThrowSource />
    <SelfDamage />
    <Attacks>
      <Attack>
        <Start>1</Start><End>2</End>
        <Bones>RightCalf RightFoot</Bones>
        <Flags>High</Flags>
        <Knockback>3</Knockback>
        <HitPoints>10</HitPoints>
        <HitType>HitBody</HitType>
        <HitLength>12</HitLength><StunLength>8</StunLength><StaggerLength>0</StaggerLength>
        <!-- How far the attack reaches in each of its frames. -->
        <Extents>
          <Extent><Angle>0</Angle><Length>9</Length><MinY>8</MinY><MaxY>10</MaxY></Extent>
          <Extent><Angle>0</Angle><Length>8</Length><MinY>5</MinY><MaxY>9</MaxY></Extent>
        </Extents>
      </Attack>
    </Attacks>
  </Animation>
</Oni>
