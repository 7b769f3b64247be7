// The page's data lies in parts, which the browser inflates when it first needs them. They are in base64, so nothing
// that a source says can end an element.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace animc::report {

/// Any number of threads may add at once.
class Parts {
public:
    /// Returns the part's id. Equal bytes are kept once.
    std::string add(std::string_view bytes);
    void move_to(std::vector<std::string>& pieces);

private:
    std::mutex mutex_;
    std::map<std::string, std::string> elements_;
};

std::string part_element(std::string_view id, std::string_view bytes);
void append_base64(std::string_view bytes, std::string& text);

} // namespace animc::report
