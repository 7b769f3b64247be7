#include "formats/gltf/accessors.hpp"

#include <cstring>
#include <limits>

namespace animc::gltf {
namespace {

// Channels may share accessors, and an accessor needs no data, so a small file could ask for any amount of work.
constexpr std::size_t free_numbers = std::size_t{1} << 22U;
constexpr std::size_t numbers_per_byte = 16;

/// Calls `use` with a zero of the C++ type for one of OpenGL's type codes.
template <typename Use> auto with_component(std::uint32_t type, Span at, Use use) {
    switch (type) {
    case 5120: return use(std::int8_t{});
    case 5121: return use(std::uint8_t{});
    case 5122: return use(std::int16_t{});
    case 5123: return use(std::uint16_t{});
    case 5125: return use(std::uint32_t{});
    case 5126: return use(float{});
    default: throw malformed(at, "{} is not a `componentType`", type);
    }
}

template <typename Component> Component load(const char* bytes) {
    Component value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <typename Component> void convert(const char* element, const Accessor& accessor, std::byte* floats) {
    for (std::size_t i = 0; i < accessor.width; ++i) {
        auto value = static_cast<float>(load<Component>(element + i * sizeof(Component)));
        if (std::is_integral_v<Component> && accessor.normalised) {
            value = std::max(value / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F);
        }
        std::memcpy(floats + i * sizeof value, &value, sizeof value);
    }
}

std::string_view type_name(std::size_t width) {
    return width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
}

} // namespace

AccessorReader::AccessorReader(const Document& document, std::size_t file_size, LoadFile load)
    : document_(document), load_(std::move(load)), numbers_left_(free_numbers + numbers_per_byte * file_size) {}

const Accessor& AccessorReader::checked(Index index, std::size_t width, std::string_view role, Span from) {
    const Accessor& accessor = item(document_.accessors, index, "accessor", from);
    document_.refuse_extensions_of(accessor.at);
    if (accessor.width != width) {
        throw malformed(accessor.at, "accessor {} holds {}, so its `type` must be {}", *index, role, type_name(width));
    }
    if (accessor.dense.view) {
        open(item(document_.views, accessor.dense.view, "buffer view", accessor.at));
    }
    spend(accessor.count * width, accessor.at);
    return accessor;
}

void AccessorReader::spend(std::size_t numbers, Span at) {
    if (numbers > numbers_left_) {
        throw FormatError(Fault::over_limit, at,
                          "the accessors expand to more numbers than the limit of {} plus {} for each byte",
                          free_numbers, numbers_per_byte);
    }
    numbers_left_ -= numbers;
}

void AccessorReader::decode(const Accessor& accessor, std::span<std::byte> floats) {
    const std::size_t element_size = accessor.width * sizeof(float);
    const auto fill = [&](const Storage& storage, std::size_t count, auto place_of) {
        const Elements stored = fetch(storage, count, accessor.width, accessor.at);
        with_component(storage.component_type, accessor.at, [&](auto zero) {
            for (std::size_t i = 0; i < count; ++i) {
                convert<decltype(zero)>(&stored.bytes[i * stored.stride], accessor,
                                        &floats[place_of(i) * element_size]);
            }
        });
    };
    if (accessor.dense.view) {
        fill(accessor.dense, accessor.count, std::identity());
    }
    if (accessor.sparse) {
        const Sparse& sparse = document_.sparse[*accessor.sparse];
        const std::vector<std::uint32_t> places = sparse_indices(accessor, sparse);
        fill({sparse.values.view, sparse.values.offset, accessor.dense.component_type}, places.size(),
             [&](std::size_t i) { return places[i]; });
    }
}

std::vector<std::uint32_t> AccessorReader::sparse_indices(const Accessor& accessor, const Sparse& sparse) {
    if (sparse.count > accessor.count) {
        throw malformed(accessor.at, "the accessor replaces {} of its {} elements", sparse.count, accessor.count);
    }
    const Elements stored = fetch(sparse.indices, sparse.count, 1, accessor.at);
    std::vector<std::uint32_t> places(sparse.count);
    with_component(sparse.indices.component_type, accessor.at, [&](auto zero) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto place = static_cast<double>(load<decltype(zero)>(&stored.bytes[i * stored.stride]));
            if (!(place >= 0 && place < accessor.count)) {
                throw malformed(accessor.at, "the accessor replaces element {}, but has {}", place, accessor.count);
            }
            places[i] = static_cast<std::uint32_t>(place);
        }
    });
    return places;
}

AccessorReader::Elements AccessorReader::fetch(const Storage& storage, std::size_t count, std::size_t width,
                                               Span from) {
    if (count == 0) {
        return {};
    }
    const BufferView& view = item(document_.views, storage.view, "buffer view", from);
    const BufferBytes& buffer = open(view);
    const std::size_t size =
        width * with_component(storage.component_type, from, [](auto zero) { return sizeof zero; });
    const std::size_t stride = view.stride == 0 ? size : view.stride;
    constexpr std::size_t longest_stride = 252;
    if (stride < size || stride > longest_stride) {
        throw malformed(view.at, "the `byteStride` is {}, and must be from {} to {}", stride, size, longest_stride);
    }
    const std::size_t length = (count - 1) * stride + size;
    if (storage.offset + length > view.length) {
        throw malformed(from, "the accessor needs {} bytes of buffer view {}, which has {}", storage.offset + length,
                        *storage.view, view.length);
    }
    const std::size_t start = std::size_t{view.offset} + storage.offset;
    const std::size_t held = std::visit([](const auto& bytes) { return bytes.size(); }, buffer);
    if (start + length > held) {
        throw malformed(view.at, "the buffer view needs {} bytes of buffer {}, which has {}", start + length,
                        *view.buffer, held);
    }
    if (const auto* bytes = std::get_if<std::string_view>(&buffer)) {
        return {bytes->substr(start, length), stride};
    }
    std::optional<std::string> decoded = std::get<DataUri>(buffer).bytes(start, length);
    if (!decoded) {
        throw malformed(document_.buffers[*view.buffer].at, "the buffer's `uri` is not valid base64");
    }
    decoded_ = std::move(*decoded);
    return {decoded_, stride};
}

const AccessorReader::BufferBytes& AccessorReader::open(const BufferView& view) {
    document_.refuse_extensions_of(view.at);
    const Buffer& buffer = item(document_.buffers, view.buffer, "buffer", view.at);
    if (const auto known = buffers_.find(*view.buffer); known != buffers_.end()) {
        return known->second;
    }
    document_.refuse_extensions_of(buffer.at);
    BufferBytes& bytes = buffers_[*view.buffer];
    if (!buffer.uri) {
        if (*view.buffer != 0 || !document_.binary_chunk) {
            throw malformed(buffer.at, "buffer {} has no `uri`, and no binary chunk holds it", *view.buffer);
        }
        bytes = *document_.binary_chunk;
    } else if (std::optional<DataUri> data = DataUri::parse(buffer.uri->value)) {
        bytes = std::move(*data);
    } else {
        const std::string_view file = load_(*buffer.uri);
        numbers_left_ += counted_files_.insert(file.data()).second ? numbers_per_byte * file.size() : 0;
        bytes = file;
    }
    return bytes;
}

} // namespace animc::gltf
