#pragma once

#include "formats/common/text.hpp"

namespace animc {

/// Suggests the nearest of a source's own names. Each answer scans them all, so it falls silent after a fixed amount of
/// work, rather than let many mistakes among many names take time with their product.
class Speller {
public:
    /// "; did you mean ...?", or nothing.
    std::string operator()(std::string_view typed, std::span<const std::string_view> names) {
        if (comparisons_left_ == 0) {
            return "";
        }
        comparisons_left_ -= std::min(comparisons_left_, names.size());
        return suggestion(typed, names);
    }

private:
    std::size_t comparisons_left_ = 200'000;
};

} // namespace animc
