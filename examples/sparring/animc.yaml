sources: [robot.anim.yaml, throws.anim.yaml]
output: sparring.animpack
effects: [slam]
