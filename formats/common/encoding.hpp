#pragma once

#include <string>
#include <string_view>

namespace animc {

/// A text file as UTF-8, without its byte order mark. Spans in text sources count from the start of this.
class DecodedText {
public:
    /// `bytes` must outlive it. Throws FormatError for broken UTF-16.
    explicit DecodedText(std::string_view bytes);

    [[nodiscard]] std::string_view text() const { return is_utf16() ? converted_ : bytes_.substr(mark_.size()); }

    /// The bytes of a file that holds `text` and is saved as this one was.
    [[nodiscard]] std::string encode(std::string_view text) const;

private:
    [[nodiscard]] bool is_utf16() const { return mark_.size() == 2; }

    std::string_view bytes_;
    std::string_view mark_;
    std::string converted_;
};

/// `text` if it is UTF-8. Otherwise it is taken as Latin-1, which keeps every byte distinct.
std::string as_utf8(std::string_view text);

} // namespace animc
