# yaml-language-server: $schema=../../../configs/anim.schema.json
# A 3D fighter in animc's own format. Times are in seconds, and rotations are quaternions: [x, y, z, w].
# Try: animc throw cast.animpack native/wrestler/veteran --type ThrowForwardPunch --distance 10
skeletons:
  body:
    bones:
      - {name: pelvis, translation: [0, 9, 0]}
      - {name: chest, parent: pelvis, translation: [0, 4, 0]}
      - {name: arm, parent: chest, translation: [2, 1, 0]}

motions:
  chop:
    tracks:
      - name: arm
        keys:
          - {time: 0, rotation: [0, 0, 0, 1]}
          - {time: 0.2, rotation: [0, 0.7071, 0, 0.7071]}
          - {time: 0.5, rotation: [0, 0, 0, 1]}
    attacks:
      - {window: [0.15, 0.25], bones: [arm], damage: 8, stun_time: 0.2, flags: [High], hit_type: HitHead}
    cancelable: [[0.35, 0.5]]
    events:
      - {time: 0.1, sound: swish}
    # A moveset files the motion under this.
    move: {type: Punch}

  hip_toss:
    tracks:
      - name: chest
        keys:
          - {time: 0, rotation: [0, 0, 0, 1]}
          - {time: 1, rotation: [0.5, 0, 0, 0.866]}
    invincible: [[0, 1]]
    move: {type: ThrowForwardPunch}
    # The victim is put at `offset`, turned by `angle` radians, and plays the move whose type is `target_type`.
    throw: {distance: 12, offset: [0, 0, 6], angle: 3.1416, target_type: Thrown1}

  hip_tossed:
    tracks:
      - name: pelvis
        keys:
          - {time: 0, translation: [0, 9, 0]}
          - {time: 0.5, translation: [0, 14, 5]}
          - {time: 1, translation: [0, 1, 12]}
    move: {type: Thrown1, to_state: FallenBack}

  # With a distance below 12, the rookie's hip toss would play in the gap, and `animc check` would say so.
  suplex:
    duration: 1.5
    invincible: [[0, 1.5]]
    move: {type: ThrowForwardPunch}
    throw: {distance: 12, offset: [0, 0, 4], angle: 3.1416, target_type: Thrown2}

  suplexed:
    duration: 1.5
    move: {type: Thrown2, to_state: FallenBack}

movesets:
  rookie:
    moves: [chop, hip_toss, hip_tossed]
  veteran:
    parent: rookie
    moves: [suplex, suplexed]
