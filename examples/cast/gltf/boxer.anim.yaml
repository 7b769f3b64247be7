# yaml-language-server: $schema=../../../configs/anim.schema.json
# glTF has no combat data, so this adds it to the clips of boxer.glb. Times are in seconds, and bones are node names.
extend:
  gltf/boxer/guard:
    loops: true
    cancelable: [[0, 1]]

  gltf/boxer/jab:
    attacks:
      - {window: [0.1, 0.18], bones: [hand.L], damage: 4, stun_time: 0.3, block_stun_time: 0.2, flags: [High]}
    cancelable: [[0.2, 0.4]]
    events:
      - {time: 0.04, sound: swish}

  gltf/boxer/cross:
    attacks:
      - {window: [0.22, 0.32], bones: [hand.R], damage: 9, stun_time: 0.45, block_stun_time: 0.25, flags: [High]}
    cancelable: [[0.5, 0.65]]
    events:
      - {time: 0.14, sound: swish}

  gltf/boxer/kick:
    attacks:
      - {window: [0.3, 0.42], bones: [shin.R, foot.R], damage: 14, knockback: 2, stun_time: 0.6, block_stun_time: 0.3}
    uninterruptable: [[0.22, 0.42]]
    events:
      - {time: 0.24, sound: swish}
      - {time: 0.85, effect: dust}

  gltf/boxer/stagger:
    invincible: [[0, 0.15]]
