#pragma once

#include "runtime/format/tables.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace animc {

namespace tables = pack::tables;

/// What an asset holds: rows for some of the pack's tables. The model is the pack's own, so that emitting, sharing
/// and caching need know nothing of what the rows mean.
class Content {
public:
    struct Part {
        std::uint16_t table = 0;
        std::uint16_t row_size = 0;
        pack::Filter filter;
        std::uint32_t row_count = 0;
        std::uint32_t offset = 0;
    };

    /// Adds zeroed rows to fill in. They stay valid until the next change.
    template <typename Row> std::span<Row> extend(pack::Table<Row> table, std::size_t count) {
        return {reinterpret_cast<Row*>(extend({table.id, sizeof(Row), table.filter}, count)), count};
    }

    template <typename Row> void add(pack::Table<Row> table, std::span<const std::type_identity_t<Row>> rows) {
        std::ranges::copy(rows, extend(table, rows.size()).begin());
    }

    template <typename Row> void add_row(pack::Table<Row> table, const std::type_identity_t<Row>& row) {
        extend(table, 1)[0] = row;
    }

    template <typename Row> void clear(pack::Table<Row> table) { remove(table.id); }

    /// Adds a string to the text table.
    animpack_text add_text(std::string_view text);

    template <typename Row> [[nodiscard]] std::span<const Row> rows(pack::Table<Row> table) const {
        const std::span<const std::byte> found = bytes_of(table.id);
        return {reinterpret_cast<const Row*>(found.data()), found.size() / sizeof(Row)};
    }

    template <typename Row> [[nodiscard]] std::span<Row> edit(pack::Table<Row> table) {
        const std::span<const Row> found = rows(table);
        return {const_cast<Row*>(found.data()), found.size()};
    }

    [[nodiscard]] std::string_view text(animpack_text offset) const {
        return offset == 0 ? "" : &rows(tables::text)[offset];
    }

    [[nodiscard]] animpack_strings strings() const {
        return {rows(tables::text).data(), static_cast<std::uint32_t>(rows(tables::text).size())};
    }

    [[nodiscard]] std::span<const Part> parts() const { return parts_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    [[nodiscard]] std::span<const std::byte> bytes_of(std::uint16_t table) const;

    void reserve(std::size_t size) { bytes_.reserve(size); }

    /// For storing it whole.
    auto fields() { return std::tie(parts_, bytes_); }

private:
    std::byte* extend(Part shape, std::size_t count);
    void remove(std::uint16_t table);
    void move_to_end(std::vector<Part>::iterator part);

    std::vector<Part> parts_;
    std::vector<std::byte> bytes_; // the parts in their order, each padded to 4 bytes
};

/// A count or index that limits on the sources keep within 32 bits.
inline std::uint32_t to_u32(std::size_t value) {
    return static_cast<std::uint32_t>(value);
}

constexpr std::uint32_t flag_if(bool condition, std::uint32_t flag) {
    return condition ? flag : 0;
}

/// The distance from one asset of a source to another.
inline pack::Sibling sibling(std::size_t from, std::size_t to) {
    return static_cast<pack::Sibling>(to - from);
}

} // namespace animc
