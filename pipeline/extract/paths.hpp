#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace animc::extract {

/// Turns asset names into relative paths that are safe on any file system, and distinct even where ASCII case is not.
/// A name that is already so stays as it is.
class Paths {
public:
    /// The same for the same name. It may be a folder for other names, and take any of extract's extensions.
    std::string shared(std::string_view name);
    /// One that nothing else has, or will have.
    std::string fresh(std::string_view name);

private:
    std::string claim(const std::string& folder, std::string_view part);

    std::unordered_map<std::string, std::string> by_name_;
    std::unordered_map<std::string, std::size_t> tries_;
    std::unordered_set<std::string> taken_{"animc.yaml"}; // in lower case
};

} // namespace animc::extract
