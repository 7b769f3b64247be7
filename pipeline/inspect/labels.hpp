// Distinct names for bones and tracks, which may share a name or have none. The second `arm` is `arm(2)`.
#pragma once

#include <animpack.h>

#include <string>
#include <vector>

namespace animc {

std::vector<std::string> bone_labels(const animpack_skeleton& skeleton);
std::vector<std::string> track_labels(const animpack_motion& motion);

} // namespace animc
