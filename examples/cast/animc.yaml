# yaml-language-server: $schema=../../configs/animc.schema.json
# One pack from every source below this folder. Run `animc build` here; docs/manifest.md lists the keys.
sources: [.]
output: cast.animpack
