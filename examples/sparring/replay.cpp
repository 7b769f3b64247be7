// Plays a script with no window, and prints each change of a fighter's clip or health.
#include "script.hpp"

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: sparring_replay PACK SCRIPT\n", stderr);
        return 2;
    }
    const auto pack = sparring::open_pack(argv[1]);
    const auto script = sparring::read_script(argv[2]);
    if (!pack || !script) {
        return 1;
    }
    sparring::Fight fight = sparring::start(*pack);
    for (const sparring::Inputs& inputs : *script) {
        const sparring::Fight before = fight;
        sparring::step(*pack, inputs, fight);
        for (std::size_t side = 0; side < fight.fighters.size(); ++side) {
            const sparring::Fighter& was = before.fighters[side];
            const sparring::Fighter& now = fight.fighters[side];
            if (now.player.asset != was.player.asset || now.health != was.health) {
                std::printf("step %u: player %zu, %s, health %g, x %.0f\n", fight.steps, side + 1,
                            pack->describe(now.player.asset)->name, now.health, now.x);
            }
        }
    }
}
