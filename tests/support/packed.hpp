// Builds the bytes of little-endian files.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace animc::test {

/// The values back to back, each as wide as its type.
template <typename... Values> std::string packed(const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return bytes;
}

template <typename Count, typename List> Count count_of(const List& list) {
    return static_cast<Count>(list.size());
}

/// A field of fixed size, filled with NUL.
inline std::string fixed_field(std::string text, std::size_t size) {
    text.resize(size);
    return text;
}

} // namespace animc::test
