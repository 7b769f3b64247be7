sources: [.]
motion:
  - {names: chain/wave, root_motion: link0}
