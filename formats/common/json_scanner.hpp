// Picks values out of JSON as it goes by. On a document of megabytes this takes a third of the time that building a
// JsonDocument does.
#pragma once

#include "formats/common/format_error.hpp"

#include <functional>
#include <string_view>

namespace animc {

/// A scalar, or the opening of a list or object. Asking it for another type throws FormatError.
struct JsonValue {
    enum class Type : std::uint8_t { null, boolean, number, string, list, object };

    Type type = Type::null;
    double amount = 0;
    std::string_view characters; // valid during the call only
    Span at;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] float number() const;
    [[nodiscard]] std::uint32_t whole_number() const;
    [[nodiscard]] std::string_view text() const;
    void expect(Type wanted) const;
};

class JsonScanner {
public:
    using Read = std::function<void(const JsonValue&)>;

    /// Calls `read` with each value at a path such as "nodes[].children[]", before any value within it. A last step of
    /// `*` gives an object's keys. A field that is null counts as absent. `path` must outlive the scanner.
    void on(std::string_view path, Read read);

    /// Throws FormatError. `offset` is where the text lies in its file.
    void scan(std::string_view text, std::size_t offset) const;

private:
    struct Step {
        std::string_view key;
        Read read;
        std::vector<Step> next;
    };
    class Handler;

    Step root_;
};

} // namespace animc
