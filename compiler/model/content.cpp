#include "compiler/model/content.hpp"

#include <stdexcept>

namespace animc {
namespace {

std::size_t size_of(const Content::Part& part) {
    return std::size_t{part.row_count} * part.row_size;
}

std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

} // namespace

void Content::move_to_end(std::vector<Part>::iterator part) {
    const std::uint32_t size = to_u32(padded(size_of(*part)));
    const auto first = bytes_.begin() + part->offset;
    std::rotate(first, first + size, bytes_.end());
    std::for_each(part + 1, parts_.end(), [size](Part& later) { later.offset -= size; });
    part->offset = to_u32(bytes_.size() - size);
    std::rotate(part, part + 1, parts_.end());
}

void Content::remove(std::uint16_t table) {
    if (const auto part = std::ranges::find(parts_, table, &Part::table); part != parts_.end()) {
        move_to_end(part);
        bytes_.resize(parts_.back().offset);
        parts_.pop_back();
    }
}

std::byte* Content::extend(Part shape, std::size_t count) {
    if (count == 0) {
        return nullptr;
    }
    auto part = std::ranges::find(parts_, shape.table, &Part::table);
    if (part == parts_.end()) {
        shape.offset = to_u32(bytes_.size());
        parts_.reserve(8);
        parts_.push_back(shape);
    } else if (part->row_size != shape.row_size) {
        throw std::runtime_error("a compiled source is damaged");
    } else if (part + 1 != parts_.end()) {
        move_to_end(part); // where it can grow without moving the others again
    }
    Part& last = parts_.back();
    const std::size_t old_end = last.offset + size_of(last);
    last.row_count += to_u32(count);
    bytes_.resize(last.offset + padded(size_of(last)));
    return &bytes_[old_end];
}

animpack_text Content::add_text(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const std::size_t size = rows(tables::text).size();
    const std::size_t leading_nul = size == 0 ? 1 : 0;
    std::ranges::copy(text, extend(tables::text, leading_nul + text.size() + 1).subspan(leading_nul).begin());
    return to_u32(size + leading_nul);
}

std::span<const std::byte> Content::bytes_of(std::uint16_t table) const {
    const auto part = std::ranges::find(parts_, table, &Part::table);
    return part == parts_.end() ? std::span<const std::byte>() : bytes().subspan(part->offset, size_of(*part));
}

} // namespace animc
