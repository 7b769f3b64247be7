#pragma once

#include "formats/common/uri.hpp"
#include "formats/gltf/document.hpp"

#include <functional>
#include <set>
#include <variant>

namespace animc::gltf {

/// Turns accessors into floats. It touches only the buffers, and the parts of them, that those lie in.
class AccessorReader {
public:
    /// Gives the bytes of the file that a buffer's URI names, or throws. They must outlive the reader, and be the
    /// same bytes each time for one file.
    using LoadFile = std::function<std::string_view(const Located<std::string>& uri)>;

    AccessorReader(const Document& document, std::size_t file_size, LoadFile load);

    /// `Element` is `float` or an array of them, and `role` says what the object at `from` wants them for. Throws
    /// FormatError.
    template <typename Element> std::vector<Element> read(Index index, std::string_view role, Span from) {
        constexpr std::size_t size = sizeof(Element);
        const Accessor& accessor = checked(index, size / sizeof(float), role, from);
        std::vector<Element> elements(accessor.count);
        decode(accessor, std::as_writable_bytes(std::span(elements)));
        return elements;
    }

private:
    using BufferBytes = std::variant<std::string_view, DataUri>;

    /// Valid until the next are fetched.
    struct Elements {
        std::string_view bytes;
        std::size_t stride = 0;
    };

    const Accessor& checked(Index index, std::size_t width, std::string_view role, Span from);
    void decode(const Accessor& accessor, std::span<std::byte> floats);
    std::vector<std::uint32_t> sparse_indices(const Accessor& accessor, const Sparse& sparse);
    Elements fetch(const Storage& storage, std::size_t count, std::size_t width, Span from);
    const BufferBytes& open(const BufferView& view);
    void spend(std::size_t numbers, Span at);

    const Document& document_;
    LoadFile load_;
    std::map<std::uint32_t, BufferBytes> buffers_;
    std::set<const char*> counted_files_;
    std::string decoded_;
    std::size_t numbers_left_;
};

} // namespace animc::gltf
