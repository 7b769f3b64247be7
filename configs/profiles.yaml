# How hard a build compresses. A manifest can change these or add its own.
#   level          zstd's, 1 to 22
#   block_kib      the decoded size that blocks aim for: smaller is quicker on first use, larger packs tighter
#   motion_passes  how often to try for a smaller motion within the same tolerance
dev: {level: 1, block_kib: 16, motion_passes: 0}
release: {level: 19, block_kib: 256, motion_passes: 6}
