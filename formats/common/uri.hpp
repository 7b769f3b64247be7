#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace animc {

/// With each `%20` and the like replaced by its byte. Any other `%` stays.
std::string percent_decoded(std::string_view text);

/// The bytes that a `data:` URI holds, decoded only where they are asked for.
class DataUri {
public:
    /// Nothing for a URI of another kind.
    static std::optional<DataUri> parse(std::string_view uri);

    [[nodiscard]] std::size_t size() const { return is_base64_ ? payload_.size() * 3 / 4 : payload_.size(); }

    /// The range must lie within `size()`. Nothing if it is not valid base64.
    [[nodiscard]] std::optional<std::string> bytes(std::size_t offset, std::size_t length) const;

private:
    std::string payload_;
    bool is_base64_ = false;
};

} // namespace animc
