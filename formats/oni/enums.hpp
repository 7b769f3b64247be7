// The enumerations of configs/oni-enums.yaml.
#pragma once

#include "formats/common/format_error.hpp"

#include <array>
#include <span>
#include <string_view>

namespace animc::oni {

struct Enumeration {
    std::span<const std::string_view> names; // by value, or by bit
    bool is_set;

    /// Takes names in any case and decimal numbers; for a set, any number of them between blanks. Throws FormatError.
    [[nodiscard]] std::uint32_t parse(std::string_view text, Span at = {}) const;

    /// Gives what `parse` takes. An unnamed value is a number.
    [[nodiscard]] std::string spell(std::uint32_t value) const;

    [[nodiscard]] consteval std::uint32_t operator[](std::string_view name) const {
        std::uint32_t index = 0;
        while (names.data()[index] != name) {
            ++index;
        }
        return is_set ? 1U << index : index;
    }
};

#include "configs/oni_enums.inc"

} // namespace animc::oni
