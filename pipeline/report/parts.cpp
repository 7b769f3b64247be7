#include "pipeline/report/parts.hpp"

#include "pipeline/cache/stamp.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <memory>

namespace animc::report {
namespace {

/// Deflate is the one compression that every browser offers to scripts.
std::string deflated(std::string_view bytes) {
    constexpr int level = 3;
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    std::string packed(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(
        libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

} // namespace

std::string Parts::add(std::string_view bytes) {
    std::string id = fmt::format("{:x}", hash_of(bytes));
    std::unique_lock lock(mutex_);
    const auto [element, is_new] = elements_.try_emplace(id);
    lock.unlock();
    if (is_new) {
        element->second = part_element(id, bytes);
    }
    return id;
}

void Parts::move_to(std::vector<std::string>& pieces) {
    for (auto& [id, element] : elements_) {
        pieces.push_back(std::move(element));
    }
}

std::string part_element(std::string_view id, std::string_view bytes) {
    constexpr std::string_view end = "</script>\n";
    const std::string packed = deflated(bytes);
    std::string element = fmt::format(R"(<script type="text/plain" id="part-{}">)", id);
    element.reserve(element.size() + packed.size() / 3 * 4 + 4 + end.size());
    append_base64(packed, element);
    element += end;
    return element;
}

void append_base64(std::string_view bytes, std::string& text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const auto byte = [bytes](std::size_t index) -> unsigned {
        return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U;
    };
    const std::size_t start = text.size();
    text.resize(start + (bytes.size() + 2) / 3 * 4);
    char* digit = text.data() + start;
    for (std::size_t index = 0; index < bytes.size(); index += 3) {
        const unsigned group = byte(index) << 16U | byte(index + 1) << 8U | byte(index + 2);
        for (const unsigned shift : {18U, 12U, 6U, 0U}) {
            *digit++ = digits[group >> shift & 63U];
        }
    }
    const std::size_t padding = (3 - bytes.size() % 3) % 3;
    text.replace(text.size() - padding, padding, padding, '=');
}

} // namespace animc::report
