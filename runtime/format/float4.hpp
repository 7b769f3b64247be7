#pragma once

#include <simde/x86/sse2.h>

#include <cstring>

namespace animc::pack {

/// A rotation, or a vector and one spare number. It converts to and from SIMDe's type, which containers cannot hold.
using Float4 = float __attribute__((vector_size(16)));

inline Float4 load4(const void* from) {
    Float4 values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

inline Float4 rounded(Float4 values) {
    return simde_mm_cvtepi32_ps(simde_mm_cvtps_epi32(values));
}

inline Float4 absolute(Float4 values) {
    return simde_mm_andnot_ps(simde_mm_set1_ps(-0.0F), values);
}

inline float sum(Float4 values) {
    const Float4 halves = values + Float4(simde_mm_movehl_ps(values, values));
    return halves[0] + halves[1];
}

inline float dot(Float4 a, Float4 b) {
    return sum(a * b);
}

} // namespace animc::pack
