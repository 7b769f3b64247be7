// Writes the stream that the runtime's bake.cpp reads.
#pragma once

#include "compiler/codec/quantise.hpp"

namespace animc::codec {

std::vector<std::uint8_t> write_keys(std::span<const CodedCurve> curves);

/// What a curve takes in a group with these times.
std::size_t bit_count(const CodedCurve& curve, std::span<const float> times);

} // namespace animc::codec
