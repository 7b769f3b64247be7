#include "compiler/emit/block.hpp"
#include "compiler/emit/filter.hpp"
#include "runtime/format/filters.hpp"
#include "runtime/format/hash.hpp"
#include "runtime/reader/block.hpp"
#include "runtime/reader/unfilter.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace animc::test {
namespace {

using pack::Form;
using Row = std::array<std::uint32_t, 3>;

constexpr animpack_allocator heap{[](void*, std::size_t size) { return std::malloc(size); },
                                  [](void*, void* memory) { std::free(memory); }, nullptr};

template <typename Value>
void check_round_trip(pack::Table<Value> table, const std::vector<std::vector<Value>>& items) {
    std::vector<Content> contents(items.size());
    std::vector<const Content*> pointers;
    for (std::size_t item = 0; item < items.size(); ++item) {
        contents[item].add(table, items[item]);
        pointers.push_back(&contents[item]);
    }
    const EncodedBlock encoded = encode_block(pointers, 10);
    const auto frame = std::as_bytes(std::span(encoded.frame));
    pack::DecodedBlock block;
    REQUIRE(decode_block(frame, {0, pack::hash_bytes(frame), to_u32(frame.size()), encoded.decoded_size}, heap,
                         block) == ANIMPACK_OK);
    for (std::uint32_t item = 0; item < items.size(); ++item) {
        CHECK(std::ranges::equal(pack::Item(block.data, item).rows(table), items[item]));
    }
}

TEST_CASE("Typed floats swap places with small numbers, and nothing else moves") {
    const auto swapped = [](float value) { return pack::swap_decimal(std::bit_cast<std::uint32_t>(value)); };
    CHECK(swapped(0.0F) == 0);
    CHECK(swapped(23.2F) == 4640);
    CHECK(swapped(-0.01F) == 1);
    for (const float other : {-0.0F, 0.167F, 5242.88F, 1e30F, INFINITY}) {
        CHECK(swapped(other) == std::bit_cast<std::uint32_t>(other));
    }
    std::uint32_t word = 0;
    while (word < 1U << 21U && pack::swap_decimal(pack::swap_decimal(word)) == word) {
        ++word;
    }
    CHECK(word == 1U << 21U);
}

TEST_CASE("Rows come back from every filter") {
    std::mt19937 random(7);
    std::vector<Row> stock(40);
    for (Row& row : stock) {
        row = {static_cast<std::uint32_t>(random() >> random() % 32),
               std::bit_cast<std::uint32_t>(static_cast<float>(random() % 999) / 10),
               static_cast<std::uint32_t>(random())};
    }
    std::vector<std::vector<Row>> items{{{1, 2, 3}}, {}, std::vector<Row>(70000), {{1, 2, 3}}, std::vector<Row>(300)};
    std::ranges::generate(items.back(), [&] { return stock[random() % stock.size()]; });
    for (const pack::Filter filter : {pack::Filter{4, 0b101, Form::all_rows, 0b111, 0, 2},
                                      {4, 0b001, Form::distinct_rows, 0b010},
                                      {2, 0b110110, Form::distinct_rows, 0, 5, 1}}) {
        check_round_trip<Row>({9, filter}, items);
    }
    check_round_trip(tables::name, {{'a', 'b', 0}, {0}, {'c', 0}});
}

TEST_CASE("Sparse bytes come back, whatever the lengths of their runs") {
    std::mt19937 random(8);
    for (const std::size_t length : {1U, 254U, 255U, 256U, 510U, 300000U}) {
        const std::vector<std::uint8_t> zeros(length);
        std::vector<std::uint8_t> colors(length);
        std::ranges::generate(colors, [&] { return static_cast<std::uint8_t>(1 + random() % 255); });
        check_round_trip(tables::indexed_pixels, {zeros});
        check_round_trip(tables::indexed_pixels, {colors});
        check_round_trip(tables::indexed_pixels, {colors, zeros, {}, colors, zeros});
    }
}

TEST_CASE("A damaged aid is refused, or changes nothing outside its table") {
    const bool is_sparse = GENERATE(false, true);
    pack::TableEntry table = is_sparse ? pack::TableEntry{9, 1, {.form = Form::sparse}, 64, 16}
                                       : pack::TableEntry{9, 4, {4, 1, Form::distinct_rows}, 16, 16};
    std::vector<std::byte> block(1024);
    for (std::size_t index = 0; index < 64; ++index) {
        block[table.offset + index] = static_cast<std::byte>(index % 12 < 5 ? 0 : index % 3);
    }
    block[pack::ends_offset(table)] = static_cast<std::byte>(table.row_count);
    const std::string aid = filter_table(block.data(), table, 1);
    table.aid_size = to_u32(aid.size());
    std::ranges::copy(std::as_bytes(std::span(aid)), &block[pack::aid_offset(table, 1)]);
    std::vector<std::byte> scratch(pack::scratch_size(table, 1));
    std::size_t refused = 0;
    for (std::size_t index = 0; index < aid.size(); ++index) {
        std::vector<std::byte> damaged = block;
        damaged[pack::aid_offset(table, 1) + index] ^= std::byte{0x21};
        refused += unfilter(damaged.data(), table, 1, scratch.data()) ? 0U : 1U;
        const auto end = static_cast<std::ptrdiff_t>(pack::table_end(table, 1));
        REQUIRE(std::equal(block.begin(), block.begin() + table.offset, damaged.begin()));
        REQUIRE(std::equal(block.begin() + end, block.end(), damaged.begin() + end));
    }
    CHECK(refused > aid.size() / 2);
}

} // namespace
} // namespace animc::test
