#pragma once

#include <animpack.h>

#include <string_view>

namespace animc::pack {

constexpr animpack_tag_name tag_name(std::string_view spelling) {
    const auto at = [spelling](std::size_t i) { return i < spelling.size() ? spelling[i] : '\0'; };
    return ANIMPACK_TAG(at(0), at(1), at(2));
}

constexpr animpack_tag_name name_of(animpack_tag tag) {
    return static_cast<animpack_tag_name>(tag.name & ~ANIMPACK_TAG_HAS_VALUE);
}

consteval animpack_tag_name operator""_tag(const char* spelling, std::size_t size) {
    return tag_name({spelling, size});
}

} // namespace animc::pack
