// Exported for animc's own report. An engine has no use for it, so animpack.h leaves it out.
#pragma once

#include <animpack.h>

extern "C" {

/* Where an asset lies in the file. */
typedef struct animpack_storage {
    uint32_t content;           /* the same for assets that are stored once */
    uint32_t block, block_size; /* the block that holds it, and that block's bytes in the file */
} animpack_storage;

/* Reads the index in place and decodes nothing. */
ANIMPACK_API animpack_status animpack_get_storage(const animpack* pack, animpack_asset asset,
                                                  animpack_storage* storage);
}
