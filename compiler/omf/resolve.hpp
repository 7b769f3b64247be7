#pragma once

#include "compiler/omf/script.hpp"
#include "formats/omf/game_file.hpp"

#include <bitset>

namespace animc::omf {

/// Checks what strings and moves refer to in the fighter or scene that holds them.
class References {
public:
    explicit References(const GameFile& file);

    void check_fields(const Animation& animation, const Reporter& report) const;
    void check_string(const Script& script) const;
    static void check_sprites(const Script& script, const Animation& animation, bool is_footer);

private:
    [[nodiscard]] bool exists(int number) const {
        return number >= 0 && number < 256 && numbers_[static_cast<std::size_t>(number)];
    }

    const GameFile& file_;
    std::bitset<256> numbers_;
};

} // namespace animc::omf
