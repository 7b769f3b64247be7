#pragma once

#include <animpack.h>

#include <array>

namespace animc::pack {

std::array<float, 3> transformed(const animpack_transform& transform, const std::array<float, 3>& point);

} // namespace animc::pack
