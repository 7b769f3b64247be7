/* Lists a pack's assets, and marks the one that the generated header names. */
#include "moves.h"

#include <animpack.h>
#include <stdio.h>

int main(int argc, char** argv) {
    animpack* pack = NULL;
    if (argc != 2 || animpack_open_file(argv[1], NULL, &pack) != ANIMPACK_OK) {
        fputs("usage: game PACK\n", stderr);
        return 1;
    }
    const animpack_asset jab = animpack_find_id(pack, MOVES_BOXER_JAB);
    for (animpack_asset asset = 0; asset < animpack_asset_count(pack); ++asset) {
        animpack_info info;
        if (animpack_describe(pack, asset, &info) == ANIMPACK_OK) {
            printf("%s%s\n", info.name, asset == jab ? " (light attack)" : "");
        }
    }
    animpack_close(pack);
    return 0;
}
