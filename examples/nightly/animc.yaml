sources: [moves]
budget: 4 KiB
