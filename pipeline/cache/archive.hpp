// Turns the compiler's values into bytes and back, for the cache and for objects. Only the animc that wrote them reads
// them, and a checksum guards each file, so the layout is simply the structs' own.
#pragma once

#include "compiler/model/settings.hpp"
#include "compiler/model/unit.hpp"
#include "formats/common/byte_reader.hpp"
#include "pipeline/cache/stamp.hpp"

namespace animc::archive {

/// The number of members of each struct that is stored. A wrong number does not compile.
template <typename Struct> inline constexpr int member_count = 0;
template <typename Value> inline constexpr int member_count<Located<Value>> = 2;
template <typename A, typename B> inline constexpr int member_count<std::pair<A, B>> = 2;
template <> inline constexpr int member_count<Edit> = 2;
template <> inline constexpr int member_count<Diagnostic> = 8;
template <> inline constexpr int member_count<Asset> = 4;
template <> inline constexpr int member_count<Roster> = 4;
template <> inline constexpr int member_count<Roster::Entry> = 2;
template <> inline constexpr int member_count<ThrowPlaces> = 5;
template <> inline constexpr int member_count<Unit> = 11;
template <> inline constexpr int member_count<Settings> = 9;
template <> inline constexpr int member_count<MotionSettings> = 6;
template <> inline constexpr int member_count<Stamp> = 2;
template <> inline constexpr int member_count<native::Window> = 4;
template <> inline constexpr int member_count<native::Attack> = 10;
template <> inline constexpr int member_count<native::Attack::Details> = 3;
template <> inline constexpr int member_count<native::Event> = 5;
template <> inline constexpr int member_count<native::Move> = 6;
template <> inline constexpr int member_count<native::Throw> = 4;
template <> inline constexpr int member_count<native::Combat> = 10;

template <typename Struct, typename Visit> void visit_members(Struct& value, Visit visit) {
    constexpr int count = member_count<Struct>;
    if constexpr (count == 0) {
        std::apply(visit, value.fields());
    } else if constexpr (count == 2) {
        auto& [a, b] = value;
        visit(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = value;
        visit(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = value;
        visit(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = value;
        visit(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = value;
        visit(a, b, c, d, e, f);
    } else if constexpr (count == 8) {
        auto& [a, b, c, d, e, f, g, h] = value;
        visit(a, b, c, d, e, f, g, h);
    } else if constexpr (count == 9) {
        auto& [a, b, c, d, e, f, g, h, i] = value;
        visit(a, b, c, d, e, f, g, h, i);
    } else if constexpr (count == 10) {
        auto& [a, b, c, d, e, f, g, h, i, j] = value;
        visit(a, b, c, d, e, f, g, h, i, j);
    } else {
        auto& [a, b, c, d, e, f, g, h, i, j, k] = value;
        visit(a, b, c, d, e, f, g, h, i, j, k);
    }
}

/// Stored as its bytes, which hold no padding and no pointer.
template <typename Value>
concept Plain = std::is_arithmetic_v<Value> || std::is_same_v<Value, Vector3> ||
    (std::has_unique_object_representations_v<Value> && !std::ranges::borrowed_range<Value> &&
     !std::is_same_v<Value, std::optional<bool>>);

template <typename Value>
concept PlainRun = requires(Value value) {
    { *value.data() } -> std::common_reference_with<typename Value::value_type>;
    requires Plain<typename Value::value_type>;
};

/// Stands in for a string, to find how long it would grow.
struct Counter {
    std::size_t size = 0;

    void append(const char* /*bytes*/, std::size_t count) { size += count; }
};

template <typename Out, typename Value> void write(Out& out, const Value& value) {
    if constexpr (Plain<Value>) {
        out.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
        write(out, value.has_value());
        if (value) {
            write(out, *value);
        }
    } else if constexpr (PlainRun<Value>) {
        write(out, value.size());
        out.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof *value.data());
    } else if constexpr (requires { value.begin(); }) {
        write(out, value.size());
        for (const auto& item : value) {
            write(out, item);
        }
    } else {
        visit_members(const_cast<Value&>(value), [&out](const auto&... members) { (write(out, members), ...); });
    }
}

/// A string_view is left pointing into the archive. Throws FormatError if the bytes run out.
template <typename Value> void read(ByteReader& in, Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        value = in.read<std::uint8_t>() != 0;
    } else if constexpr (std::is_same_v<Value, animpack_kind>) {
        const auto kind = in.read<std::underlying_type_t<Value>>();
        value = kind <= ANIMPACK_SCENE ? static_cast<Value>(kind) : throw malformed(in.here(), "no such kind");
    } else if constexpr (Plain<Value>) {
        in.into(value);
    } else if constexpr (requires { value.has_value(); }) {
        if (in.read<std::uint8_t>() != 0) {
            read(in, value.emplace());
        }
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
        value = in.take(in.read<std::size_t>());
    } else if constexpr (PlainRun<Value>) {
        const auto count = in.read<std::size_t>();
        in.require(count, sizeof *value.data());
        value.resize(count);
        std::ranges::copy(in.take(count * sizeof *value.data()), reinterpret_cast<char*>(value.data()));
    } else if constexpr (requires { value.begin(); }) {
        const auto count = in.read<std::size_t>();
        value.reserve(std::min(count, in.remaining() / sizeof value[0]));
        while (value.size() < count) {
            read(in, value.emplace_back());
        }
    } else {
        visit_members(value, [&in](auto&... members) { (read(in, members), ...); });
    }
}

template <typename... Values> std::string to_bytes(const Values&... values) {
    Counter counter;
    (write(counter, values), ...);
    std::string out;
    out.reserve(counter.size);
    (write(out, values), ...);
    return out;
}

/// The values must be empty. False if the bytes do not hold them.
template <typename... Values> [[nodiscard]] bool from_bytes(std::string_view bytes, Values&... values) {
    try {
        ByteReader in(bytes, "stored data");
        (read(in, values), ...);
        return true;
    } catch (const FormatError&) {
        return false;
    }
}

} // namespace animc::archive
