#pragma once

#include <set>
#include <string_view>

namespace animc {

/// The comments of a text source that allow rules. `animc: allow RULE...` covers its own line, or the next if it stands
/// alone; `animc: allow-file RULE...` covers them all.
class Suppressions {
public:
    /// `text` must outlive it.
    explicit Suppressions(std::string_view text);

    [[nodiscard]] bool allows(std::string_view rule, std::size_t line) const;

private:
    static constexpr std::size_t every_line = 0;

    void read_line(std::string_view line, std::size_t number);

    std::set<std::pair<std::size_t, std::string_view>> allowed_;
};

} // namespace animc
