image: atlas.png
images:
  colours: {pictures: [atlas.png], labels: [day, dusk, night, frost]}
clips:
  stand:
    direction: pingpong
    color: "#ff8000ff"
    user_data: calm
    frames:
      - {duration_ms: 120, rect: [0, 0, 4, 4], cancelable: true}
      - {duration_ms: 120, rect: [4, 0, 4, 4], cancelable: true}
      - {duration_ms: 120, rect: [0, 0, 4, 4], cancelable: true}
  cut:
    next: stand
    cooldown: 0.25
    slices:
      - {name: grip, frames: [0, 1], bounds: [1, 1, 2, 3], center: [0, 1, 2, 1], pivot: [1, 2], user_data: hand}
    frames:
      - {duration_ms: 50, rect: [8, 0, 3, 4], trim: [2, 1, 3, 4], canvas: [8, 6], velocity: [1.5, 0], effect: swish}
      - {duration_ms: 70, rect: [12, 0, 4, 4], hitbox: [9, 2, 4, 1.25], damage: 12, stun_time: 0.35, knockback: [3, 1]}
