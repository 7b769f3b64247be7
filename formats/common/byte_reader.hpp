#pragma once

#include "formats/common/format_error.hpp"

#include <cstring>
#include <string_view>

namespace animc {

/// Reads little-endian values from a file's bytes, and throws rather than run past their end.
class ByteReader {
public:
    /// `subject` completes "the data ends inside ..." and must outlive the reader.
    ByteReader(std::string_view bytes, std::string_view subject, std::size_t position = 0)
        : bytes_(bytes), subject_(subject), position_(position) {}

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] Span here() const { return {position_, 0}; }
    [[nodiscard]] std::size_t remaining() const { return position_ < bytes_.size() ? bytes_.size() - position_ : 0; }

    void describe(std::string_view subject) { subject_ = subject; }
    void seek(std::size_t position) { position_ = position; }
    void skip(std::size_t size) { take(size); }

    /// Call this before allocating for a count that the file gives.
    void require(std::size_t count, std::size_t each = 1) const {
        if (count > remaining() / each) [[unlikely]] {
            fail();
        }
    }

    std::string_view take(std::size_t size) {
        require(size);
        position_ += size;
        return size == 0 ? std::string_view() : std::string_view(bytes_.data() + position_ - size, size);
    }

    /// A field of fixed size, cut at its first NUL.
    std::string_view text(std::size_t size) {
        const std::string_view field = take(size);
        return field.substr(0, field.find('\0'));
    }

    template <typename Value> Value read() {
        Value value;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    template <typename... Values> void into(Values&... values) { ((values = read<Values>()), ...); }

    template <typename Value> std::vector<Value> array(std::size_t count) {
        require(count, sizeof(Value));
        std::vector<Value> values(count);
        for (Value& value : values) {
            value = read<Value>();
        }
        return values;
    }

private:
    [[noreturn]] void fail() const {
        throw malformed({std::min(position_, bytes_.size()), 0}, "the data ends inside {}", subject_);
    }

    std::string_view bytes_;
    std::string_view subject_;
    std::size_t position_;
};

} // namespace animc
