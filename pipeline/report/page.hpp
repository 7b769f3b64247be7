// The files of page/, which the build embeds.
#pragma once

#include <string>

namespace animc::report {

/// The markup and the styles.
std::string page_start();
/// The modules, and the element that starts them.
std::string page_script();

} // namespace animc::report
